//! Sets of cells, given as a box, a picture or coordinates.

use super::balls;
use super::node::Node;
use crate::format::picture::{self, Glyph};
use crate::geometry::{Picture, Tile};
use crate::model::{Cell, Error, limits};
use rustc_hash::FxHashSet;

pub fn too_many_cells(node: Node<'_>, what: &str) -> Error {
    node.error(format!("there are more than {} cells in {what}", limits::CELLS), "use a smaller puzzle")
}

pub fn cuboid(node: Node<'_>, tile: Tile) -> Result<impl Iterator<Item = Cell>, Error> {
    let wrong =
        |node: Node<'_>| node.must_be("two or three whole numbers, each at least 1", "box = [3, 4, 5]");
    let sides = node.list().filter(|sides| matches!(sides.len(), 2 | 3)).ok_or_else(|| wrong(node))?;
    let (mut size, mut volume) = ([1; 3], tile.block([1; 3]).count() as i64);
    for (axis, side) in sides.enumerate() {
        let length = side.integer(1..=i64::MAX).ok_or_else(|| wrong(side))?;
        volume = volume.saturating_mul(length);
        if volume > limits::CELLS as i64 {
            return Err(too_many_cells(node, "the box"));
        }
        size[axis] = length as i32;
    }
    Ok(tile.block(size))
}

/// The characters of a picture, each at its column, row and layer.
pub fn glyphs<'a>(node: Node<'a>, text: &'a str, tile: Tile) -> Result<Vec<Glyph<'a>>, Error> {
    let glyphs = if matches!(tile.picture(), Picture::Voxels(_)) {
        picture::read(text)
    } else {
        picture::read_slanted(text)
    };
    glyphs.map_err(|fault| node.error_at(fault.at, fault.message, fault.remedy))
}

/// The cells of a picture or of a list of coordinates, at least one. A plain cell has the symbol `#`.
pub fn cells<'a>(node: Node<'a>, tile: Tile, is_target: bool) -> Result<Vec<Glyph<'a>>, Error> {
    let cells = match (node.text(), node.list()) {
        (Some(text), _) => {
            let glyphs = glyphs(node, text, tile)?;
            let has_rows = glyphs.iter().any(|glyph| glyph.position[1] != glyphs[0].position[1]);
            if tile == Tile::Triangle && has_rows && !text.contains(['^', 'v']) {
                let remedy = "draw at least one cell as `^` or `v`";
                return Err(node.error("it is unclear which way the triangles point", remedy));
            }
            on_grid(node, glyphs, tile, is_target)?
        }
        (_, Some(cells)) if cells.len() > limits::CELLS => return Err(too_many_cells(node, "the list")),
        (_, Some(cells)) => coordinates(cells, tile)?,
        _ => return Err(node.must_be("a picture or a list of coordinates", "[[0, 0], [1, 0]]")),
    };
    if cells.is_empty() {
        return Err(node.error("the shape has no cells", "draw a cell as `#`, or list it as `[x, y, z]`"));
    }
    Ok(cells)
}

/// Turns columns and rows into the grid's coordinates, and `^` and `v` into `#`.
pub fn on_grid<'a>(
    node: Node<'a>,
    mut glyphs: Vec<Glyph<'a>>,
    tile: Tile,
    is_target: bool,
) -> Result<Vec<Glyph<'a>>, Error> {
    if tile.picture() == Picture::Stacked {
        return balls::arrange(node, &mut glyphs, is_target).map(|()| glyphs);
    }
    // The parity of the places for a hexagon, or for a `^`, if this glyph shows it.
    let parity = |&Glyph { position: [column, row, _], symbol, .. }: &Glyph<'_>| match (tile, symbol) {
        (Tile::Hex, _) | (Tile::Triangle, '^') => Some((column + row) % 2),
        (Tile::Triangle, 'v') => Some((column + row + 1) % 2),
        _ => None,
    };
    let first = glyphs.iter().find_map(parity).unwrap_or(0);
    if let Some(glyph) = glyphs.iter().find(|glyph| parity(glyph).is_some_and(|parity| parity != first)) {
        let (message, remedy) = match tile {
            Tile::Hex => (
                "this cell falls between the hexagons of the grid",
                "draw cells two columns apart, shift each row by one column, and align the layers",
            ),
            _ => (
                "this triangle points the wrong way for its place",
                "alternate `^` and `v` along rows and columns, and align the layers",
            ),
        };
        return Err(node.error_at(glyph.at, message, remedy));
    }
    for glyph in &mut glyphs {
        if tile == Tile::Triangle {
            glyph.position[0] += first;
            glyph.symbol = if parity(glyph).is_some() { '#' } else { glyph.symbol };
        }
        glyph.position = tile.cell_at(glyph.position);
        if tile.layered().remedy_for(glyph.position).is_some() {
            let message = format!("this voxel is no cell of the {} grid", tile.layered().name());
            return Err(node.error_at(
                glyph.at,
                message,
                "draw the whole box from its corner, as BurrTools shows it",
            ));
        }
    }
    Ok(glyphs)
}

fn coordinates<'a>(cells: impl Iterator<Item = Node<'a>>, tile: Tile) -> Result<Vec<Glyph<'a>>, Error> {
    let (mut seen, mut first_axes) = (FxHashSet::default(), None);
    let read = |node: Node<'a>| {
        let (position, axes) = (point(node, tile)?, node.list().map(|numbers| numbers.len()));
        if *first_axes.get_or_insert(axes) != axes {
            let message = "this cell has a different number of coordinates from the first";
            return Err(node.error(message, "give all cells two coordinates, or all three"));
        }
        if !seen.insert(position) {
            return Err(node.error("this cell is listed twice", "list it once"));
        }
        Ok(Glyph { position, symbol: '#', at: "" })
    };
    cells.map(read).collect()
}

/// One cell, as `[x, y]` or `[x, y, z]`.
pub fn point(node: Node<'_>, tile: Tile) -> Result<Cell, Error> {
    let numbers = node.list().filter(|numbers| matches!(numbers.len(), 2 | 3));
    let numbers =
        numbers.ok_or_else(|| node.error("this is not a cell", "write a cell as `[x, y]` or `[x, y, z]`"))?;
    let mut cell = [0; 3];
    for (coordinate, number) in cell.iter_mut().zip(numbers) {
        let limit = i64::from(limits::COORDINATE);
        let remedy = || format!("write a whole number from -{limit} to {limit}");
        let value = number.integer(-limit..=limit);
        *coordinate = value.ok_or_else(|| number.error("this is not a coordinate", remedy()))? as i32;
    }
    if let Some(remedy) = tile.flat().remedy_for(cell) {
        return Err(node.error(format!("this is not a cell of the {} grid", tile.flat().name()), remedy));
    }
    Ok(cell)
}

/// The error for a character that means nothing in this picture.
pub fn stray(node: Node<'_>, glyph: &Glyph<'_>, remedy: &str) -> Error {
    node.error_at(glyph.at, format!("unexpected `{}` in the picture", glyph.symbol.escape_debug()), remedy)
}
