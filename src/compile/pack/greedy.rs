//! Packs loosely without a search, where every cell may stay empty.

use super::volume::Volumes;
use crate::geometry::{Bounds, CellIndex, IDENTITY, Lattice, Shape, add, subtract};
use crate::model::{Answer, Budget, Cell, Grid, Motion, NEUTRAL, Packing, Piece, Placement, Site};
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::cmp::Reverse;

/// Cells that first fit may look at before it leaves the puzzle to the search.
const MOST_PROBES: usize = 100_000_000;
const PROBES_BETWEEN_POLLS: usize = 1 << 16;
const COPIES_BETWEEN_POLLS: usize = 1 << 12;

/// A solution or the lack of one, if that is plain without building the matrix. A limit ends the attempt.
pub fn at_a_glance(packing: &Packing, budget: &dyn Budget) -> Option<Option<Answer>> {
    if Volumes::new(packing).can_match() { greedy(packing, budget).map(Some) } else { Some(None) }
}

/// A solution with the fewest copies of each piece, if one is found at the first attempt.
fn greedy(packing: &Packing, budget: &dyn Budget) -> Option<Answer> {
    let is_free = |site: &Site| site.optional && site.colour == NEUTRAL && site.reserved_for.is_none();
    let is_loose = matches!(packing.grid, Grid::Square | Grid::Cube)
        && packing.is_plain()
        && packing.holes.is_none()
        && packing.target.iter().all(is_free)
        && packing.pieces.iter().all(|piece| piece.marks.is_empty());
    let sites = is_loose.then(|| CellIndex::new(packing.target.iter().map(|site| site.cell)))?;
    let pieces = packing.pieces.iter().filter(|piece| piece.min > 0);
    let pieces = pieces.sorted_by_key(|piece| Reverse(piece.cells.len())).collect_vec();
    in_boxes(&pieces, &sites, budget)
        .or_else(|| first_fit(packing, &pieces, &sites, budget))
        .map(Answer::Placements)
}

fn placement(piece: &Piece, motion: Motion) -> Placement {
    let cells = piece.cells.iter().map(|&cell| motion.apply(cell)).collect();
    Placement { motion: Some(motion), ..Placement::new(piece.name.clone(), cells) }
}

/// Cuts the target into equal boxes that hold any piece, and gives each copy its own.
fn in_boxes(pieces: &[&Piece], sites: &CellIndex, budget: &dyn Budget) -> Option<Vec<Placement>> {
    let bounds = pieces.iter().map(|piece| Bounds::of(piece.cells.iter().copied())).collect_vec();
    let size: Cell = from_fn(|axis| bounds.iter().map(|bounds| bounds.size()[axis]).max().unwrap_or(1));
    let along = |axis: usize| 0..sites.bounds().size()[axis] / size[axis];
    let mut corners = iproduct!(along(2), along(1), along(0))
        .map(|(z, y, x)| add(sites.bounds().low, [x * size[0], y * size[1], z * size[2]]));
    let mut placements = Vec::new();
    for (piece, bounds) in pieces.iter().zip(&bounds) {
        for _ in 0..piece.min {
            if (placements.len() + 1).is_multiple_of(COPIES_BETWEEN_POLLS) {
                budget.poll().ok()?;
            }
            let shift = subtract(corners.next()?, bounds.low);
            let placed = placement(piece, Motion { rotation: IDENTITY, shift });
            placements.push(placed.cells.iter().all(|&cell| sites.find(cell).is_some()).then_some(placed)?);
        }
    }
    Some(placements)
}

/// Sweeps the target once for each piece, and puts a copy wherever one fits.
fn first_fit(
    packing: &Packing,
    pieces: &[&Piece],
    sites: &CellIndex,
    budget: &dyn Budget,
) -> Option<Vec<Placement>> {
    let (lattice, mut next_poll) = (Lattice::of(packing.grid), PROBES_BETWEEN_POLLS);
    let sweep = packing.target().sorted_unstable().collect_vec();
    let (mut taken, mut placements, mut probes) = (vec![false; sweep.len()], Vec::new(), 0);
    for piece in pieces {
        let poses =
            lattice.poses(piece).into_iter().filter_map(|rotation| Shape::posed(piece, &rotation, lattice));
        let poses = poses.unique_by(|(shape, _)| shape.clone()).collect_vec();
        let mut candidates = iproduct!(&sweep, &poses);
        for _ in 0..piece.min {
            let (covered, motion) = loop {
                if probes >= next_poll {
                    next_poll += PROBES_BETWEEN_POLLS;
                    budget.poll().ok()?;
                }
                let (&anchor, (shape, motion)) = candidates.next().filter(|_| probes < MOST_PROBES)?;
                let shift = subtract(anchor, shape.cells[0].0);
                let free = shape.cells.iter().map(|&(cell, _)| {
                    probes += 1;
                    sites.find(add(cell, shift)).filter(|&site| !taken[site])
                });
                if let Some(covered) = free.collect::<Option<Vec<_>>>() {
                    break (covered, Motion { shift: add(motion.shift, shift), ..*motion });
                }
            };
            covered.into_iter().for_each(|site| taken[site] = true);
            placements.push(placement(piece, motion));
        }
    }
    Some(placements)
}
