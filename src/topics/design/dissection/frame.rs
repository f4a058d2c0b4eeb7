//! A shape in numbers that add up as its vectors do.

use crate::geometry::{Bounds, Lattice, add, sides, slides, subtract, swept};
use crate::model::{Cell, Grid};
use itertools::{Itertools, iproduct};
use std::array::from_fn;

/// One step of a slide.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Step {
    pub by: i32,
    /// The offsets that a prism crosses on its way, or 0.
    pub crossed: [i32; 2],
}

impl Step {
    /// The offsets at which two pieces must not overlap for this step.
    #[inline(always)]
    pub fn swept(self) -> impl Iterator<Item = i32> {
        self.crossed.into_iter().take_while(|&offset| offset != 0).chain([self.by])
    }

    pub fn reversed(self) -> Self {
        Self { by: -self.by, crossed: self.crossed.map(|offset| -offset) }
    }
}

/// The numbers of a shape's cells. An *offset* is a difference of two, and says how one piece is shifted against another.
pub struct Frame {
    pub cells: Vec<i32>,
    /// The offsets of a cell's sides. Those of another kind of cell lead to no cell.
    pub sides: Vec<i32>,
    /// One along each axis, and then their reverses.
    pub steps: Vec<Step>,
    /// For each offset, from the lowest: whether pieces are then clear of each other.
    pub is_clear: Vec<bool>,
}

impl Frame {
    /// The coordinates that an offset can reach.
    fn reach(grid: Grid, cells: &[Cell]) -> Cell {
        let size = Bounds::of(cells.iter().copied()).size();
        from_fn(|axis| size[axis] - 1 + slides(grid).iter().map(|step| step[axis].abs()).fold(1, i32::max))
    }

    /// An upper bound on the offsets, which does not overflow.
    pub fn offsets(grid: Grid, cells: &[Cell]) -> usize {
        Self::reach(grid, cells)
            .iter()
            .fold(3, |all: usize, &reach| all.saturating_mul(2 * reach as usize + 1))
    }

    pub fn new(grid: Grid, cells: &[Cell]) -> Self {
        let (size, reach, lattice) =
            (Bounds::of(cells.iter().copied()).size(), Self::reach(grid, cells), Lattice::of(grid));
        let first = cells[0];
        // Triangles that point up and down differ by one, so that an offset tells which of them meet.
        let both = sides(grid, first).map(|side| add(first, side.1)).chain([first]);
        let both = both.unique_by(|&cell| lattice.home(cell)).collect_vec();
        let (kinds, widths) = (2 * both.len() as i32 - 1, reach.map(|reach| 2 * reach + 1));
        let linear = |[x, y, z]: Cell| kinds * (x + widths[0] * (y + widths[1] * z));
        let number =
            |cell: Cell| linear(subtract(cell, first)) + i32::from(lattice.home(cell) != lattice.home(first));
        let step = |&step: &Cell| {
            let all = both
                .iter()
                .flat_map(|&cell| swept(grid, cell, step).map(move |other| number(other) - number(cell)));
            let mut crossed = all.unique().filter(|&offset| offset != linear(step));
            Step { by: linear(step), crossed: from_fn(|_| crossed.next().unwrap_or(0)) }
        };
        let forward = slides(grid).iter().map(step).collect_vec();
        let around =
            |&cell: &Cell| sides(grid, cell).map(move |side| number(add(cell, side.1)) - number(cell));
        let [xs, ys, zs] =
            from_fn(|axis| (-reach[axis]..=reach[axis]).map(move |along| along.abs() >= size[axis]));
        let is_clear = iproduct!(zs, ys, xs, 0..kinds).map(|(z, y, x, _)| z || y || x).collect_vec();
        Self {
            cells: cells.iter().map(|&cell| number(cell) + is_clear.len() as i32).collect(),
            sides: both.iter().flat_map(around).unique().collect(),
            steps: forward.iter().copied().chain(forward.iter().map(|step| step.reversed())).collect(),
            is_clear,
        }
    }

    /// One more than the highest number that a cell and an offset make.
    pub fn places(&self) -> usize {
        2 * self.is_clear.len() + 1
    }
}
