//! Integer matrices and the motions made of them.

use crate::model::{Cell, Motion};
use std::array::from_fn;

/// Row by row.
pub type Matrix = [[i32; 3]; 3];

pub const IDENTITY: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

pub fn transform(matrix: &Matrix, [x, y, z]: Cell) -> Cell {
    matrix.map(|row| row[0] * x + row[1] * y + row[2] * z)
}

/// The matrix that applies `first`, then `second`.
pub fn multiply(second: &Matrix, first: &Matrix) -> Matrix {
    second.map(|row| from_fn(|column| (0..3).map(|k| row[k] * first[k][column]).sum()))
}

pub fn add(a: Cell, b: Cell) -> Cell {
    from_fn(|axis| a[axis] + b[axis])
}

pub fn subtract(a: Cell, b: Cell) -> Cell {
    from_fn(|axis| a[axis] - b[axis])
}

impl Motion {
    pub(crate) fn apply(&self, cell: Cell) -> Cell {
        let moved = add(transform(&self.rotation, cell), self.shift);
        if self.divisor() == 1 { moved } else { moved.map(|along| along / 3) }
    }

    /// This motion, and then a shift.
    pub(crate) fn shifted(self, by: Cell) -> Self {
        Self { shift: add(self.shift, by.map(|along| along * self.divisor())), ..self }
    }
}
