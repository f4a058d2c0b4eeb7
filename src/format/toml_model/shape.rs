//! Sets of cells, given as a box, a picture or coordinates.

use super::node::Node;
use crate::format::picture::{self, Glyph};
use crate::model::{Cell, Error, limits};
use itertools::iproduct;
use rustc_hash::FxHashSet;

pub fn too_many_cells(node: Node<'_>, what: &str) -> Error {
    node.error(format!("there are more than {} cells in {what}", limits::CELLS), "use a smaller puzzle")
}

pub fn cuboid(node: Node<'_>) -> Result<Vec<Cell>, Error> {
    let wrong =
        |node: Node<'_>| node.must_be("two or three whole numbers, each at least 1", "box = [3, 4, 5]");
    let sides = node.list().filter(|sides| matches!(sides.len(), 2 | 3)).ok_or_else(|| wrong(node))?;
    let (mut size, mut volume) = ([1; 3], 1i64);
    for (axis, side) in sides.enumerate() {
        let length = side.integer(1..=i64::MAX).ok_or_else(|| wrong(side))?;
        volume = volume.saturating_mul(length);
        if volume > limits::CELLS as i64 {
            return Err(too_many_cells(node, "the box"));
        }
        size[axis] = length as i32;
    }
    Ok(iproduct!(0..size[2], 0..size[1], 0..size[0]).map(|(z, y, x)| [x, y, z]).collect())
}

/// The cells of a picture, or of a list of coordinates, which all count as `#`. There is at least one.
pub fn glyphs<'a>(node: Node<'a>) -> Result<Vec<Glyph<'a>>, Error> {
    let glyphs = match (node.text(), node.list()) {
        (Some(text), _) => {
            picture::read(text).map_err(|fault| node.error_at(fault.at, fault.message, fault.remedy))?
        }
        (_, Some(cells)) if cells.len() > limits::CELLS => return Err(too_many_cells(node, "the list")),
        (_, Some(cells)) => coordinates(cells)?,
        _ => return Err(node.must_be("a picture or a list of coordinates", "[[0, 0], [1, 0]]")),
    };
    if glyphs.is_empty() {
        return Err(node.error("the shape has no cells", "draw a cell as `#`, or list it as `[x, y, z]`"));
    }
    Ok(glyphs)
}

fn coordinates<'a>(cells: impl Iterator<Item = Node<'a>>) -> Result<Vec<Glyph<'a>>, Error> {
    let (mut seen, mut axes) = (FxHashSet::default(), None);
    let read = |node: Node<'a>| {
        let numbers = node.list().filter(|numbers| matches!(numbers.len(), 2 | 3));
        let numbers = numbers
            .ok_or_else(|| node.error("this is not a cell", "write a cell as `[x, y]` or `[x, y, z]`"))?;
        if *axes.get_or_insert(numbers.len()) != numbers.len() {
            let message = "this cell has a different number of coordinates from the first";
            return Err(node.error(message, "give all cells two coordinates, or all three"));
        }
        let mut position = [0; 3];
        for (coordinate, number) in position.iter_mut().zip(numbers) {
            let limit = i64::from(limits::COORDINATE);
            let remedy = || format!("write a whole number from -{limit} to {limit}");
            let value = number.integer(-limit..=limit);
            *coordinate = value.ok_or_else(|| number.error("this is not a coordinate", remedy()))? as i32;
        }
        if !seen.insert(position) {
            return Err(node.error("this cell is listed twice", "list it once"));
        }
        Ok(Glyph { position, symbol: '#', at: "" })
    };
    cells.map(read).collect()
}

/// The error for a character that means nothing in this picture.
pub fn stray(node: Node<'_>, glyph: &Glyph<'_>, remedy: &str) -> Error {
    node.error_at(glyph.at, format!("unexpected `{}` in the picture", glyph.symbol.escape_debug()), remedy)
}
