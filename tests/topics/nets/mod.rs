//! Cube nets: folding, walking, counting, and the commands for them.

mod commands;
mod counts;
mod folds;
mod page;
mod refusals;
mod walks;

use std::collections::BTreeSet;
use tenfold::NetMap;
use tenfold::nets::{BoxSize, Folding};

/// Cells as row and column, sorted and pushed against both axes.
type Shape = Vec<(i32, i32)>;

fn normalised(cells: impl IntoIterator<Item = (i32, i32)>) -> Shape {
    let cells: BTreeSet<_> = cells.into_iter().collect();
    let (top, left) = (cells.first().unwrap().0, cells.iter().map(|cell| cell.1).min().unwrap());
    cells.iter().map(|(row, column)| (row - top, column - left)).collect()
}

fn around((row, column): (i32, i32)) -> [(i32, i32); 4] {
    [(row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)]
}

/// Every polyomino of this size, as it lies on the page.
fn fixed_polyominoes(size: usize) -> BTreeSet<Shape> {
    (1..size).fold(BTreeSet::from([vec![(0, 0)]]), |shapes, _| {
        let grown = shapes.iter().flat_map(|shape| {
            let new = shape.iter().flat_map(|&cell| around(cell)).filter(|cell| !shape.contains(cell));
            new.map(|cell| normalised(shape.iter().copied().chain([cell])))
        });
        grown.collect()
    })
}

/// The least of a shape's eight poses.
fn free(shape: &Shape) -> Shape {
    let pose = |bits: i32| {
        normalised(shape.iter().map(|&(a, b)| {
            let (a, b) = (a * (1 - 2 * (bits & 1)), b * (1 - (bits & 2)));
            if bits < 4 { (a, b) } else { (b, a) }
        }))
    };
    (0..8).map(pose).min().unwrap()
}

/// The text of a map of floor, with squares of `side` cells.
fn drawn(shape: &Shape, side: usize, indent: usize) -> String {
    let width = shape.iter().map(|cell| cell.1).max().unwrap();
    let line = |row: i32| {
        let tiles = (0..=width).map(|column| if shape.contains(&(row, column)) { "." } else { " " });
        (" ".repeat(indent) + &tiles.map(|tile| tile.repeat(side)).collect::<String>() + "\n").repeat(side)
    };
    (0..=shape.last().unwrap().0).map(line).collect()
}

fn map(text: &str) -> NetMap {
    text.parse().unwrap()
}

fn size(text: &str) -> BoxSize {
    text.parse().unwrap()
}

fn folding(shape: &Shape, size: Option<BoxSize>) -> Option<Folding> {
    map(&drawn(shape, 1, 0)).fold(size).unwrap().ok()
}

/// The nets of the cube as they lie on the page.
fn layouts() -> Vec<Shape> {
    fixed_polyominoes(6).into_iter().filter(|shape| folding(shape, None).is_some()).collect()
}

/// A seeded source of numbers below a bound.
fn dice(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    }
}
