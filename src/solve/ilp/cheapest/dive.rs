//! Depth-first branch and bound at fixed duals: cheap nodes, whose lower bounds follow from their parents'.
//!
//! A node takes an option or, failing that, bans it. Options too dear for what is left of the gap are banned at
//! once, so that the rule of the fewest options sees the costs too.

use super::duals::Duals;
use super::relaxation::{Relaxation, SCALE};
use crate::solve::Random;
use crate::solve::cover::state::{Choice, Mark, State};
use std::sync::Arc;

/// The work of a node, besides its list entries.
const NODE_WORK: usize = 60;

/// Where [`Dive::advance`] came to rest.
pub enum DiveStop {
    /// The path is a solution of this cost, within the cutoff.
    Solution(i128),
    Paused,
    Exhausted,
}

#[derive(Clone, Copy, Default)]
struct Ledger {
    /// The lower bound, but for options of negative reduced cost that were passed over.
    lower_bound: i128,
    cost: i128,
    /// This many of the options with a positive reduced cost are gone.
    swept: usize,
}

pub struct Dive {
    state: State,
    /// For each option taken by choice: the node before it.
    frames: Vec<(Mark, Ledger, u32)>,
    ledger: Ledger,
    is_taken: Vec<bool>,
    /// Breaks ties between options. Without it, the first wins.
    random: Option<Random>,
    pub nodes: u64,
}

impl Dive {
    pub fn new(relaxation: &Relaxation, random: Option<Random>) -> Self {
        let state = State::new(Arc::clone(&relaxation.problem));
        let is_taken = vec![false; relaxation.problem.option_count()];
        Self { state, frames: Vec::new(), ledger: Ledger::default(), is_taken, random, nodes: 0 }
    }

    pub fn path(&self) -> &[u32] {
        self.state.path()
    }

    /// Starts on the solutions that have all of `fixed`, which are part of one.
    pub fn restart(&mut self, relaxation: &Relaxation, duals: &Duals, fixed: impl Iterator<Item = u32>) {
        self.undo(Mark::default(), 0);
        self.frames.clear();
        self.ledger = Ledger { lower_bound: duals.lower_bound, cost: 0, swept: 0 };
        fixed.for_each(|option| self.take(relaxation, duals, option));
    }

    fn undo(&mut self, mark: Mark, depth: usize) {
        self.state.path()[depth..].iter().for_each(|&option| self.is_taken[option as usize] = false);
        self.state.undo(mark);
    }

    /// What taking an option adds to the lower bound: its reduced cost, and the dual of each use beyond a need.
    fn surcharge(&self, relaxation: &Relaxation, duals: &Duals, option: u32) -> i128 {
        let mut surcharge = duals.reduced[option as usize].max(0);
        if relaxation.problem.has_multiplicities {
            let plain = relaxation.problem.entries(option).iter().filter(|entry| entry.colour.is_none());
            let beyond = plain.map(|entry| entry.item.index()).filter(|&item| self.state.need(item) == 0);
            surcharge += beyond.map(|item| duals.rows[item].max(0)).sum::<i128>();
        }
        surcharge
    }

    fn take(&mut self, relaxation: &Relaxation, duals: &Duals, option: u32) {
        self.ledger.lower_bound += self.surcharge(relaxation, duals, option);
        self.ledger.cost += i128::from(relaxation.costs[option as usize]);
        self.is_taken[option as usize] = true;
        self.state.take(option);
    }

    /// Goes on to the next solution whose scaled cost is at most `cutoff`, or until `work` is used up.
    ///
    /// After a solution, the cutoff must be below its cost.
    pub fn advance(
        &mut self,
        relaxation: &Relaxation,
        duals: &Duals,
        cutoff: i128,
        work: &mut usize,
    ) -> DiveStop {
        while *work > 0 {
            self.nodes += 1;
            *work =
                work.saturating_sub(NODE_WORK + duals.negative_reduced.len() + 2 * self.state.take_work());
            let option = match self.sweep(duals, cutoff) {
                Choice::Dead => None,
                Choice::Item { item, .. } => {
                    *work = work.saturating_sub(2 * relaxation.problem.columns[item].len());
                    self.most_promising(relaxation, duals, item)
                }
                Choice::Solved if self.ledger.cost * SCALE <= cutoff => {
                    return DiveStop::Solution(self.ledger.cost);
                }
                Choice::Solved => {
                    *work = work.saturating_sub(self.is_taken.len() / 64 + 4 * self.state.live_count());
                    let gainful =
                        self.state.live_options().filter(|&option| relaxation.costs[option as usize] < 0);
                    gainful.min_by_key(|&option| duals.reduced[option as usize])
                }
            };
            if let Some(option) = option {
                self.frames.push((self.state.mark(), self.ledger, option));
                self.take(relaxation, duals, option);
            } else {
                let Some((mark, ledger, option)) = self.frames.pop() else { return DiveStop::Exhausted };
                self.undo(mark, self.state.path().len() - 1);
                self.state.ban(option);
                self.ledger = ledger;
            }
        }
        DiveStop::Paused
    }

    /// Bans what the gap cannot pay for, and says what to do with the rest.
    fn sweep(&mut self, duals: &Duals, cutoff: i128) -> Choice {
        let is_lost = |option: &&u32| !self.state.is_live(**option) && !self.is_taken[**option as usize];
        let lost: i128 = duals
            .negative_reduced
            .iter()
            .filter(is_lost)
            .map(|&option| -duals.reduced[option as usize])
            .sum();
        let gap = cutoff - self.ledger.lower_bound - lost;
        if gap < 0 || self.state.choose() == Choice::Dead {
            return Choice::Dead;
        }
        let unswept = &duals.positive_reduced[self.ledger.swept..];
        for &option in unswept.iter().take_while(|&&option| duals.reduced[option as usize] > gap) {
            if self.state.is_live(option) {
                self.state.ban(option);
            }
            self.ledger.swept += 1;
        }
        self.state.choose()
    }

    fn most_promising(&mut self, relaxation: &Relaxation, duals: &Duals, item: usize) -> Option<u32> {
        let salt = self.random.as_mut().map_or(0, |random| random.word() | 1);
        self.state.live_options_of(item).min_by_key(|&option| {
            let surcharge = self.surcharge(relaxation, duals, option) + duals.reduced[option as usize].min(0);
            // Differences this small are the rounding of duals.
            let rough = (surcharge + (SCALE >> 11)) >> (SCALE.ilog2() - 10);
            (rough, option as usize >= relaxation.real_options, salt.wrapping_mul(u64::from(option) + 1))
        })
    }
}
