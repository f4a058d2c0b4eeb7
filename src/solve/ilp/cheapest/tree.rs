//! Branch and bound with new duals at every node. The simplex method suggests them, and the lower bound that they give
//! is worked out in integers, so its rounding can cost time but never a solution.

use super::record::Record;
use super::relaxation::{Relaxation, SCALE};
use crate::solve::cover::state::{Choice, Mark, State};
use crate::solve::ilp::simplex::{Progress, Simplex};
use std::sync::Arc;

/// The lower bound is worked out after this many pivots, to drop a node before its relaxation is solved.
const PIVOTS_PER_ROUND: usize = 24;

pub struct Tree {
    simplex: Simplex,
    state: State,
    /// For each option taken by choice: the node before it.
    frames: Vec<(Mark, u32)>,
    /// The ends of each column's range at this node.
    ranges: Vec<(u8, u8)>,
    /// The rounds spent on this node.
    rounds: usize,
    /// The duals of the root, once it is solved, until they are collected.
    pub root_duals: Option<Vec<i128>>,
    pub has_left_root: bool,
}

impl Tree {
    pub fn new(relaxation: &Relaxation) -> Self {
        Self {
            simplex: Simplex::new(&relaxation.columns, &relaxation.costs, &relaxation.sides),
            state: State::new(Arc::clone(&relaxation.problem)),
            frames: Vec::new(),
            ranges: vec![(0, 1); relaxation.columns.len()],
            rounds: 0,
            root_duals: None,
            has_left_root: false,
        }
    }

    /// Works on the present node for one round, and returns the work done.
    pub fn step(&mut self, relaxation: &Relaxation, record: &mut Record) -> usize {
        let is_open = (self.rounds > 0 || self.enter(relaxation)) && self.round(relaxation, record);
        if !is_open {
            match self.frames.pop() {
                Some((mark, option)) => {
                    self.state.undo(mark);
                    self.state.ban(option);
                }
                None => record.settle(),
            }
            self.rounds = 0;
        }
        let entries_per_option = relaxation.columns.values().len() / self.ranges.len().max(1);
        let bound_work = 4 * self.ranges.len() + 2 * self.state.live_count() * entries_per_option;
        1 + bound_work + self.simplex.take_work() + 2 * self.state.take_work()
    }

    /// Takes the forced options and hands the node to the simplex method, unless it is a dead end.
    fn enter(&mut self, relaxation: &Relaxation) -> bool {
        // The root's duals must hold for the whole problem, so nothing is forced there.
        while self.has_left_root {
            match self.state.choose() {
                Choice::Dead => return false,
                Choice::Item { item, spare: 0 } => {
                    let Some(option) = self.state.live_options_of(item).next() else { return false };
                    self.state.take(option);
                }
                _ => break,
            }
        }
        let problem = &relaxation.problem;
        for option in 0..problem.option_count() as u32 {
            // Where a row caps an option anyway, a looser range leaves all of its worth in the duals.
            let is_capped =
                || problem.entries(option).iter().any(|entry| problem.bounds[entry.item.index()] == (1, 1));
            let most =
                if self.state.is_live(option) { 1 + u8::from(!self.has_left_root && is_capped()) } else { 0 };
            self.ranges[option as usize] = (0, most);
        }
        self.state.path().iter().for_each(|&option| self.ranges[option as usize] = (1, 1));
        self.simplex.restrict(self.ranges.iter().copied());
        true
    }

    /// Returns false if the node holds no improvement.
    fn round(&mut self, relaxation: &Relaxation, record: &mut Record) -> bool {
        self.rounds += 1;
        let progress = self.simplex.run(PIVOTS_PER_ROUND);
        if let Progress::Infeasible(ray) = &progress
            && self.lower_bound(relaxation.worth(ray), |column| -relaxation.charge(column, ray)) > 0
        {
            return false;
        }
        let duals = self.simplex.scaled_duals(SCALE);
        let mut reduced = Vec::new();
        let lower_bound = self.lower_bound(relaxation.worth(&duals), |column| {
            let cost = relaxation.reduced_cost(column, &duals);
            reduced.push((column as u32, cost));
            cost
        });
        if self.frames.is_empty() {
            record.raise(lower_bound);
        }
        let gap = record.cutoff() - lower_bound;
        let is_stalled = self.rounds > 100 + 4 * relaxation.sides.len();
        if gap >= 0 && matches!(progress, Progress::Unfinished) && !is_stalled {
            return true;
        }
        self.rounds = 0;
        if !std::mem::replace(&mut self.has_left_root, true) {
            self.root_duals = Some(duals);
            return gap >= 0;
        }
        if gap < 0 {
            return false;
        }
        for (column, cost) in reduced {
            if cost > gap
                && (column as usize) < relaxation.problem.option_count()
                && self.state.is_live(column)
            {
                self.state.ban(column);
            }
        }
        self.branch(relaxation, record)
    }

    /// The least that `base` and the columns' amounts can add up to at this node.
    fn lower_bound(&self, base: i128, mut amount: impl FnMut(usize) -> i128) -> i128 {
        let usable = self.ranges.iter().enumerate().filter(|(_, range)| range.1 > 0);
        base + usable
            .map(|(column, range)| if range.0 > 0 { amount(column) } else { amount(column).min(0) })
            .sum::<i128>()
    }

    /// Takes the option that the relaxation is most nearly sure of. If it is sure of all, tries them as a solution.
    fn branch(&mut self, relaxation: &Relaxation, record: &mut Record) -> bool {
        let share = |option: &u32| self.simplex.thousandths(*option as usize);
        let used: Vec<u32> = self.state.live_options().filter(|option| share(option) > 0).collect();
        let is_real = |option: &u32| (*option as usize) < relaxation.real_options;
        let split = used.iter().copied().filter(|option| share(option) < 1000);
        let split = split.max_by_key(|option| (is_real(option), share(option)));
        for whole in [&[][..], &used].into_iter().take(if split.is_some() { 1 } else { 2 }) {
            let (mark, before) = (self.state.mark(), record.cost);
            for &option in whole {
                if self.state.is_live(option) {
                    self.state.take(option);
                }
            }
            if self.state.needy_count() == 0 {
                record.offer(self.state.path(), relaxation.cost_of(self.state.path()));
            }
            self.state.undo(mark);
            if record.cost < before {
                // The node is looked at again, against the new cutoff.
                return true;
            }
        }
        let Some(option) = split.or(used.first().copied()).or_else(|| self.state.live_options().next())
        else {
            return false;
        };
        self.frames.push((self.state.mark(), option));
        self.state.take(option);
        true
    }
}
