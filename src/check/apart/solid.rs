//! How far some cells can slide before they meet others, found by walking.

use crate::check::motion::{minus, plus, twice_inner_product};
use crate::model::{Cell, Grid};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;
use std::array::from_fn;

/// The straight slides of a grid.
pub struct Slides {
    /// One step of each.
    pub directions: Vec<Cell>,
    /// The steps from a cell to those that touch it in its layer. Half of them suit each kind of triangle.
    sideways: Vec<Cell>,
    grid: Grid,
}

impl Slides {
    /// Every cell slides along its edges, by the shortest shift of the grid. A hexagon also slides straight across them.
    pub fn new(grid: Grid) -> Self {
        let of_length = |squared: i128| {
            let steps = iproduct!(-3..=3, -3..=3).map(|(x, y)| [x, y, 0]);
            let length =
                move |step: &Cell| twice_inner_product(grid, step.map(i128::from), step.map(i128::from));
            steps.filter(move |step| length(step) == 2 * squared)
        };
        let (in_layer, sideways): (&[i128], _) = match grid {
            Grid::Hex | Grid::HexLayers => (&[1, 3], 1),
            Grid::Triangle | Grid::TriangleLayers => (&[9], 3),
            _ => (&[1], 1),
        };
        let directions =
            in_layer.iter().flat_map(|&squared| of_length(squared)).chain([[0, 0, 1], [0, 0, -1]]);
        Self { directions: directions.collect(), sideways: of_length(sideways).collect(), grid }
    }

    /// The cells that one step needs free: its goal, and any that touch both that and the cell.
    fn swept(&self, cell: Cell, direction: Cell) -> impl Iterator<Item = Cell> {
        let touches_goal = move |side: &&Cell| self.sideways.contains(&minus(direction, **side));
        let crossed = self.sideways.iter().filter(touches_goal).map(move |&side| plus(cell, side));
        crossed.filter(|&cell| self.grid.remedy_for(cell).is_none()).chain([plus(cell, direction)])
    }

    /// The steps that some cells can make, or none if they never meet the obstacle.
    pub fn room(&self, moving: impl Iterator<Item = Cell>, direction: Cell, obstacle: &Solid) -> Option<u32> {
        let walk = |start: Cell| {
            let path = std::iter::successors(Some(start), |&cell| Some(plus(cell, direction)));
            let is_past = |cell: &Cell| {
                (0..3).any(|k| {
                    direction[k] >= 0 && cell[k] > obstacle.high[k]
                        || direction[k] <= 0 && cell[k] < obstacle.low[k]
                })
            };
            path.take_while(|cell| !is_past(cell)).position(|cell| obstacle.cells.contains(&cell))
        };
        moving.flat_map(|cell| self.swept(cell, direction)).filter_map(walk).min().map(|steps| steps as u32)
    }
}

pub struct Solid {
    pub cells: FxHashSet<Cell>,
    low: Cell,
    high: Cell,
}

impl Solid {
    pub fn new(cells: impl Iterator<Item = Cell>) -> Self {
        let cells: FxHashSet<Cell> = cells.collect();
        let ends =
            [0, 1, 2].map(|k| cells.iter().map(|cell| cell[k]).minmax().into_option().unwrap_or((0, 0)));
        Self { cells, low: from_fn(|k| ends[k].0), high: from_fn(|k| ends[k].1) }
    }

    /// The longest side of its box.
    pub fn length(&self) -> usize {
        (0..3).map(|k| self.high[k].abs_diff(self.low[k]) as usize + 1).max().unwrap_or(0)
    }
}
