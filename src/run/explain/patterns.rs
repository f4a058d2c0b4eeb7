//! Colourings that people know. They read better than an LP's, suit large targets, and can show a parity.

use crate::model::{Cell, Grid, Packing};
use itertools::{Itertools, iproduct};

const LONGEST_PERIOD: i32 = 12;
const WIDEST_DOTS: i32 = 4;
/// The directions across which stripes repeat, flat ones first. The first gives the chessboard.
const DIRECTIONS: [Cell; 13] = [
    [1, 1, 1],
    [1, 0, 0],
    [0, 1, 0],
    [1, -1, 0],
    [0, 0, 1],
    [1, 1, 0],
    [1, 0, 1],
    [0, 1, 1],
    [1, 0, -1],
    [0, 1, -1],
    [1, 1, -1],
    [1, -1, 1],
    [-1, 1, 1],
];
const FLAT_DIRECTIONS: usize = 4;

/// For each part of the target that no placement joins to the rest, smallest first: 1 on it and 0 elsewhere.
pub fn parts<'a>(
    sites: usize,
    placements: impl Iterator<Item = &'a [usize]>,
) -> impl Iterator<Item = Vec<i64>> {
    let mut leaders: Vec<usize> = (0..sites).collect();
    for (&one, &other) in placements.flat_map(|sites| sites.iter().zip(&sites[1..])) {
        let (one, other) = (leader(&mut leaders, one), leader(&mut leaders, other));
        leaders[one.max(other)] = one.min(other);
    }
    let part_of: Vec<usize> = (0..sites).map(|site| leader(&mut leaders, site)).collect();
    let by_size = part_of.iter().copied().sorted().dedup_with_count().sorted();
    let proper = by_size.filter(move |&(size, _)| size < sites);
    proper.map(move |(_, part)| part_of.iter().map(|&other| i64::from(other == part)).collect())
}

fn leader(leaders: &mut [usize], mut site: usize) -> usize {
    while leaders[site] != site {
        leaders[site] = leaders[leaders[site]];
        site = leaders[site];
    }
    site
}

/// Black and white as 1 and -1; then stripes and dots of 1 on 0, by their period.
pub fn periodic(packing: &Packing) -> impl Iterator<Item = Vec<i64>> {
    let is_flat = packing.grid.is_flat();
    let directions = &DIRECTIONS[..if is_flat { FLAT_DIRECTIONS } else { DIRECTIONS.len() }];
    let phase = |cell: Cell, direction: Cell, period: i32| {
        (0..3).map(|axis| cell[axis] * direction[axis]).sum::<i32>().rem_euclid(period)
    };
    let is_black = move |cell: Cell| match packing.grid {
        Grid::Triangle | Grid::TriangleLayers => (cell[0].rem_euclid(3) + cell[2]) % 2 == 0,
        _ => phase(cell, DIRECTIONS[0], 2) == 0,
    };
    let chessboard = packing.target().map(|cell| if is_black(cell) { 1 } else { -1 }).collect();
    let shadings = (2..=LONGEST_PERIOD).flat_map(move |period| {
        let stripes = iproduct!(directions, 0..period).map(move |(&direction, offset)| {
            packing.target().map(|cell| i64::from(phase(cell, direction, period) == offset)).collect()
        });
        let offsets = 0..if period <= WIDEST_DOTS { period } else { 0 };
        let layers = if is_flat { 0..1 } else { offsets.clone() };
        let dots = iproduct!(offsets.clone(), offsets, layers).map(move |(x, y, z)| {
            packing
                .target()
                .map(|cell| i64::from(cell.map(|at| at.rem_euclid(period)) == [x, y, z]))
                .collect()
        });
        stripes.chain(dots)
    });
    std::iter::once(chessboard).chain(shadings)
}
