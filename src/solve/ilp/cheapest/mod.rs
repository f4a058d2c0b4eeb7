//! The cheapest solution of a cover, exactly. `docs/internals/engines.md` explains the methods.
//!
//! No one method suits every cover, so five take turns and share what they learn. Turns are measured in work,
//! never by the clock, so the solution found is the same on every run.

mod dive;
mod duals;
mod probe;
mod record;
mod relaxation;
mod repair;
#[cfg(test)]
mod tests;
mod tree;

use super::simplex;
use crate::model::Cover;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::{Finder, Finding, Group};
use crate::solve::{Engine, Settings};
use dive::{Dive, DiveStop};
use duals::{Ascent, Duals, for_probing};
use num_integer::gcd;
use probe::Probe;
use record::Record;
use relaxation::{Relaxation, SCALE};
use repair::Repair;
use std::sync::Arc;
use tree::Tree;

/// A repair that gains is followed by this many long turns, since more gains are then likely.
const LONG_REPAIRS: usize = 24;

/// The methods that take turns. Each of the first three is exact alone.
#[derive(Clone, Copy, Debug)]
pub struct Methods {
    tree: bool,
    dive: bool,
    probe: bool,
    repair: bool,
    find: bool,
}

impl Methods {
    pub const ALL: Self = Self { tree: true, dive: true, probe: true, repair: true, find: true };
}

/// A search that can be paused and resumed.
pub struct Cheapest {
    relaxation: Relaxation,
    /// The costs were divided by this, their common factor, so that bounds round up to its multiples.
    unit: i128,
    methods: Methods,
    settings: Settings,
    record: Record,
    duals: Duals,
    /// The mean of two even sharings of the costs, until the relaxation has given better duals.
    mean_duals: Option<Duals>,
    tree: Option<Tree>,
    ascent: Option<Ascent>,
    dive: Dive,
    probe: Option<Probe>,
    repair: Repair,
    cover: Cover,
    /// Looks for a first solution, or that there is none, once a round has passed without one.
    finder: Option<Finder>,
    finding_allowance: u64,
    /// The work that raising the lower bound, and probing, may still do. A long step leaves a debt.
    bounding_credit: isize,
    probing_credit: isize,
    /// The long turns that repairs have earned.
    long_repairs: usize,
}

impl Cheapest {
    pub fn new(cover: &Cover, costs: &[i64], methods: Methods, settings: &Settings) -> Self {
        let unit = costs.iter().fold(0, |unit, cost| gcd(unit, cost.abs())).max(1);
        let relaxation = Relaxation::new(cover, costs.iter().map(|cost| cost / unit).collect());
        let (duals, mean_duals) = Duals::by_sharing(&relaxation);
        let mut record = Record::new(&relaxation);
        record.raise(duals.lower_bound);
        let mut dive = Dive::new(&relaxation, None);
        dive.restart(&relaxation, &duals, std::iter::empty());
        let has_tree = methods.tree && relaxation.sides.len() <= simplex::MOST_ROWS;
        Self {
            unit: unit.into(),
            methods,
            settings: settings.clone(),
            record,
            tree: has_tree.then(|| Tree::new(&relaxation)),
            ascent: (!has_tree).then(|| Ascent::new(&relaxation, &duals)),
            dive,
            probe: None,
            repair: Repair::new(&relaxation),
            cover: cover.clone(),
            finder: None,
            finding_allowance: 0,
            bounding_credit: 0,
            probing_credit: 0,
            long_repairs: 0,
            duals,
            mean_duals: Some(mean_duals),
            relaxation,
        }
    }

    /// The cheapest solution so far, in order, and its cost.
    pub fn best(&self) -> Option<(Vec<u32>, i128)> {
        let mut options = self.record.best.clone()?;
        options.retain(|&option| (option as usize) < self.relaxation.real_options);
        options.sort_unstable();
        Some((options, self.record.cost * self.unit))
    }

    /// No solution costs less. There is no bound once it is known that there is no solution.
    pub fn bound(&self) -> Option<i128> {
        (self.record.best.is_some() || !self.is_settled()).then_some(self.record.bound * self.unit)
    }

    pub fn is_settled(&self) -> bool {
        self.record.is_settled()
    }

    /// The duals of the items, and their common denominator.
    pub fn duals(&self) -> (Vec<i128>, i128) {
        self.of_items(&self.duals)
    }

    /// Likewise those that best narrow a search for something cheaper than the best solution.
    pub fn probing_duals(&self) -> (Vec<i128>, i128) {
        self.of_items(for_probing(&self.duals, self.mean_duals.as_ref(), self.record.cutoff() / SCALE))
    }

    fn of_items(&self, duals: &Duals) -> (Vec<i128>, i128) {
        let items = &duals.rows[..self.relaxation.problem.item_count()];
        (items.iter().map(|dual| dual.saturating_mul(self.unit)).collect(), SCALE)
    }

