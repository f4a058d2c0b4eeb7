//! All the moves that take an assembly apart, chosen to be easy to follow.

use super::blocking::Range;
use super::rooms::{Offset, Placed, vector};
use super::search::{Context, Opening, Search};
use super::set::Set;
use crate::model::{Cell, Error, Move};
use itertools::{Itertools, iproduct};

impl<const WORDS: usize, const AXES: usize> Search<WORDS, AXES> {
    /// The moves of an assembly that comes apart. Each separation is reached in the fewest moves from the last.
    pub fn plan(
        &mut self,
        assembly: &[Placed],
        mut first: Option<Opening>,
        context: &mut Context,
    ) -> Result<Vec<Move>, Error> {
        let all = self.begin(assembly);
        let (mut parts, mut moves) = (vec![all], Vec::new());
        let depths = assembly.iter().map(|placed| depth(placed, context)).collect_vec();
        while let Some(part) = parts.pop() {
            if part != all && (part.len() == 1 || self.is_one_group(part, context)) {
                continue;
            }
            if let Some(Opening(shifts)) = &first {
                for shifts in shifts {
                    self.pieces.iter_mut().zip(shifts).for_each(|(piece, shift)| piece.at += shift);
                }
                self.load(part, context)?;
            }
            let opening =
                first.take().map_or_else(|| self.opening(part, context), |first| Ok(Some(first)))?;
            let Some(Opening(shifts)) = opening else { continue };
            moves.extend(shifts.iter().map(|shifts| self.slide(part, shifts, context)));
            let (leaving, direction) = self.handiest_separation(part, &depths, context);
            moves.push(Move { pieces: leaving.iter().collect(), direction, distance: None });
            parts.extend([leaving, part - leaving]);
        }
        Ok(moves)
    }

    /// The lighter side is the one that is said to move.
    fn slide(&self, part: Set<WORDS>, shifts: &[Offset], context: &Context) -> Move {
        let shifted: Set<WORDS> = part.iter().filter(|&piece| shifts[piece] != 0).collect();
        let by = shifts[shifted.first().expect("a move moves a piece")];
        let sides = [(shifted, by), (part - shifted, -by)];
        let (moving, by) =
            sides.into_iter().min_by_key(|side| self.weight(side.0, context)).expect("there are two");
        let by = vector(by);
        let steps = |(direction, _): (Cell, _)| {
            let along = direction.iter().position(|&part| part != 0)?;
            let distance = by[along] / direction[along];
            (distance > 0 && direction.map(|part| part * distance) == by)
                .then_some((direction, distance as u32))
        };
        let (direction, distance) = directions(context).find_map(steps).expect("a move is along an axis");
        Move { pieces: moving.iter().collect(), direction, distance: Some(distance) }
    }

    /// The number of pieces, and then the cells of the largest: a box stays, and its contents move.
    fn weight(&self, side: Set<WORDS>, context: &Context) -> (usize, usize) {
        let size = |piece: usize| context.shapes.list[self.pieces[piece].shape as usize].cells.len();
        (side.len(), side.iter().map(size).max().unwrap_or(0))
    }

    /// The fewest pieces, then the handiest direction, then the nearest piece: built last, it is not hidden.
    fn handiest_separation(&self, part: Set<WORDS>, depths: &[i64], context: &Context) -> (Set<WORDS>, Cell) {
        let graph = |(axis, is_forward): (usize, bool)| {
            let graph = self.blocking.graph(Range::Endless, axis, part);
            if is_forward { graph } else { graph.reversed() }
        };
        let free = iproduct!(directions(context).collect_vec(), part.iter().collect_vec());
        let free = free.filter(|&((_, way), piece)| graph(way).ahead(piece).is_empty());
        let mut choices = free.map(|((direction, _), piece)| (Set::only(piece), direction)).collect_vec();
        if choices.is_empty() {
            let sinks = |(direction, way)| graph(way).sinks().map(move |set| (set, direction));
            choices.extend(directions(context).flat_map(sinks));
        }
        let has_layers = context.shapes.axes().len() > 3;
        let rank = |&(set, direction): &(Set<WORDS>, Cell)| {
            // A piece that is lifted off can be laid on. Prisms stand on their ends.
            let handiness = match direction.map(i32::signum) {
                [.., -1] => usize::from(!has_layers),
                [_, -1, _] => usize::from(has_layers),
                [1, 0, _] => 2,
                [-1, 0, _] => 3,
                [_, 1, _] => 4,
                _ => 5,
            };
            (set.len(), handiness, set.first().map(|piece| depths[piece]))
        };
        choices.into_iter().min_by_key(rank).expect("the search has ended where pieces can leave")
    }
}

/// Each with its axis, and whether it is the forward one.
fn directions(context: &Context) -> impl Iterator<Item = (Cell, (usize, bool))> + use<> {
    let both =
        |(axis, &step): (usize, &Cell)| [(step, (axis, true)), (step.map(|part| -part), (axis, false))];
    context.shapes.axes().iter().enumerate().flat_map(both)
}

/// How far a piece is from a reader who looks from the front, and a little from the right and from above.
fn depth(placed: &Placed, context: &Context) -> i64 {
    let depth = |[x, y, z]: Cell| 4 * i64::from(y - x + 3 * z);
    let cells = &context.shapes.list[placed.shape as usize].cells;
    depth(vector(placed.at)) + cells.iter().copied().map(depth).sum::<i64>() / cells.len() as i64
}
