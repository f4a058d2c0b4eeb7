//! Looks for a solution by passes of a beam search, most of which refill only a patch of the last packing.

mod beam;
mod level;
mod patch;
mod pieces;
mod score;

use super::problem::Problem;
use crate::solve::random::Random;
use beam::{Allowance, Beam, Progress};
use level::Level;
use patch::Patch;
use pieces::Pieces;
use std::sync::Arc;

/// The share of the options in the patch, by the times that 2 divides the number of the pass. Beyond these it is all.
const PATCHES: [f64; 5] = [0.1, 0.16, 0.25, 0.4, 0.63];
/// A pass may take this share of all the work before it, times its patch.
const GROWTH: f64 = 0.25;
/// A level is not interrupted, so it is kept to a fraction of a second.
const MOST_WORK_PER_LEVEL: u64 = 1 << 27;

pub struct Packer {
    problem: Arc<Problem>,
    /// The options that the current pass keeps, or those with which the last one was stuck.
    taken: Vec<u32>,
    pieces: Pieces,
    random: Random,
    memory: usize,
    /// The beam, and the number in the whole problem of each of its options.
    pass: Option<(Beam, Vec<u32>)>,
    passes: u64,
    /// In units of about a nanosecond.
    pub work: u64,
}

impl Packer {
    /// The bytes of the tables that do not grow, at most.
    pub fn fixed_bytes(problem: &Problem) -> usize {
        24 * problem.entry_count() + 24 * problem.option_count() + 128 * problem.item_count()
    }

    /// None if there is nothing to search. The problem must have no repeats. The beams may take `memory` bytes.
    pub fn new(problem: &Arc<Problem>, memory: usize) -> Option<Self> {
        let pieces = Pieces::of(problem);
        Level::new(problem).outlook(&pieces.numbers, 0)?.item?;
        let (problem, random) = (Arc::clone(problem), Random::new(0));
        Some(Self { problem, taken: Vec::new(), pieces, random, memory, pass: None, passes: 0, work: 0 })
    }

    /// Searches until the work has reached `until`, or there is a solution. That may be one that it has given before.
    pub fn run(&mut self, until: u64) -> Option<Vec<u32>> {
        while self.work < until {
            let Some((beam, options)) = &mut self.pass else {
                self.pass = Some(self.next_pass());
                continue;
            };
            let (progress, work) = beam.advance(&mut self.pieces);
            self.work += work;
            let (Progress::Solved(path) | Progress::Stuck(path)) = &progress else { continue };
            self.taken.extend(path.iter().map(|&option| options[option as usize]));
            self.pass = None;
            if matches!(progress, Progress::Solved(_)) {
                return Some(std::mem::take(&mut self.taken));
            }
        }
        None
    }

    fn next_pass(&mut self) -> (Beam, Vec<u32>) {
        let share = PATCHES.get(self.passes.trailing_zeros() as usize).copied().unwrap_or(1.0);
        let (whole, taken) = (&self.problem, self.taken.len());
        let count = (taken as f64 * share).ceil() as usize;
        patch::take_out(&mut self.taken, count, whole, &self.pieces.numbers, &mut self.random);
        let Patch { problem, items, options } = Patch::left_by(&self.taken, whole);
        self.passes += 1;
        self.pieces.revalue();

        let need: u64 = problem.bounds.iter().map(|&(min, _)| u64::from(min)).sum();
        let levels = (need * problem.option_count() as u64 / problem.entry_count() as u64).max(1);
        let work_per_level = ((self.work as f64 * GROWTH * share) as u64 / levels).min(MOST_WORK_PER_LEVEL);
        let allowed = Allowance { work_per_level, levels: levels as usize, memory: self.memory };
        let numbers = items.iter().map(|&item| self.pieces.numbers[item]).collect();
        let sizes = 12 * problem.entry_count() + 6 * whole.option_count() + 8 * whole.item_count();
        self.work += (sizes + 2000 * count + 1000 * taken) as u64;
        (Beam::new(problem, numbers, self.random.word(), allowed), options)
    }
}
