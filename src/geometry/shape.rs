//! Pieces without their position, so that they can be compared.

use super::lattice::Lattice;
use super::motion::{Matrix, add, subtract, transform};
use crate::model::{Cell, Mark, Motion, Piece};
use itertools::Itertools;
use std::array::from_fn;

/// A piece in one pose, shifted to the origin. Two are equal exactly if they look the same.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// Sorted, each with its colour.
    pub cells: Vec<(Cell, u32)>,
    /// Sorted: a cell, the step across the mark, and the label.
    pub marks: Vec<(Cell, Cell, usize)>,
}

impl Shape {
    /// The piece as `rotation` turns it, and the motion that takes the piece's cells to the shape's.
    pub fn posed(piece: &Piece, rotation: &Matrix, lattice: &Lattice) -> (Self, Motion) {
        let first = piece.cells.iter().map(|&cell| transform(rotation, cell)).min().unwrap_or_default();
        let motion = Motion { rotation: *rotation, shift: subtract(lattice.home(first), first) };
        let cells =
            piece.cells.iter().zip(&piece.colours).map(|(&cell, &colour)| (motion.apply(cell), colour));
        let marks = piece.marks.iter().map(|&Mark { cell, toward, label }| {
            (motion.apply(piece.cells[cell]), transform(rotation, toward), label)
        });
        (Self { cells: cells.sorted_unstable().collect(), marks: marks.sorted_unstable().collect() }, motion)
    }

    /// The same shape for all pieces that one of `poses` makes equal, after `before` has been applied.
    pub fn canonical(piece: &Piece, before: &Matrix, poses: &[Matrix], lattice: &Lattice) -> Self {
        let shapes = poses.iter().map(|pose| Self::posed(piece, &super::multiply(pose, before), lattice).0);
        shapes.min().expect("the identity is always a pose")
    }
}

/// The smallest box round some cells, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Cell,
    pub high: Cell,
}

impl Bounds {
    /// With no cells, the box is the origin.
    pub fn of(cells: impl IntoIterator<Item = Cell>) -> Self {
        let boxes = cells.into_iter().map(|cell| Self { low: cell, high: cell });
        let join = |a: Self, b: Self| Self {
            low: from_fn(|axis| a.low[axis].min(b.low[axis])),
            high: from_fn(|axis| a.high[axis].max(b.high[axis])),
        };
        boxes.reduce(join).unwrap_or(Self { low: [0; 3], high: [0; 3] })
    }

    pub fn size(&self) -> Cell {
        add(subtract(self.high, self.low), [1; 3])
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..3).all(|axis| (self.low[axis]..=self.high[axis]).contains(&cell[axis]))
    }
}
