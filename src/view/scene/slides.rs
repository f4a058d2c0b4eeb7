//! The moves of a disassembly as straight paths, on which no piece meets another.

use super::Slide;
use super::space::{Space, upright};
use crate::geometry::{Bounds, add};
use crate::model::{Cell, Disassembly, Move, Packing};
use crate::view::moves::move_words;
use itertools::{Itertools, iproduct};
use std::array::from_fn;

/// The moves must have been accepted. `labels` name the placements.
pub fn slides(packing: &Packing, space: Space, moved: &Disassembly, labels: &[String]) -> Vec<Slide> {
    let steps = moved.moves.iter().zip(distances(moved, space.tile.tiling().period.map(|period| 2 * period)));
    let slide = |((one, distance), caption): ((&Move, i32), String)| Slide {
        placed: one.pieces.clone(),
        by: upright(space.centre(one.direction) * f64::from(distance)).as_vec3(),
        is_leaving: one.distance.is_none(),
        caption,
    };
    steps.zip(move_words(packing, &moved.moves, labels)).map(slide).collect()
}

fn shifted(bounds: Bounds, direction: Cell, steps: i32) -> Bounds {
    let by = direction.map(|along| along * steps);
    Bounds { low: add(bounds.low, by), high: add(bounds.high, by) }
}

/// The steps of each move. Pieces leave until all the room that they will need is a `gap` from what the others will.
fn distances(Disassembly { placements, moves }: &Disassembly, gap: Cell) -> Vec<i32> {
    let mut boxes = placements.iter().map(|placed| Bounds::of(placed.cells.iter().copied())).collect_vec();
    let (mut parts, mut staying) = (vec![0; boxes.len()], Vec::new());
    for (Move { pieces, direction, distance }, number) in moves.iter().zip(1..) {
        let part = parts[pieces[0]];
        for &piece in pieces {
            boxes[piece] = shifted(boxes[piece], *direction, distance.unwrap_or(0) as i32);
            parts[piece] = if distance.is_none() { number } else { part };
        }
        staying.push(parts.iter().positions(|&other| distance.is_none() && other == part).collect_vec());
    }
    // From the last move back, the boxes that each piece is still to pass through.
    let mut ahead = boxes.iter().map(|&bounds| vec![bounds]).collect_vec();
    let mut distances = vec![0; moves.len()];
    for (index, Move { pieces, direction, distance }) in moves.iter().enumerate().rev() {
        let needs = |pieces: &[usize]| pieces.iter().flat_map(|&piece| ahead[piece].clone()).collect_vec();
        let steps = distance.map_or_else(
            || clearance(&needs(pieces), &needs(&staying[index]), *direction, gap),
            |steps| steps as i32,
        );
        for &piece in pieces {
            let other_end =
                shifted(boxes[piece], *direction, if distance.is_some() { -steps } else { steps });
            if distance.is_none() {
                ahead[piece].iter_mut().for_each(|bounds| *bounds = shifted(*bounds, *direction, steps));
            }
            ahead[piece]
                .push(Bounds::of([boxes[piece], other_end].into_iter().flat_map(|end| [end.low, end.high])));
            boxes[piece] = if distance.is_some() { other_end } else { boxes[piece] };
        }
        distances[index] = steps;
    }
    distances
}

/// The fewest steps, from one, after which no box of the first is near one of the second.
fn clearance(leaving: &[Bounds], staying: &[Bounds], direction: Cell, gap: Cell) -> i32 {
    let is_near = |a: Bounds, b: &Bounds| {
        let apart: Cell = from_fn(|axis| (a.low[axis] - b.high[axis]).max(b.low[axis] - a.high[axis]));
        (0..3).all(|axis| apart[axis] < gap[axis])
    };
    let is_clear =
        |&steps: &i32| !iproduct!(leaving, staying).any(|(&a, b)| is_near(shifted(a, direction, steps), b));
    (1..).find(is_clear).expect("boxes part in the end")
}
