//! Where the cells of each grid stand in a picture, and what their sides are called there.

use crate::model::{Cell, Grid};

/// The shape of a grid's cells seen from the front, whether or not it has layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Square,
    Hex,
    Triangle,
}

/// An edge or face of a cell: its name in a picture, and the step to the neighbour across it.
pub type Side = (&'static str, Cell);

const FACES: [Side; 2] = [("front", [0, 0, -1]), ("back", [0, 0, 1])];
const SQUARE: &[Side] = &[("n", [0, -1, 0]), ("e", [1, 0, 0]), ("s", [0, 1, 0]), ("w", [-1, 0, 0])];
const HEX: &[Side] = &[
    ("ne", [1, -1, 0]),
    ("e", [1, 0, 0]),
    ("se", [0, 1, 0]),
    ("sw", [-1, 1, 0]),
    ("w", [-1, 0, 0]),
    ("nw", [0, -1, 0]),
];
const CARET: &[Side] = &[("ne", [2, -1, 0]), ("s", [-1, 2, 0]), ("nw", [-1, -1, 0])];
const VEE: &[Side] = &[("n", [1, -2, 0]), ("se", [1, 1, 0]), ("sw", [-2, 1, 0])];

impl Tile {
    pub fn of(grid: Grid) -> Self {
        match grid {
            Grid::Square | Grid::Cube => Self::Square,
            Grid::Hex | Grid::HexLayers => Self::Hex,
            Grid::Triangle | Grid::TriangleLayers => Self::Triangle,
        }
    }

    pub fn flat(self) -> Grid {
        match self {
            Self::Square => Grid::Square,
            Self::Hex => Grid::Hex,
            Self::Triangle => Grid::Triangle,
        }
    }

    pub fn layered(self) -> Grid {
        match self {
            Self::Square => Grid::Cube,
            Self::Hex => Grid::HexLayers,
            Self::Triangle => Grid::TriangleLayers,
        }
    }

    /// The column, row and layer of a cell.
    pub fn position(self, cell: Cell) -> [i64; 3] {
        let [x, y, z] = cell.map(i64::from);
        match self {
            Self::Square => [x, y, z],
            Self::Hex => [2 * x + y, y, z],
            Self::Triangle => [(2 * x + y).div_euclid(3), y.div_euclid(3), z],
        }
    }

    /// The inverse of [`Self::position`]. A hexagon also takes the column to its right.
    pub fn cell_at(self, [column, row, layer]: Cell) -> Cell {
        match self {
            Self::Square => [column, row, layer],
            Self::Hex => [(column - row).div_euclid(2), row, layer],
            Self::Triangle => {
                let y = 3 * row + 2 - (column - row).rem_euclid(2);
                [(3 * column - y) / 2, y, layer]
            }
        }
    }

    /// How a picture draws a cell. Since y runs down the page, the triangle that points along it is a `v`.
    pub fn symbol(self, cell: Cell) -> char {
        match self {
            Self::Triangle if cell[1].rem_euclid(3) == 1 => 'v',
            Self::Triangle => '^',
            _ => '#',
        }
    }

    /// The edges of a cell, clockwise from twelve o'clock.
    pub fn edges(self, cell: Cell) -> &'static [Side] {
        match self {
            Self::Square => SQUARE,
            Self::Hex => HEX,
            Self::Triangle if self.symbol(cell) == '^' => CARET,
            Self::Triangle => VEE,
        }
    }

    /// The cells of a parallelogram along the axes, by layer, row and column.
    pub fn block(self, [width, height, depth]: Cell) -> impl Iterator<Item = Cell> {
        let (scale, offsets): (_, &[i32]) = if self == Self::Triangle { (3, &[1, 2]) } else { (1, &[0]) };
        itertools::iproduct!(0..depth, 0..height, 0..width, offsets)
            .map(move |(z, y, x, offset)| [scale * x + offset, scale * y + offset, z])
    }
}

/// The edges of a cell, then its front and back if the grid has layers.
pub fn sides(grid: Grid, cell: Cell) -> impl Iterator<Item = Side> + Clone {
    let faces = if grid.is_flat() { 0 } else { FACES.len() };
    Tile::of(grid).edges(cell).iter().copied().chain(FACES.into_iter().take(faces))
}
