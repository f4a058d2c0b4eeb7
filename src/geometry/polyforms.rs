//! Generates polyforms: the shapes that a number of cells can make when joined side to side.

use super::{IDENTITY, Lattice, Matrix, Shape, Tile, add, sides};
use crate::model::{Cell, Grid, Piece};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// One of each polyform of `size` cells, in a fixed order. Mirror images count as one if `free`.
pub fn generate(grid: Grid, size: usize, free: bool) -> Vec<Vec<Cell>> {
    let mut forms: BTreeSet<Vec<Cell>> =
        Tile::of(grid).block([1; 3]).take(1).map(|cell| vec![cell]).collect();
    for _ in 1..size {
        let grown = forms.iter().flat_map(|form| {
            let around =
                form.iter().flat_map(|&cell| sides(grid, cell).map(move |(_, step)| add(cell, step)));
            around.filter(|cell| !form.contains(cell)).unique().map(|cell| [&form[..], &[cell]].concat())
        });
        forms = grown.map(|form| canonical(grid, form, free)).collect();
    }
    forms.into_iter().collect()
}

/// The same cells for all shapes that differ by a turn or, if `free`, by a reflection.
pub fn canonical(grid: Grid, cells: Vec<Cell>, free: bool) -> Vec<Cell> {
    let (lattice, piece) = (Lattice::of(grid), Piece::plain("", cells));
    let least = |before: &Matrix| Shape::canonical(&piece, before, lattice.turns(), lattice);
    let shape = if free { least(&IDENTITY).min(least(&lattice.reflections()[0])) } else { least(&IDENTITY) };
    shape.cells.into_iter().map(|(cell, _)| cell).collect()
}

/// Whether a path across sides joins every two cells. There must be at least one.
pub fn is_connected(grid: Grid, cells: &[Cell]) -> bool {
    let mut unreached: FxHashSet<Cell> = cells[1..].iter().copied().collect();
    let mut frontier = vec![cells[0]];
    while let Some(cell) = frontier.pop() {
        let neighbours = sides(grid, cell).map(|(_, step)| add(cell, step));
        frontier.extend(neighbours.filter(|cell| unreached.remove(cell)));
    }
    unreached.is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_numbers_of_polyforms_are_the_published_ones() {
        let sequences: [(&str, Grid, bool, &[usize]); 8] = [
            ("A000105", Grid::Square, true, &[1, 1, 2, 5, 12, 35, 108, 369]),
            ("A000988", Grid::Square, false, &[1, 1, 2, 7, 18, 60, 196, 704]),
            ("A038119", Grid::Cube, true, &[1, 1, 2, 7, 23, 112]),
            ("A000162", Grid::Cube, false, &[1, 1, 2, 8, 29, 166]),
            ("A000228", Grid::Hex, true, &[1, 1, 3, 7, 22, 82, 333]),
            ("A006535", Grid::Hex, false, &[1, 1, 3, 10, 33, 147, 620]),
            ("A000577", Grid::Triangle, true, &[1, 1, 1, 3, 4, 12, 24, 66, 160]),
            ("A006534", Grid::Triangle, false, &[1, 1, 1, 4, 6, 19, 43, 120, 307]),
        ];
        for (name, grid, free, counts) in sequences {
            let found = (1..=counts.len()).map(|size| generate(grid, size, free).len()).collect_vec();
            assert_eq!(found, counts, "OEIS {name}");
        }
    }
}
