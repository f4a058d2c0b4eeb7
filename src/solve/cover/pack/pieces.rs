//! Which items are pieces, and how easily each finds a place. The awkward ones should be used while there is room.

use super::score::{UNIT, log, power};
use crate::solve::cover::problem::Problem;
use itertools::Itertools;
use std::cmp::Reverse;

/// The options of an item that are looked at, to see how many other items it meets.
const SAMPLE: usize = 512;
/// A piece that fits twice as often is worth so many doublings of the live options of one item.
const WEIGHT: i64 = 8;
/// And one that has a cell fewer, so many. Small pieces fill what nothing else can.
const WEIGHT_OF_SIZE: i64 = 32;

pub struct Pieces {
    /// For each item, its number as a piece.
    pub numbers: Vec<Option<u32>>,
    /// For each piece: its shares of the good moves, added over the nodes that had it left, and its even shares.
    shares: Vec<(f64, f64)>,
    /// The cells that it has fewer than the largest.
    shortfalls: Vec<i64>,
    eases: Vec<f64>,
    worths: Vec<i64>,
}

impl Pieces {
    /// The pieces are items of which no option has two, and each of which meets a good part of all the items.
    pub fn of(problem: &Problem) -> Self {
        let mut last_met_by = vec![usize::MAX; problem.item_count()];
        let reaches = problem.columns.iter().enumerate().map(|(item, column)| {
            let sample =
                column.iter().step_by(column.len() / SAMPLE + 1).flat_map(|&option| problem.entries(option));
            let met =
                sample.filter(|entry| std::mem::replace(&mut last_met_by[entry.item.index()], item) != item);
            (item, met.count())
        });
        let far = reaches.filter(|&(_, reach)| 3 * reach > problem.item_count().min(2 * SAMPLE));
        let (mut numbers, mut shortfalls) = (vec![None; problem.item_count()], Vec::new());
        let mut has_piece = vec![false; problem.option_count()];
        for (item, _) in far.sorted_by_key(|&(_, reach)| Reverse(reach)) {
            let column = &problem.columns[item];
            if column.iter().all(|&option| !has_piece[option as usize]) {
                column.iter().for_each(|&option| has_piece[option as usize] = true);
                numbers[item] = Some(shortfalls.len() as u32);
                let cells = problem.entries(column[0]).iter().filter(|entry| entry.colour.is_none());
                shortfalls.push(problem.longest_option as i64 - cells.count() as i64);
            }
        }
        let least = shortfalls.iter().copied().min().unwrap_or(0);
        shortfalls.iter_mut().for_each(|shortfall| *shortfall -= least);
        Self {
            numbers,
            shares: vec![(1.0, 1.0); shortfalls.len()],
            eases: vec![1.0; shortfalls.len()],
            worths: vec![0; shortfalls.len()],
            shortfalls,
        }
    }

    /// What it takes from a node's score to have used the piece.
    #[inline]
    pub fn worth(&self, piece: u32) -> i64 {
        self.worths[piece as usize]
    }

    /// Learns from the moves at one node: the piece of each, and how well it fits.
    pub fn observe(&mut self, fits: &[(u32, i64)], left: impl Iterator<Item = u32> + Clone) {
        let best = fits.iter().map(|&(_, fit)| fit).max().unwrap_or(0);
        let weight = |fit: i64| f64::from(power(fit - best));
        let total: f64 = fits.iter().map(|&(_, fit)| weight(fit)).sum();
        fits.iter().for_each(|&(piece, fit)| self.shares[piece as usize].0 += weight(fit) / total);
        // After Bradley and Terry: a share among easy pieces says more than one among awkward ones.
        let even = 1.0 / left.clone().map(|piece| self.eases[piece as usize]).sum::<f64>();
        left.for_each(|piece| self.shares[piece as usize].1 += even);
    }

    /// Lets what has been observed take effect.
    pub fn revalue(&mut self) {
        for (piece, &(share, even)) in self.shares.iter().enumerate() {
            self.eases[piece] = share / even;
            let ease = i64::from(log(self.eases[piece] as f32).max(-4 * UNIT));
            self.worths[piece] = WEIGHT * ease + WEIGHT_OF_SIZE * i64::from(UNIT) * self.shortfalls[piece];
        }
    }
}
