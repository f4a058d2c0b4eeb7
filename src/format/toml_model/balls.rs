//! Pictures of balls: square layers drawn close, or hexagonal layers drawn with spaces.

use super::node::Node;
use crate::format::picture::Glyph;
use crate::geometry::{Bounds, Tile, add, ball_in_hex_layer, subtract};
use crate::model::{Cell, Error};
use itertools::Itertools;

/// Turns columns, rows and layers into the centres of balls. A target that is drawn as a pyramid becomes one.
pub fn arrange(node: Node<'_>, glyphs: &mut [Glyph<'_>], is_target: bool) -> Result<(), Error> {
    let mut positions = glyphs.iter().map(|glyph| glyph.position).collect_vec();
    let gaps = || {
        glyphs.iter().tuple_windows().map(|(a, b)| (subtract(b.position, a.position), a.at.chars().nth(1)))
    };
    if gaps().contains(&([2, 0, 0], Some(' '))) && gaps().all(|gap| gap.0 != [1, 0, 0]) {
        positions = hex_layers(node, glyphs)?.into_iter().map(ball_in_hex_layer).collect();
    } else {
        positions = is_target.then(|| pyramid(&positions)).flatten().unwrap_or(positions);
        positions.iter_mut().for_each(|position| *position = Tile::Sphere.cell_at(*position));
    }
    glyphs.iter_mut().zip(positions).for_each(|(glyph, cell)| glyph.position = cell);
    Ok(())
}

/// The positions with each layer centred on the last, if all are full rectangles and each is one ball smaller or larger.
pub fn pyramid(positions: &[Cell]) -> Option<Vec<Cell>> {
    let (mut centred, mut last) = (Vec::new(), None::<Bounds>);
    for layer in positions.chunk_by(|a, b| a[2] == b[2]) {
        let bounds = Bounds::of(layer.iter().copied());
        let corner = match last.map(|last| (last.low, subtract(bounds.size(), last.size()))) {
            None => bounds.low,
            Some((low, [-1, -1, 0])) => add(low, [0, 0, 1]),
            Some((low, [1, 1, 0])) => add(low, [-1, -1, 1]),
            Some(_) => return None,
        };
        if bounds.size().iter().map(|&side| side as usize).product::<usize>() != layer.len()
            || corner[2] != layer[0][2]
        {
            return None;
        }
        let shift = subtract(corner, bounds.low);
        centred.extend(layer.iter().map(|&position| add(position, shift)));
        last = Some(Bounds { low: corner, high: add(bounds.high, shift) });
    }
    Some(centred)
}

/// Hexagonal coordinates, with each layer centred on the first.
fn hex_layers(node: Node<'_>, glyphs: &[Glyph<'_>]) -> Result<Vec<Cell>, Error> {
    let mut layers = Vec::new();
    for layer in glyphs.chunk_by(|a, b| a.position[2] == b.position[2]) {
        let parity = |glyph: &Glyph<'_>| (glyph.position[0] + glyph.position[1]) % 2;
        if let Some(glyph) = layer.iter().find(|glyph| parity(glyph) != parity(&layer[0])) {
            let remedy =
                "draw a square layer without spaces, or shift each row of a hexagonal one by one column";
            return Err(node.error_at(
                glyph.at,
                "this ball is spaced as in a hexagonal layer, but lies in no hollow",
                remedy,
            ));
        }
        layers.push(layer.iter().map(|glyph| Tile::Hex.cell_at(glyph.position)).collect_vec());
    }
    // A picture that leans the other way is the same one, turned half round.
    let stack = |sign: i32| {
        let sum = |layer: &[Cell], axis: usize| {
            layer.iter().map(|cell| i128::from(sign * cell[axis])).sum::<i128>()
        };
        let centred = |layer: &Vec<Cell>| {
            let (first, own, z) = (layers[0].len() as i128, layer.len() as i128, layer[0][2]);
            let shift = |axis: usize| {
                let thirds = 3 * (sum(&layers[0], axis) * own - sum(layer, axis) * first)
                    - i128::from(z - layers[0][0][2]) * first * own;
                (thirds % (3 * first * own) == 0).then(|| (thirds / (3 * first * own)) as i32)
            };
            let (x, y) = (shift(0)?, shift(1)?);
            Some(layer.iter().map(|cell| [sign * cell[0] + x, sign * cell[1] + y, z]).collect_vec())
        };
        layers.iter().map(centred).collect::<Option<Vec<_>>>()
    };
    let remedy =
        "draw triangles that shrink by one ball, or give the shape as square layers or as coordinates";
    let misfit = || {
        node.error("these hexagonal layers do not lie in each other's hollows when they are centred", remedy)
    };
    Ok(stack(1).or_else(|| stack(-1)).ok_or_else(misfit)?.concat())
}
