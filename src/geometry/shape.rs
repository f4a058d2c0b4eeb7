//! Pieces without their position, so that they can be compared.

use super::lattice::Lattice;
use super::motion::{Matrix, add, subtract, transform};
use crate::model::{Cell, Mark, Motion, Piece};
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
    /// The piece as `rotation` turns it, and the motion that takes the piece's cells to the shape's. None if that would
    /// take a ball off the grid.
    pub fn posed(piece: &Piece, rotation: &Matrix, lattice: &Lattice) -> Option<(Self, Motion)> {
        let cells = piece.cells.iter().copied().zip(piece.colours.iter().copied());
        let marks =
            piece.marks.iter().map(|&Mark { cell, toward, label }| (piece.cells[cell], toward, label));
        Self { cells: cells.collect(), marks: marks.collect() }.turned(rotation, lattice)
    }

    /// As [`Self::posed`], for a shape.
    pub fn turned(mut self, rotation: &Matrix, lattice: &Lattice) -> Option<(Self, Motion)> {
        let turned = || self.cells.iter().map(|&(cell, _)| transform(rotation, cell));
        let first = turned().min().unwrap_or_default();
        let mut motion = Motion { rotation: *rotation, shift: subtract([0; 3], first) };
        if motion.divisor() == 1 {
            motion = motion.shifted(lattice.home(first));
        } else if turned().any(|cell| subtract(cell, first).iter().any(|along| along % motion.divisor() != 0))
        {
            return None;
        }
        self.cells.iter_mut().for_each(|(cell, _)| *cell = motion.apply(*cell));
        self.marks.iter_mut().for_each(|(cell, toward, _)| {
            (*cell, *toward) = (motion.apply(*cell), transform(rotation, *toward))
        });
        self.cells.sort_unstable();
        self.marks.sort_unstable();
        Some((self, motion))
    }

    /// The same shape for all pieces that one of `poses` makes equal, after `before` has been applied.
    pub fn canonical(piece: &Piece, before: &Matrix, poses: &[Matrix], lattice: &Lattice) -> Self {
        let shapes =
            poses.iter().filter_map(|pose| Self::posed(piece, &super::multiply(pose, before), lattice));
        shapes.map(|(shape, _)| shape).min().expect("the identity is always a pose")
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
