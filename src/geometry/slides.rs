//! The straight lines along which the pieces of a grid can slide.

use super::{Tile, add, sides};
use crate::model::{Cell, Grid};

/// The shortest step along each line, in one of its two directions. A flat grid slides as its layers do.
pub fn slides(grid: Grid) -> &'static [Cell] {
    match Tile::of(grid) {
        Tile::Square => &[[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        Tile::Hex => &[[1, 0, 0], [0, 1, 0], [-1, 1, 0], [2, -1, 0], [1, 1, 0], [-1, 2, 0], [0, 0, 1]],
        Tile::Triangle => &[[3, 0, 0], [0, 3, 0], [-3, 3, 0], [0, 0, 1]],
    }
}

/// The cells that must be free for one step of a cell: its goal, and those that touch both it and the goal.
pub fn swept(grid: Grid, cell: Cell, step: Cell) -> impl Iterator<Item = Cell> {
    let neighbours = move |cell| sides(grid, cell).map(move |(_, toward)| add(cell, toward));
    let goal = add(cell, step);
    neighbours(cell).filter(move |&near| neighbours(goal).any(|other| other == near)).chain([goal])
}