    /// Takes note of a solution that was found elsewhere, and has been checked.
    pub fn offer(&mut self, options: &[u32]) {
        let problem = &self.relaxation.problem;
        let mut is_used = vec![false; problem.item_count()];
        options
            .iter()
            .flat_map(|&option| problem.entries(option))
            .for_each(|entry| is_used[entry.item.index()] = true);
        let fillers = self.relaxation.real_options as u32..problem.option_count() as u32;
        let fillers = fillers.filter(|&filler| !is_used[problem.entries(filler)[0].item.index()]);
        let solution: Vec<u32> = options.iter().copied().chain(fillers).collect();
        self.record.offer(&solution, self.relaxation.cost_of(options));
    }

    /// Works on the bound of the whole problem alone, for at most this many turns.
    pub fn raise_root_bound(&mut self, turns: usize) {
        for _ in 0..turns {
            let has_root_duals =
                self.ascent.is_none() && self.tree.as_ref().is_none_or(|tree| tree.has_left_root);
            if has_root_duals || self.must_stop() {
                return;
            }
            self.turn_of_bounding();
        }
    }

    /// Searches until the optimum is settled, a limit is reached or the turns, of a few milliseconds, are used up.
    pub fn run(&mut self, turns: usize) {
        for _ in 0..turns {
            for method in [
                Self::turn_of_dive,
                Self::turn_of_bounding,
                Self::turn_of_probe,
                Self::turn_of_repair,
                Self::turn_of_finding,
            ] {
                if self.must_stop() {
                    return;
                }
                method(self);
            }
        }
    }

    fn must_stop(&self) -> bool {
        self.is_settled() || self.settings.limit().is_some()
    }

    fn turn(&self) -> usize {
        self.settings.work_between_polls.max(1)
    }

    fn turn_of_dive(&mut self) {
        let mut work = if self.methods.dive { self.turn() } else { 0 };
        while work > 0 && !self.is_settled() {
            match self.dive.advance(&self.relaxation, &self.duals, self.record.cutoff(), &mut work) {
                DiveStop::Solution(cost) => self.record.offer(self.dive.path(), cost),
                DiveStop::Exhausted => self.record.settle(),
                DiveStop::Paused => {}
            }
        }
        self.settings.monitor.add_nodes(std::mem::take(&mut self.dive.nodes));
    }

    fn turn_of_bounding(&mut self) {
        self.bounding_credit = self.bounding_credit.min(0) + 3 * self.turn() as isize;
        while self.bounding_credit > 0 && !self.must_stop() {
            let (work, rows) = if let Some(tree) = &mut self.tree {
                (tree.step(&self.relaxation, &mut self.record), tree.root_duals.take())
            } else if let Some(ascent) = &mut self.ascent {
                (1 + 4 * self.relaxation.columns.values().len(), ascent.step(&self.relaxation))
            } else {
                return;
            };
            self.bounding_credit -= work as isize;
            if let Some(rows) = rows {
                self.ascent = None;
                return self.adopt(Duals::new(&self.relaxation, rows));
            }
        }
    }

    /// Takes new duals only if they are clearly better: evenly shared costs guide a search better than a vertex does.
    fn adopt(&mut self, duals: Duals) {
        self.record.raise(duals.lower_bound);
        if duals.lower_bound > self.duals.lower_bound + SCALE / 256 {
            self.dive.restart(&self.relaxation, &duals, std::iter::empty());
            self.repair.drop_patch();
            (self.duals, self.mean_duals, self.probe) = (duals, None, None);
        }
    }

    fn turn_of_probe(&mut self) {
        let work = self.turn();
        self.probing_credit = self.probing_credit.min(0) + work as isize;
        if !self.methods.probe || self.probing_credit <= 0 {
            return;
        }
        let Self { relaxation, duals, mean_duals, record, settings, .. } = self;
        let mut probe = self.probe.take().filter(|probe| probe.goal == record.bound).unwrap_or_else(|| {
            self.probing_credit -= 16 * relaxation.columns.values().len() as isize;
            Probe::new(
                relaxation,
                for_probing(duals, mean_duals.as_ref(), record.bound),
                record.bound,
                settings,
            )
        });
        if !probe.run(relaxation, record, work, settings) {
            self.probe = Some(probe);
        }
    }

    /// It has as much work as the others together.
    fn turn_of_finding(&mut self) {
        if self.record.best.is_some() || !self.methods.find {
            self.finder = None;
            return;
        }
        let finder = self.finder.get_or_insert_with(|| {
            // With threads, what a turn has found would depend on their number.
            let settings = Settings { threads: 1, engine: Engine::Auto, ..self.settings.clone() };
            Finder::new(Arc::new(Problem::new(&self.cover)), &Group::default(), false, &settings)
        });
        self.finding_allowance += 6 * self.settings.work_between_polls.max(1) as u64;
        match finder.next_within(self.finding_allowance) {
            Ok(Some(Finding::Solution(options))) => self.offer(&options),
            Ok(Some(Finding::Exhausted(_))) => self.record.settle(),
            Ok(None) | Err(_) => {}
        }
    }

    fn turn_of_repair(&mut self) {
        if self.methods.repair {
            let (work, before) = (self.turn() * if self.long_repairs > 0 { 8 } else { 1 }, self.record.cost);
            self.repair.run(&self.relaxation, &self.duals, &mut self.record, work);
            self.long_repairs =
                if self.record.cost < before { LONG_REPAIRS } else { self.long_repairs.saturating_sub(1) };
        }
    }
}
