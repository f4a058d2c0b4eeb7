//! Bounds a node. The relaxation suggests multipliers, and only their sum in integers closes or narrows anything.

use crate::model::proof::TreeStep;
use crate::solve::ilp::certificate::{Cap, Certificate, common_denominator, nearest};
use crate::solve::ilp::domains::narrowed;
use crate::solve::ilp::formulation::is_finite;
use crate::solve::ilp::lp::{Ending, Simplex};
use crate::solve::ilp::record::{EMPTY, Host, Stop};
use crate::solve::ilp::search::Search;

const INTEGRALITY: f64 = 1e-6;
/// Rounding the multipliers costs the bound at most this much of the score's unit.
const ROUNDING_LOSS: f64 = 1.0 / 128.0;

/// What the relaxation has made of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relaxed {
    Closed,
    Fractional,
    /// It gives no hint, or integers do not bear it out. An unbounded variable may be to blame.
    Unclear(Option<usize>),
}

/// What a value has beyond an integer, unless that is only noise.
#[inline]
pub fn fraction(value: f64) -> Option<f64> {
    let rest = value - nearest(value) as f64;
    (rest.abs() > INTEGRALITY).then_some(if rest < 0.0 { rest + 1.0 } else { rest })
}

impl Search {
    /// The score of the relaxation, in its unit, below which a node is surely closed.
    pub(in crate::solve::ilp) fn cutoff(&self) -> f64 {
        let needed = self.needed().map(|needed| (needed / self.formulation.unit) as f64);
        needed.map_or(f64::NEG_INFINITY, |needed| needed - 0.02 - 1e-10 * needed.abs())
    }

    /// The score of the last relaxation, as one of the whole program.
    pub(in crate::solve::ilp) fn relaxed_score(&self) -> f64 {
        let score = self.lp.as_ref().map_or(0.0, Simplex::score);
        self.formulation.offset as f64 + self.formulation.unit as f64 * score
    }

    /// Solves the relaxation within the present domains. It may stop at the cutoff if it `is_cut_off`.
    pub(in crate::solve::ilp) fn solve(
        &mut self,
        is_cut_off: bool,
        host: &mut dyn Host,
    ) -> Result<Ending, Stop> {
        let Some(lp) = &mut self.lp else { return Ok(Ending::Failed) };
        lp.restrict(&self.domains.bounds);
        let last = lp.iterations + 1000 + 30 * self.formulation.rows.len() as u64 + self.places.len() as u64;
        loop {
            let cutoff = if is_cut_off { self.cutoff() } else { f64::NEG_INFINITY };
            let lp = self.lp.as_mut().expect("it is there");
            match lp.solve(cutoff, u64::MAX, self.settings.work_between_polls) {
                Ending::Paused if lp.iterations > last => return Ok(Ending::Failed),
                Ending::Paused => self.poll(host)?,
                ending => return Ok(ending),
            }
        }
    }

    /// Propagates and relaxes in turn, until the node is closed or nothing more follows.
    pub(super) fn relax(&mut self, host: &mut dyn Host) -> Result<Relaxed, Stop> {
        let mut is_cut_off = true;
        loop {
            if !self.propagate() {
                return Ok(Relaxed::Closed);
            }
            let ending = match self.solve(is_cut_off, host) {
                // Any basis gives a bound, so the work so far is not lost.
                Err(stop @ (Stop::Limit(_) | Stop::Told)) if self.tree.is_at_root() => {
                    self.certify(Ending::Paused).into_iter().for_each(|found| self.apply(found));
                    return Err(stop);
                }
                ending => ending?,
            };
            let (mark, found) = (self.domains.mark(), self.certify(ending));
            let culprit = found.as_ref().and_then(|(_, cap)| cap.unbounded.first().copied());
            found.into_iter().for_each(|found| self.apply(found));
            if !self.propagate() {
                return Ok(Relaxed::Closed);
            }
            let lp = match (ending, &self.lp) {
                (Ending::Optimal, Some(lp)) => lp,
                (Ending::CutOff, _) => {
                    is_cut_off = false;
                    continue;
                }
                _ => return Ok(Relaxed::Unclear(culprit)),
            };
            let is_outside = |variable: usize| {
                let ((min, max), value) = (self.domains.bounds[variable], lp.value(variable));
                value < min as f64 - 1e-4 - 1e-9 * value.abs()
                    || value > max as f64 + 1e-4 + 1e-9 * value.abs()
            };
            if self.domains.narrowed_since(mark).any(is_outside) {
                continue;
            } else if lp.basics().any(|(at, value)| fraction(value).is_some() && !self.domains.is_fixed(at)) {
                return Ok(Relaxed::Fractional);
            }
            let values: Vec<i64> = lp.values().into_iter().map(|value| nearest(value) as i64).collect();
            // At an artificial bound, the next solution would be just one step further out.
            if culprit.is_some() && values.iter().any(|value| value.unsigned_abs() >= 1 << 23)
                || !self.offer(&values)
            {
                return Ok(Relaxed::Unclear(culprit));
            }
        }
    }

