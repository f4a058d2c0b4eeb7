//! Chooses where to split a node: by pseudocosts, which strong branching makes reliable.

use super::bounding::fraction;
use super::tree::Decision;
use crate::model::limits::NUMBER;
use crate::model::proof::TreeStep;
use crate::solve::ilp::certificate::nearest;
use crate::solve::ilp::formulation::is_finite;
use crate::solve::ilp::lp::Ending;
use crate::solve::ilp::record::{Host, Stop};
use crate::solve::ilp::search::{Counts, Search, Task};
use itertools::Itertools;

/// A pseudocost is trusted after so many observations.
const RELIABILITY: u32 = 4;
/// Strong branching ends after so many trials in a row have not found a better variable.
const LOOKAHEAD: usize = 6;

/// The part to take first, and the distances of the lower and the upper part from the relaxation.
pub struct Split {
    pub first: Decision,
    pub distances: Option<[f64; 2]>,
}

fn merit([down, up]: [f64; 2]) -> f64 {
    down.max(1e-6) * up.max(1e-6)
}

impl Search {
    /// Gives no split if a trial has closed one of its parts, and so narrowed the node.
    pub(super) fn split_on_fraction(&mut self, host: &mut dyn Host) -> Result<Option<Split>, Stop> {
        let lp = self.lp.as_ref().expect("a fraction comes from the relaxation");
        let candidates =
            lp.basics().filter(|basic| !self.domains.is_fixed(basic.0)).filter_map(|(at, value)| {
                let fraction = fraction(value)?;
                let (min, max) = self.domains.bounds[at];
                let (least, most) = (min.max(-NUMBER), max.min(NUMBER) - 1);
                let point = (least <= most).then(|| (nearest(value - fraction) as i64).clamp(least, most))?;
                Some((merit(self.pseudocosts.losses(at, fraction)), at, point, fraction))
            });
        let candidates = candidates.sorted_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1))).collect_vec();
        self.work += 60 * candidates.len();

        let reliability = if self.task == Task::Improve { 1 } else { RELIABILITY };
        let (mut best, mut failures, mut is_prepared) = ((-1.0, 0), 0, false);
        for (index, &(mut own, variable, point, fraction)) in candidates.iter().enumerate() {
            let Counts { trial_work, node_work, first_relaxation_work, .. } = self.counts;
            let allowance = 5_000_000 + 2 * first_relaxation_work + node_work / 2;
            let has_trials = self.settings.strong_branching && trial_work < allowance;
            if has_trials && failures < LOOKAHEAD && self.pseudocosts.observations(variable) < reliability {
                if !std::mem::replace(&mut is_prepared, true) {
                    let lp = self.lp.as_mut().expect("it is there");
                    lp.restrict(&self.domains.bounds);
                    lp.prepare_trials();
                }
                let up = Decision { variable: variable as u32, point, is_upper: true };
                let Some(up_loss) = self.try_part(up, 1.0 - fraction) else { return Ok(None) };
                let Some(down_loss) = self.try_part(up.opposite(), fraction) else { return Ok(None) };
                own = merit([down_loss, up_loss]);
                failures = if own > best.0 { 0 } else { failures + 1 };
                self.poll(host)?;
            }
            if own > best.0 {
                best = (own, index);
            }
        }
        let &(_, variable, point, fraction) = candidates.get(best.1).ok_or(Stop::TooLarge)?;
        // To take a 0-1 variable settles much more than to leave it.
        let is_upper = self.domains.bounds[variable] == (0, 1) || fraction > 0.5;
        let first = Decision { variable: variable as u32, point, is_upper };
        Ok(Some(Split { first, distances: Some([fraction, 1.0 - fraction]) }))
    }

    /// The score that a part loses in a few iterations. If it is closed, the other part takes the node's place.
    fn try_part(&mut self, part: Decision, distance: f64) -> Option<f64> {
        let (variable, cutoff, before) = (part.variable as usize, self.cutoff(), self.relaxed_score());
        let whole = self.domains.bounds[variable];
        let domain = (whole.0.max(part.domain().0), whole.1.min(part.domain().1));
        let iterations = (2 * self.counts.node_iterations / (self.counts.nodes + 4)).clamp(20, 100);
        let lp = self.lp.as_mut().expect("it is there");
        let start = lp.work;
        lp.begin_trial(variable, domain);
        let ending = lp.solve(cutoff, iterations, 64 * self.settings.work_between_polls);
        self.counts.trial_work += 1000 + lp.work - start;
        let mut loss = before - self.relaxed_score();
        let mut refutation = None;
        if let Ending::CutOff | Ending::Infeasible(_) = ending {
            self.domains.bounds[variable] = domain;
            refutation = self.certify(ending).filter(|(certificate, cap)| {
                cap.unbounded.is_empty()
                    && certificate.slack(cap, self.needed()).is_some_and(|slack| slack < 0)
            });
            self.domains.bounds[variable] = whole;
            loss = self.record.goal.map_or(loss, |goal| loss.max(before - goal as f64));
        }
        self.lp.as_mut().expect("it is there").end_trial(variable);
        let loss = if loss.is_finite() { loss } else { 0.0 };
        self.pseudocosts.record(variable, part.is_upper, loss / distance);
        let Some((certificate, _)) = refutation else { return Some(loss) };
        self.log_split(part);
        self.log.push(|| TreeStep::Combine(certificate.weighting()));
        self.log.prune();
        if !self.tree.is_at_root() {
            self.tree.decisions.push(part.opposite());
        }
        self.domains.narrow(variable, part.opposite().domain());
        None
    }

    pub(super) fn log_split(&mut self, first: Decision) {
        let variable = self.formulation.ids[first.variable as usize];
        self.log.push(|| TreeStep::Split { variable, point: first.point, is_upper_first: first.is_upper });
    }

    /// A split that needs no relaxation. It halves a domain, or takes a finite part off an infinite one.
    pub(super) fn halve(&self, variable: usize) -> Result<Split, Stop> {
        let (min, max) = self.domains.bounds[variable];
        let step = |end: i64| (end.unsigned_abs() as i64).max(16);
        let (point, is_upper) = match (is_finite(min), is_finite(max)) {
            (true, true) => {
                let is_gainful = self.formulation.scores[variable] > 0 && self.task != Task::ListInOrder;
                (min + (max - min) / 2, is_gainful)
            }
            (true, false) if min < NUMBER => ((min + 3 * step(min)).min(NUMBER - 1), false),
            (false, true) if max > -NUMBER => ((max - 3 * step(max)).max(-NUMBER), true),
            (false, false) => (-1, true),
            _ => return Err(Stop::TooLarge),
        };
        Ok(Split { first: Decision { variable: variable as u32, point, is_upper }, distances: None })
    }
}
