//! Depth-first branch and bound at fixed duals: cheap nodes, whose lower bounds follow from their parents'.
//!
//! A node takes an option or, failing that, bans it. Options whose reduced cost exceeds the gap are banned at
//! once, so that the rule of the fewest options sees the costs too.

use super::duals::Duals;
use super::relaxation::{Relaxation, SCALE};
use crate::solve::Random;
use crate::solve::cover::state::{Choice, Mark, State};
use std::sync::Arc;

/// The work of a node, besides its list entries.
const NODE_WORK: usize = 60;

/// Where [`Dive::advance`] stopped.
pub enum DiveStop {
    /// The path is a solution of this cost, within the cutoff.
    Solution(i128),
    Paused,
    Exhausted,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    /// The lower bound, before adding what is lost by banning options of negative reduced cost.
    lower_bound: i128,
    cost: i128,
    /// So many of the options with a positive reduced cost have been ruled out.
    fixed: usize,
}

pub struct Dive {
    state: State,
    /// For each option taken by choice: the node before it.
    frames: Vec<(Mark, Totals, u32)>,
    totals: Totals,
    is_taken: Vec<bool>,
    /// Breaks ties between options. Without it, the first wins.
    random: Option<Random>,
    pub nodes: u64,
}

impl Dive {
    pub fn new(relaxation: &Relaxation, random: Option<Random>) -> Self {
        let state = State::new(Arc::clone(&relaxation.problem));
        let is_taken = vec![false; relaxation.problem.option_count()];
        Self { state, frames: Vec::new(), totals: Totals::default(), is_taken, random, nodes: 0 }
    }

    pub fn path(&self) -> &[u32] {
        self.state.path()
    }

    /// Starts on the solutions that have all of `fixed`, which are part of one.
    pub fn restart(&mut self, relaxation: &Relaxation, duals: &Duals, fixed: impl Iterator<Item = u32>) {
        self.undo(Mark::default(), 0);
        self.frames.clear();
        self.totals = Totals { lower_bound: duals.lower_bound, cost: 0, fixed: 0 };
        fixed.for_each(|option| self.take(relaxation, duals, option));
    }

    fn undo(&mut self, mark: Mark, depth: usize) {
        self.state.path()[depth..].iter().for_each(|&option| self.is_taken[option as usize] = false);
        self.state.undo(mark);
    }

    /// What taking an option adds to the lower bound: its reduced cost, and the dual of each use beyond a need.
    fn bound_increase(&self, relaxation: &Relaxation, duals: &Duals, option: u32) -> i128 {
        let mut increase = duals.reduced[option as usize].max(0);
        if relaxation.problem.has_multiplicities {
            let plain = relaxation.problem.entries(option).iter().filter(|entry| entry.colour.is_none());
            let beyond = plain.map(|entry| entry.item.index()).filter(|&item| self.state.need(item) == 0);
            increase += beyond.map(|item| duals.rows[item].max(0)).sum::<i128>();
        }
        increase
    }

    fn take(&mut self, relaxation: &Relaxation, duals: &Duals, option: u32) {
        self.totals.lower_bound += self.bound_increase(relaxation, duals, option);
        self.totals.cost += i128::from(relaxation.costs[option as usize]);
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
            let option = match self.fix_by_reduced_cost(duals, cutoff) {
                Choice::Dead => None,
                Choice::Item { item, .. } => {
                    *work = work.saturating_sub(2 * relaxation.problem.columns[item].len());
                    self.most_promising(relaxation, duals, item)
                }
                Choice::Solved if self.totals.cost * SCALE <= cutoff => {
                    return DiveStop::Solution(self.totals.cost);
                }
                Choice::Solved => {
                    *work = work.saturating_sub(self.is_taken.len() / 64 + 4 * self.state.live_count());
                    let gainful =
                        self.state.live_options().filter(|&option| relaxation.costs[option as usize] < 0);
                    gainful.min_by_key(|&option| duals.reduced[option as usize])
                }
            };
            if let Some(option) = option {
                self.frames.push((self.state.mark(), self.totals, option));
                self.take(relaxation, duals, option);
            } else {
                let Some((mark, totals, option)) = self.frames.pop() else { return DiveStop::Exhausted };
                self.undo(mark, self.state.path().len() - 1);
                self.state.ban(option);
                self.totals = totals;
            }
        }
        DiveStop::Paused
    }

    /// Bans the options whose reduced cost exceeds the gap, and says what to do with the rest.
    fn fix_by_reduced_cost(&mut self, duals: &Duals, cutoff: i128) -> Choice {
        let is_lost = |option: &&u32| !self.state.is_live(**option) && !self.is_taken[**option as usize];
        let lost: i128 = duals
            .negative_reduced
            .iter()
            .filter(is_lost)
            .map(|&option| -duals.reduced[option as usize])
            .sum();
        let gap = cutoff - self.totals.lower_bound - lost;
        if gap < 0 || self.state.choose() == Choice::Dead {
            return Choice::Dead;
        }
        let unfixed = &duals.positive_reduced[self.totals.fixed..];
        for &option in unfixed.iter().take_while(|&&option| duals.reduced[option as usize] > gap) {
            if self.state.is_live(option) {
                self.state.ban(option);
            }
            self.totals.fixed += 1;
        }
        self.state.choose()
    }

    fn most_promising(&mut self, relaxation: &Relaxation, duals: &Duals, item: usize) -> Option<u32> {
        let salt = self.random.as_mut().map_or(0, |random| random.word() | 1);
        self.state.live_options_of(item).min_by_key(|&option| {
            let cost = self.bound_increase(relaxation, duals, option) + duals.reduced[option as usize].min(0);
            // Differences this small are the rounding of duals.
            let rough = (cost + (SCALE >> 11)) >> (SCALE.ilog2() - 10);
            (rough, option as usize >= relaxation.real_options, salt.wrapping_mul(u64::from(option) + 1))
        })
    }
}