    /// The best sum of rows that the relaxation's last state gives, with its cap.
    pub(super) fn certify(&mut self, ending: Ending) -> Option<(Certificate, Cap)> {
        let (needed, cutoff) = (self.needed(), self.cutoff());
        let lp = self.lp.as_mut()?;
        let (formulation, bounds, work) = (&self.formulation, &self.domains.bounds, &mut self.work);
        let (is_ray, multipliers, tolerance) = match ending {
            Ending::Failed => return None,
            Ending::Infeasible(excess) => (true, lp.ray(), excess / 16.0),
            _ => (false, lp.duals(), ROUNDING_LOSS),
        };
        let is_expected_to_close = is_ray || lp.score() < cutoff;
        let spread = multipliers.iter().map(|&(row, _)| lp.span(row)).sum::<f64>();
        // The relaxation counts the score in its unit, so the multipliers are that much larger.
        let unit = if is_ray { 1.0 } else { formulation.unit as f64 };
        let scale = ((spread / (tolerance * unit)).clamp(1.0, 1e24) as u128).next_power_of_two() as i128;
        let mut attempt = |multipliers: &[(usize, f64)], scale: i128| {
            let (weight, multipliers) = (if is_ray { 0 } else { scale }, (multipliers, scale as f64 * unit));
            let certificate = Certificate::rounded(formulation, weight, multipliers, work)?;
            certificate.cap(bounds).map(|cap| (certificate, cap))
        };
        let is_enough = |found: &Option<(Certificate, Cap)>| {
            found.as_ref().is_some_and(|(certificate, cap)| {
                let closes = || certificate.slack(cap, needed).is_some_and(|slack| slack < 0);
                cap.unbounded.is_empty() && (!is_expected_to_close || closes())
            })
        };
        let first = attempt(&multipliers, scale);
        if is_enough(&first) {
            return first;
        }

        // An unbounded variable forgives no error. Either the multipliers are simple fractions, or a small shift
        // gives each such variable an error of the harmless sign.
        let score = |variable: usize| formulation.scores[variable] as f64 / unit;
        let exact = if is_ray { multipliers } else { lp.multipliers_for(score) };
        let simple = common_denominator(exact.iter().map(|entry| entry.1), 1 << 24);
        let second = simple.and_then(|denominator| attempt(&exact, denominator.into()));
        if is_enough(&second) {
            return second;
        }
        let openness =
            |at: usize| f64::from(i8::from(is_finite(bounds[at].0)) - i8::from(is_finite(bounds[at].1)));
        let mut shifted = vec![0.0; formulation.rows.len()];
        exact.iter().for_each(|&(row, value)| shifted[row] = value);
        lp.multipliers_for(openness).into_iter().for_each(|(row, value)| shifted[row] += 1e-9 * value);
        let third = attempt(&shifted.into_iter().enumerate().collect::<Vec<_>>(), scale.max(1 << 50));
        if is_enough(&third) { third } else { first }
    }

    /// Takes the cap of a certificate, and drops the values that would use up more than its slack.
    pub(super) fn apply(&mut self, (certificate, cap): (Certificate, Cap)) {
        let (old_cap, mark) = (self.cap, self.domains.mark());
        if certificate.weight > 0 && cap.unbounded.is_empty() {
            self.cap = self.cap.min(self.formulation.attainable(cap.finite.div_euclid(certificate.weight)));
        }
        match (certificate.slack(&cap, self.needed()), &cap.unbounded[..]) {
            (Some(..0), []) => self.cap = EMPTY,
            (Some(slack), open @ ([] | [_])) => {
                for &(variable, reduced) in &certificate.reduced {
                    let (variable, domain) = (variable as usize, self.domains.bounds[variable as usize]);
                    let is_safe = domain.0 == domain.1 || domain == (0, 1) && reduced.abs() <= slack;
                    if !is_safe
                        && open.iter().all(|&own| own == variable)
                        && !self.domains.narrow(variable, narrowed(domain, -reduced, slack))
                    {
                        self.cap = EMPTY;
                    }
                }
            }
            _ => {}
        }
        self.work += 6 * certificate.reduced.len();
        if self.cap < old_cap || self.domains.mark() > mark {
            self.log.push(|| TreeStep::Combine(certificate.weighting()));
        }
        if self.tree.is_at_root() {
            self.root_cap = self.root_cap.min(self.cap);
            if certificate.weight > 0 {
                self.root_certificate = Some(certificate);
            }
        }
    }

    /// Applies a certificate that was made for wider domains, or a lower goal.
    pub(super) fn reapply(&mut self, certificate: Option<Certificate>) {
        let cap = certificate.as_ref().and_then(|certificate| certificate.cap(&self.domains.bounds));
        certificate.zip(cap).into_iter().for_each(|found| self.apply(found));
    }

    /// Caps the score by multipliers for the rows of the program, before the search begins.
    pub fn start_from(&mut self, weight: i128, multipliers: &[(u32, i128)]) {
        let multipliers = multipliers.iter().map(|&(row, multiplier)| (row as usize, multiplier));
        let certificate = Certificate::new(&self.formulation, weight, multipliers, &mut self.work);
        self.reapply(certificate);
        self.record.cap = self.record.cap.min(self.root_cap);
    }
}
