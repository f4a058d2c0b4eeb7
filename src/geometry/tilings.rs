//! The table of the grids. The rest of the geometry, the files and the drawings are worked out from it.

use super::motion::Matrix;
use crate::model::{Cell, Grid};

/// The shape of a grid's cells, whether or not they lie in layers. It names a row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Square,
    Hex,
    Triangle,
    Sphere,
    Rhombic,
    TetraOcta,
}

/// An edge or face of a cell: its name in a picture, if it has one, and the step to the neighbour across it.
pub type Side = (&'static str, Cell);

pub struct Tiling {
    pub tile: Tile,
    pub flat: Option<Grid>,
    pub solid: Grid,
    pub form: Form,
    /// Shifts are multiples of this.
    pub period: Cell,
    /// The three multiples must also have an even sum.
    pub has_even_shifts: bool,
    /// The turn about z that makes its rotations, with one that turns it over. Without one they are the cube's.
    pub turn: Option<Matrix>,
    pub picture: Picture,
    /// The shortest step along each line on which pieces slide, in one of its two directions.
    pub slides: &'static [Cell],
}

/// The cells, with their neighbours and faces. A cell is named by its centre.
#[derive(Clone, Copy)]
pub enum Form {
    Prisms {
        /// Each kind of cell, and its edges clockwise from twelve o'clock.
        kinds: &'static [(Cell, &'static [Side])],
        /// The corners are whole on a grid so many times as fine.
        fineness: i32,
        /// The square of an edge's length on that grid.
        edge_squared: i32,
    },
    /// Each touches twelve others.
    Balls,
    /// The corners of some cells, of which the motions make all the others. Neighbours share three corners.
    Tetrahedra(&'static [[Cell; 4]]),
}

/// How cells stand in columns, rows and layers of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Picture {
    /// A box with a place for each of these coordinates, in each period.
    Voxels(&'static [i32]),
    /// Two columns apart, with each row shifted by one.
    Staggered,
    /// `^` and `v` in turn.
    Alternating,
    /// Square layers, each in the hollows of the one before.
    Stacked,
}

pub const QUARTER_Z: Matrix = [[0, -1, 0], [1, 0, 0], [0, 0, 1]];
/// On axes 60 degrees apart.
const SIXTH_Z: Matrix = [[0, -1, 0], [1, 1, 0], [0, 0, 1]];

const SQUARE: &[Side] = &[("n", [0, -1, 0]), ("e", [1, 0, 0]), ("s", [0, 1, 0]), ("w", [-1, 0, 0])];
const HEX: &[Side] = &[
    ("ne", [1, -1, 0]),
    ("e", [1, 0, 0]),
    ("se", [0, 1, 0]),
    ("sw", [-1, 1, 0]),
    ("w", [-1, 0, 0]),
    ("nw", [0, -1, 0]),
];
const VEE: &[Side] = &[("n", [1, -2, 0]), ("se", [1, 1, 0]), ("sw", [-2, 1, 0])];
const CARET: &[Side] = &[("ne", [2, -1, 0]), ("s", [-1, 2, 0]), ("nw", [-1, -1, 0])];

/// In the order of [`Tile`].
pub const TILINGS: [Tiling; 6] = [
    Tiling {
        tile: Tile::Square,
        flat: Some(Grid::Square),
        solid: Grid::Cube,
        form: Form::Prisms { kinds: &[([0; 3], SQUARE)], fineness: 2, edge_squared: 4 },
        period: [1; 3],
        has_even_shifts: false,
        turn: None,
        picture: Picture::Voxels(&[0]),
        slides: &[[1, 0, 0], [0, 1, 0], [0, 0, 1]],
    },
    Tiling {
        tile: Tile::Hex,
        flat: Some(Grid::Hex),
        solid: Grid::HexLayers,
        form: Form::Prisms { kinds: &[([0; 3], HEX)], fineness: 3, edge_squared: 3 },
        period: [1; 3],
        has_even_shifts: false,
        turn: Some(SIXTH_Z),
        picture: Picture::Staggered,
        slides: &[[1, 0, 0], [0, 1, 0], [-1, 1, 0], [2, -1, 0], [1, 1, 0], [-1, 2, 0], [0, 0, 1]],
    },
    Tiling {
        tile: Tile::Triangle,
        flat: Some(Grid::Triangle),
        solid: Grid::TriangleLayers,
        form: Form::Prisms { kinds: &[([1, 1, 0], VEE), ([2, 2, 0], CARET)], fineness: 1, edge_squared: 9 },
        period: [3, 3, 1],
        has_even_shifts: false,
        turn: Some(SIXTH_Z),
        picture: Picture::Alternating,
        slides: &[[3, 0, 0], [0, 3, 0], [-3, 3, 0], [0, 0, 1]],
    },
    Tiling {
        tile: Tile::Sphere,
        flat: None,
        solid: Grid::Sphere,
        form: Form::Balls,
        period: [1; 3],
        has_even_shifts: true,
        turn: None,
        picture: Picture::Stacked,
        slides: &[],
    },
    Tiling {
        tile: Tile::Rhombic,
        flat: None,
        solid: Grid::Rhombic,
        form: Form::Tetrahedra(&[[[0, 0, 0], [4, 0, 0], [4, 4, 4], [4, 4, -4]]]),
        period: [8; 3],
        has_even_shifts: false,
        turn: None,
        picture: Picture::Voxels(&[-3, -2, 0, 2, 3]),
        slides: &[],
    },
    Tiling {
        tile: Tile::TetraOcta,
        flat: None,
        solid: Grid::TetraOcta,
        form: Form::Tetrahedra(&[
            [[0, 0, 0], [4, 4, 0], [4, 0, 4], [0, 4, 4]],
            [[0, 0, 0], [4, 4, 0], [4, 0, 4], [4, 0, 0]],
        ]),
        period: [4; 3],
        has_even_shifts: true,
        turn: None,
        picture: Picture::Voxels(&[1, 2, 3]),
        slides: &[],
    },
];

impl Tile {
    pub fn of(grid: Grid) -> Self {
        let has_grid = |tiling: &&Tiling| tiling.solid == grid || tiling.flat == Some(grid);
        TILINGS.iter().find(has_grid).expect("every grid is in the table").tile
    }

    pub fn tiling(self) -> &'static Tiling {
        &TILINGS[self as usize]
    }

    /// The grid of one layer, or else the only one.
    pub fn flat(self) -> Grid {
        self.tiling().flat.unwrap_or(self.layered())
    }

    pub fn layered(self) -> Grid {
        self.tiling().solid
    }

    pub fn has_prisms(self) -> bool {
        matches!(self.tiling().form, Form::Prisms { .. })
    }

    /// The edges of a prism, clockwise from twelve o'clock. Other cells have none.
    pub fn edges(self, cell: Cell) -> &'static [Side] {
        let Tiling { form: Form::Prisms { kinds, .. }, period, .. } = self.tiling() else { return &[] };
        kinds
            .iter()
            .find(|kind| kind.0[1] == cell[1].rem_euclid(period[1]))
            .unwrap_or(&kinds[kinds.len() - 1])
            .1
    }
}
