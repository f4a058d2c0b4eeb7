//! Turns multipliers in floating point into a sum of rows in integers, from which every bound is taken.

use super::formulation::{Domain, Formulation, is_finite};
use crate::model::proof::Weighting;

/// `weight` times the sum of scores is at most `sides`, plus the sum of the `reduced` scores times the values.
#[derive(Clone)]
pub struct Certificate {
    pub weight: i128,
    /// By the numbers that the rows have in the proof.
    multipliers: Vec<(u32, i128)>,
    sides: i128,
    pub reduced: Vec<(u32, i128)>,
}

/// The most that the right side of a certificate can be.
pub struct Cap {
    /// Without the variables that follow.
    pub finite: i128,
    /// Those that can raise it without end.
    pub unbounded: Vec<usize>,
}

impl Certificate {
    /// Leaves out the multipliers that weigh a missing side. There is none if a number would overflow.
    pub fn new(
        formulation: &Formulation,
        weight: i128,
        multipliers: impl Iterator<Item = (usize, i128)>,
        work: &mut usize,
    ) -> Option<Self> {
        let scaled = formulation.scores.iter().map(|&score| product(weight, score.into()));
        let mut sums: Vec<i128> = scaled.collect::<Option<_>>()?;
        let mut own = Self { weight, multipliers: Vec::new(), sides: 0, reduced: Vec::new() };
        for (row, multiplier) in multipliers.filter(|&(_, multiplier)| multiplier != 0) {
            let row = &formulation.rows[row];
            let Some(side) = row.side(multiplier) else { continue };
            own.sides = own.sides.checked_add(product(multiplier, side)?)?;
            own.multipliers.push((row.id, multiplier));
            for &(variable, coefficient) in &row.terms {
                let sum = &mut sums[variable as usize];
                *sum = sum.checked_sub(product(multiplier, coefficient.into())?)?;
            }
            *work += 20 + 2 * row.terms.len();
        }
        *work += 10 * sums.len();
        own.reduced.reserve(sums.len());
        own.reduced.extend((0..).zip(sums).filter(|&(_, sum)| sum != 0));
        Some(own)
    }

    /// Rounds multipliers after scaling them by `scale`.
    pub fn rounded(
        formulation: &Formulation,
        weight: i128,
        (multipliers, scale): (&[(usize, f64)], f64),
        work: &mut usize,
    ) -> Option<Self> {
        let rounded = multipliers.iter().map(|&(row, value)| (row, nearest(value * scale)));
        Self::new(formulation, weight, rounded, work)
    }

    pub fn cap(&self, domains: &[Domain]) -> Option<Cap> {
        let mut cap = Cap { finite: self.sides, unbounded: Vec::new() };
        for &(variable, reduced) in &self.reduced {
            let (min, max) = domains[variable as usize];
            match if reduced > 0 { max } else { min } {
                0 => {}
                end if is_finite(end) => {
                    cap.finite = cap.finite.checked_add(product(reduced, end.into())?)?
                }
                _ => cap.unbounded.push(variable as usize),
            }
        }
        Some(cap)
    }

    /// How far the cap is above the sum that is `needed`, which only a certificate without weight can do without.
    pub fn slack(&self, cap: &Cap, needed: Option<i128>) -> Option<i128> {
        cap.finite.checked_sub(if self.weight == 0 { 0 } else { product(self.weight, needed?)? })
    }

    pub fn weighting(&self) -> Weighting {
        Weighting::new(self.weight, self.multipliers.iter().copied())
    }
}

/// It stays within what a proof can hold.
#[inline(always)]
pub fn product(a: i128, b: i128) -> Option<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b),
    }
}

/// The nearest integer, within what a proof can hold.
#[inline]
pub fn nearest(value: f64) -> i128 {
    // The short cast is one instruction.
    if value.abs() < 4e18 {
        ((value + 0.5f64.copysign(value)) as i64).into()
    } else {
        value.clamp(-1e36, 1e36) as i128
    }
}

/// A denominator of at most `most` that all the values seem to have, by continued fractions.
pub fn common_denominator(values: impl Iterator<Item = f64>, most: i64) -> Option<i64> {
    let mut common = 1;
    for value in values {
        let tolerance = (2e-11 * common as f64).max(1e-13 * (value * common as f64).abs());
        let fraction = (value * common as f64).abs().fract();
        let (mut rest, mut earlier, mut denominator) = (fraction, 0, 1i64);
        let error = |denominator: i64| {
            let scaled = fraction * denominator as f64;
            (scaled - nearest(scaled) as f64).abs()
        };
        while error(denominator) > tolerance * denominator as f64 {
            rest = 1.0 / rest;
            (earlier, denominator) =
                (denominator, (rest as i64).checked_mul(denominator)?.checked_add(earlier)?);
            rest = rest.fract();
            if denominator > most / common || denominator <= 0 {
                return None;
            }
        }
        common *= denominator;
    }
    Some(common)
}
