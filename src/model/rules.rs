//! What a packing may ask of a solution beyond filling its target.

use super::{Cell, Grid};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rules {
    /// For two pieces, the lower first: whether each copy of one touches each copy of the other, or none does.
    pub contacts: BTreeMap<[usize; 2], bool>,
    /// Each of these takes the cells of every piece to those of a piece.
    pub symmetric: BTreeSet<Symmetric>,
    /// At most one cell of each set may stay empty.
    pub hole_sets: BTreeSet<BTreeSet<Cell>>,
}

impl Rules {
    /// Whether a rule speaks of empty cells, so that each needs an option.
    pub fn mind_holes(&self) -> bool {
        !self.symmetric.is_empty() || !self.hole_sets.is_empty()
    }
}

/// A motion of the target as it is drawn. Turns are within the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Symmetric {
    HalfTurn,
    ThirdTurn,
    QuarterTurn,
    SixthTurn,
    LeftRight,
    TopBottom,
    Diagonal,
    Antidiagonal,
    FrontBack,
    Centre,
}

impl Symmetric {
    /// Each with its name in a model file.
    pub const NAMED: [(&str, Self); 10] = [
        ("half-turn", Self::HalfTurn),
        ("third-turn", Self::ThirdTurn),
        ("quarter-turn", Self::QuarterTurn),
        ("sixth-turn", Self::SixthTurn),
        ("left-right", Self::LeftRight),
        ("top-bottom", Self::TopBottom),
        ("diagonal", Self::Diagonal),
        ("antidiagonal", Self::Antidiagonal),
        ("front-back", Self::FrontBack),
        ("centre", Self::Centre),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// None if the grid has no such motion.
    pub fn matrix(self, grid: Grid) -> Option<[[i32; 3]; 3]> {
        let is_skew = matches!(grid, Grid::Hex | Grid::Triangle | Grid::HexLayers | Grid::TriangleLayers);
        // The rows of a picture of balls run along a diagonal of their coordinates.
        let is_ball = grid == Grid::Sphere;
        let ([[a, b], [c, d]], z) = match self {
            Self::HalfTurn => ([[-1, 0], [0, -1]], 1),
            Self::ThirdTurn if is_skew => ([[-1, -1], [1, 0]], 1),
            Self::QuarterTurn if !is_skew => ([[0, -1], [1, 0]], 1),
            Self::SixthTurn if is_skew => ([[0, -1], [1, 1]], 1),
            Self::LeftRight if is_ball => ([[0, -1], [-1, 0]], 1),
            Self::TopBottom if is_ball => ([[0, 1], [1, 0]], 1),
            Self::Diagonal if is_ball => ([[1, 0], [0, -1]], 1),
            Self::Antidiagonal if is_ball => ([[-1, 0], [0, 1]], 1),
            Self::LeftRight => ([[-1, -i32::from(is_skew)], [0, 1]], 1),
            Self::TopBottom => ([[1, i32::from(is_skew)], [0, -1]], 1),
            Self::Diagonal => ([[0, 1], [1, 0]], 1),
            Self::Antidiagonal => ([[0, -1], [-1, 0]], 1),
            Self::FrontBack if !grid.is_flat() => ([[1, 0], [0, 1]], -1),
            Self::Centre if !grid.is_flat() => ([[-1, 0], [0, -1]], -1),
            _ => return None,
        };
        Some([[a, b, 0], [c, d, 0], [0, 0, z]])
    }
}
