//! Rounds of cuts at the root, for as long as they lower its bound.

use super::warm_start::WarmStart;
use crate::solve::ilp::cuts::cliques::Cliques;
use crate::solve::ilp::cuts::cut::Cut;
use crate::solve::ilp::cuts::rounding::Rounder;
use crate::solve::ilp::cuts::{gomory, knapsack, selection, zero_half};
use crate::solve::ilp::formulation::{Constraint, Origin};
use crate::solve::ilp::record::{Host, Stop};
use crate::solve::ilp::search::{Search, Task};

/// The rounds end after so many in a row that each gain less than this share of all the gain, or of the gap.
const MOST_STALLS: u32 = 2;
const LEAST_SHARE_OF_GAIN: f64 = 0.02;
const LEAST_SHARE_OF_GAP: f64 = 0.01;
/// Rounds that have taken less than this work in all are so cheap that more stalls are borne.
const LITTLE_WORK: usize = 4_000_000;
const MOST_CHEAP_STALLS: u32 = 8;

impl Search {
    /// Says whether the relaxation still has a fraction.
    pub(super) fn add_cuts(&mut self, host: &mut dyn Host) -> Result<bool, Stop> {
        if !self.settings.cuts {
            return Ok(true);
        }
        let rounds = if self.task == Task::Improve { 4 } else { 100 };
        let stated = self.formulation.rows.iter().filter(|row| row.is_stated());
        let (rows, entries) =
            stated.fold((0, 0), |(rows, entries), row| (rows + 1, entries + row.terms.len()));
        let mut cliques = Cliques::new(&self.formulation, &self.domains.bounds);
        let (first_score, mut stalls) = (self.relaxed_score(), 0);
        let first_work = self.gather_work();
        for round in 0..rounds {
            let (before, fixed) = (self.relaxed_score(), self.domains.mark());
            let cuts = self.separate(&mut cliques, rows, entries);
            self.poll(host)?;
            if cuts.is_empty() {
                break;
            }
            let cuts =
                cuts.into_iter().map(|cut| cut.into_row(&self.formulation, Origin::Cut, &mut self.log));
            let cuts = cuts.collect();
            self.replace_cuts(|_, is_tight| is_tight || round % 2 == 0, cuts);
            if !self.relax_root(host)? {
                return Ok(false);
            }
            let (gain, total) = (before - self.relaxed_score(), first_score - self.relaxed_score());
            let gap = self.gap().unwrap_or(0.0);
            let least = (LEAST_SHARE_OF_GAIN * total)
                .min(4.0 * LEAST_SHARE_OF_GAP * gap.max(total))
                .max(LEAST_SHARE_OF_GAP * gap);
            let has_fixed_many = 20 * (self.domains.mark() - fixed) > self.places.len();
            stalls = if gain > least + 1e-4 * self.formulation.unit as f64 || has_fixed_many {
                0
            } else {
                stalls + 1
            };
            let is_cheap = self.gather_work() - first_work <= LITTLE_WORK;
            if stalls >= if is_cheap { MOST_CHEAP_STALLS } else { MOST_STALLS } {
                break;
            }
        }
        // Long cuts slow every node, so they stay only if they have closed a fair share of the gap.
        let gain = first_score - self.relaxed_score();
        let share = gain / (gain + self.gap().unwrap_or(4.0 * gain)).max(1e-9);
        let allowed = (entries as f64 * 6.0 * share) as usize + 200;
        let mut lengths: Vec<usize> = self.tight_cuts().map(|row| row.terms.len()).collect();
        lengths.sort_unstable();
        let mut total = 0;
        let too_long = lengths.into_iter().find(|length| {
            total += length;
            total > allowed
        });
        self.replace_cuts(
            |row, is_tight| is_tight && too_long.is_none_or(|long| row.terms.len() < long),
            Vec::new(),
        );
        self.relax_root(host)
    }

    /// How far the relaxation must fall to close the root.
    fn gap(&self) -> Option<f64> {
        self.needed().map(|needed| self.relaxed_score() - (self.formulation.offset + needed) as f64)
    }

    fn tight_cuts(&self) -> impl Iterator<Item = &Constraint> {
        let is_tight = |index: usize| self.lp.as_ref().is_some_and(|lp| lp.is_tight(index));
        self.formulation
            .rows
            .iter()
            .enumerate()
            .filter(move |&(at, row)| row.origin == Origin::Cut && is_tight(at))
            .map(|row| row.1)
    }

    /// The cuts for one round, for a formulation with so many rows and entries of its own.
    fn separate(&mut self, cliques: &mut Cliques, rows: usize, entries: usize) -> Vec<Cut> {
        let Some(lp) = &mut self.lp else { return Vec::new() };
        let (point, effort) = (lp.values(), 200_000 + 40 * entries);
        let mut rounder = Rounder::new(&self.formulation, &self.domains.bounds);
        let mut cuts = cliques.separate(&point, self.log.is_kept(), effort / 2);
        cuts.extend(knapsack::separate(&mut rounder, &point));
        cuts.extend(zero_half::separate(&mut rounder, &point, effort));
        cuts.extend(gomory::separate(&mut rounder, lp, &point, effort));
        let counting = knapsack::cardinality_cuts(&mut rounder, &point);
        self.work += rounder.work + std::mem::take(&mut cliques.work);
        let mut chosen = selection::select(
            cuts,
            &point,
            &self.formulation.scores,
            (50 + rows / 2, 1000 + entries / 2),
            &mut self.work,
        );
        // They are seldom the deepest, but no other does their job.
        chosen.extend(counting);
        chosen
    }

    /// Keeps the cuts that `stays` accepts, given whether they are tight, and adds others.
    fn replace_cuts(&mut self, stays: impl Fn(&Constraint, bool) -> bool, added: Vec<Constraint>) {
        let Some(lp) = &self.lp else { return };
        let (start, mut index) = (WarmStart::of(&self.formulation, lp), 0..);
        let before = self.formulation.rows.len();
        self.formulation.rows.retain(|row| {
            let is_tight = index.next().is_some_and(|index| lp.is_tight(index));
            row.origin != Origin::Cut || stays(row, is_tight)
        });
        if self.formulation.rows.len() < before || !added.is_empty() {
            self.formulation.rows.extend(added);
            self.load(&start);
        }
    }
}
