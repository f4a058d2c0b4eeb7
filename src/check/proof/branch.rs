//! Domains in which a supposed solution must lie, and what sums of rows make of them.
//!
//! For any multipliers y, `w c.x = y.(Ax) + (wc - yA).x`. The rows cap each term of the first product and the domains
//! each term of the second, so poor multipliers give a weak result but never a false one.

use crate::model::limits::NUMBER;
use crate::model::{Domain, Program, is_finite};
use num_integer::{Integer, gcd};

pub struct Row {
    pub terms: Vec<(usize, i64)>,
    pub min: Option<i128>,
    pub max: Option<i128>,
}

impl Row {
    /// The row by which a sum is above `bound`. Without one it says nothing.
    pub fn beyond(terms: Vec<(usize, i64)>, bound: Option<i128>) -> Self {
        let mut row = Self { terms, min: bound.map(|bound| bound + 1), max: None };
        row.round_min();
        row
    }

    /// A sum is a multiple of the common factor of its coefficients, and 0 if it has none. Says whether the minimum may
    /// still be reached.
    pub fn round_min(&mut self) -> bool {
        let unit = self.terms.iter().fold(0, |unit, term| if unit == 1 { 1 } else { gcd(unit, term.1) });
        self.min = self.min.map(|min| match i128::from(unit) {
            0 => min.max(0),
            unit => Integer::div_ceil(&min, &unit) * unit,
        });
        unit != 0 || self.min <= Some(0)
    }

    /// Moves the fixed variables into the sides, unless those would grow too large.
    pub fn drop_fixed(&mut self, domains: &[Domain]) {
        let is_fixed = |term: &(usize, i64)| domains[term.0].0 == domains[term.0].1;
        let add = |sum: i128, term: &(usize, i64)| {
            sum.checked_add(product(term.1.into(), domains[term.0].0.into())?)
        };
        let sum = self.terms.iter().filter(|term| is_fixed(term)).try_fold(0, add);
        let is_small = |number: &i128| number.unsigned_abs() < 1 << 124;
        if let Some(sum) = sum.filter(|sum| self.min.iter().chain(&self.max).chain([sum]).all(is_small)) {
            self.terms.retain(|term| !is_fixed(term));
            (self.min, self.max) = (self.min.map(|min| min - sum), self.max.map(|max| max - sum));
        }
    }
}

pub struct Branch {
    /// Those of the program, then one by which the score is better than the bound, and then any lemmas.
    pub rows: Vec<Row>,
    pub domains: Vec<Domain>,
    /// The domains to restore on the way back.
    pub trail: Vec<(usize, Domain)>,
    /// The variables of the last sum, each with its `wc - yA`.
    pub reduced: Vec<(usize, i128)>,
    /// All zero between two sums.
    sums: Vec<i128>,
}

impl Branch {
    /// Supposes a solution whose value is better than `bound`, which has less than 126 bits.
    pub fn new(program: &Program, bound: Option<i128>) -> Self {
        let sign = program.sense.sign();
        let side = |side: Option<i64>| side.map(i128::from);
        let rows = program.rows.iter().map(|row| Row {
            terms: row.terms.clone(),
            min: side(row.min),
            max: side(row.max),
        });
        let scores = program.objective.iter().map(|&cost| sign as i64 * cost).enumerate();
        let better = Row::beyond(
            scores.filter(|term| term.1 != 0).collect(),
            bound.map(|b| sign * (b - program.constant)),
        );
        let (domains, sums) = (program.domains.clone(), vec![0; program.domains.len()]);
        Self { rows: rows.chain([better]).collect(), domains, trail: Vec::new(), reduced: Vec::new(), sums }
    }

    /// Keeps the values that also lie in `domain`, and says whether any do.
    pub fn narrow(&mut self, variable: usize, domain: Domain) -> bool {
        let old = self.domains[variable];
        let new = (old.0.max(domain.0), old.1.min(domain.1));
        if new != old && new.0 <= new.1 {
            self.trail.push((variable, old));
            self.domains[variable] = new;
        }
        new.0 <= new.1
    }

    pub fn undo(&mut self, length: usize) {
        self.trail.drain(length..).rev().for_each(|(variable, domain)| self.domains[variable] = domain);
    }

    /// Adds up rows, and gives the *slack*: what their sides leave with each variable at the end that suits it. An
    /// infinite end counts as 0, and its variable is given too. Nothing follows from a side that is missing, from two
    /// infinite ends, or from numbers beyond 128 bits.
    pub fn slack(&mut self, multipliers: &[(usize, i128)]) -> Option<(i128, Option<usize>)> {
        self.reduced.clear();
        let sides = self.add_rows(multipliers);
        self.reduced.retain_mut(|(variable, reduced)| {
            *reduced = std::mem::take(&mut self.sums[*variable]);
            *reduced != 0
        });
        self.reduced.iter().try_fold((sides?, None), |(slack, open), &(variable, reduced)| {
            match if reduced > 0 { self.domains[variable].1 } else { self.domains[variable].0 } {
                end if is_finite(end) => Some((slack.checked_add(product(reduced, end.into())?)?, open)),
                _ => open.is_none().then_some((slack, Some(variable))),
            }
        })
    }

    fn add_rows(&mut self, multipliers: &[(usize, i128)]) -> Option<i128> {
        let mut sides = 0i128;
        for &(row, multiplier) in multipliers.iter().filter(|entry| entry.1 != 0) {
            let row = &self.rows[row];
            sides =
                sides.checked_add(product(multiplier, if multiplier > 0 { row.max } else { row.min }?)?)?;
            for &(variable, coefficient) in &row.terms {
                let sum = &mut self.sums[variable];
                if *sum == 0 {
                    self.reduced.push((variable, 0));
                }
                *sum = sum.checked_sub(product(multiplier, coefficient.into())?)?;
            }
        }
        Some(sides)
    }

    /// Drops every value that would use up more than the slack. Says whether a solution may be left.
    pub fn combine(&mut self, multipliers: &[(usize, i128)]) -> bool {
        let Some((slack, open)) = self.slack(multipliers) else { return true };
        if slack < 0 && open.is_none() {
            return false;
        }
        (0..self.reduced.len()).all(|index| {
            let (variable, reduced) = self.reduced[index];
            let (min, max) = self.domains[variable];
            let is_safe = match open {
                Some(open) => open != variable,
                None => {
                    is_finite(min)
                        && is_finite(max)
                        && product(reduced, (max - min).into())
                            .is_some_and(|swing| swing.unsigned_abs() <= slack.unsigned_abs())
                }
            };
            is_safe || reduced == i128::MIN || self.narrow(variable, within((min, max), reduced, slack))
        })
    }
}

/// Each step away from its best end takes a variable's reduced score off the slack. No bound goes beyond the limit on
/// numbers.
fn within((min, max): Domain, reduced: i128, slack: i128) -> Domain {
    let (sign, end) = if reduced > 0 { (-1, max) } else { (1, min) };
    let start = if is_finite(end) { sign * i128::from(end) } else { 0 };
    let steps = if (0..reduced.abs()).contains(&slack) { 0 } else { slack.div_euclid(reduced.abs()) };
    match start.saturating_add(steps).max((-NUMBER).into()) {
        reach if reach > NUMBER.into() => (min, max),
        reach if reduced > 0 => (-reach as i64, max),
        reach => (min, reach as i64),
    }
}

#[inline(always)]
fn product(a: i128, b: i128) -> Option<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        // The usual case is one machine instruction, and cannot overflow.
        (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b),
    }
}
