//! Mixed-integer rounding of a sum of rows, in integers. Every cut but a clique is made here.

use super::cut::{Cut, Reason};
use crate::solve::ilp::certificate::product;
use crate::solve::ilp::formulation::{Constraint, Domain, Formulation, common_factor, is_finite};

/// Larger coefficients are scaled down to this, for the sake of the simplex method.
const LARGEST_COEFFICIENT: i64 = 1 << 16;

/// One side of a row, and the share of it that is taken, over the divisor.
#[derive(Clone, Copy)]
pub struct Part {
    pub row: usize,
    /// 1 for its maximum, and -1 for its minimum.
    pub sign: i128,
    pub share: i128,
}

pub struct Rounder<'a> {
    pub formulation: &'a Formulation,
    pub domains: &'a [Domain],
    /// The coefficient of each variable in the sum, and then in the cut; and that in the split. Zero between calls.
    sums: Vec<[i128; 2]>,
    is_touched: Vec<bool>,
    touched: Vec<u32>,
    pub work: usize,
}

impl<'a> Rounder<'a> {
    pub fn new(formulation: &'a Formulation, domains: &'a [Domain]) -> Self {
        let (sums, is_touched) = (vec![[0; 2]; domains.len()], vec![false; domains.len()]);
        Self { formulation, domains, sums, is_touched, touched: Vec::new(), work: 2 * domains.len() }
    }

    /// Rounds a sum of rows over a divisor. Each variable is measured from its upper end if `is_upper` says so.
    pub fn round(&mut self, parts: &[Part], divisor: i128, is_upper: impl Fn(usize) -> bool) -> Option<Cut> {
        let cut = self.derive(parts, divisor, is_upper);
        for variable in self.touched.drain(..) {
            (self.sums[variable as usize], self.is_touched[variable as usize]) = ([0; 2], false);
        }
        cut
    }

    fn add(&mut self, row: &Constraint, [for_cut, for_split]: [i128; 2]) -> Option<()> {
        for &(variable, coefficient) in &row.terms {
            let sums = &mut self.sums[variable as usize];
            sums[0] = sums[0].checked_add(product(for_cut, coefficient.into())?)?;
            sums[1] += for_split * i128::from(coefficient);
            if !std::mem::replace(&mut self.is_touched[variable as usize], true) {
                self.touched.push(variable);
            }
        }
        self.work += 20 + 4 * row.terms.len();
        Some(())
    }

    fn derive(&mut self, parts: &[Part], divisor: i128, is_upper: impl Fn(usize) -> bool) -> Option<Cut> {
        let (rows, domains) = (&self.formulation.rows, self.domains);
        let mut side = 0i128;
        for part in parts {
            side = side.checked_add(product(part.sign * part.share, rows[part.row].side(part.sign)?)?)?;
            self.add(&rows[part.row], [part.sign * part.share, 0])?;
        }
        self.touched.sort_unstable();
        self.work += 50 * self.touched.len();
        // The direction in which a variable leaves its end, and that end.
        let origin = |variable: u32| match domains[variable as usize] {
            (min, max) if is_finite(max) && (!is_finite(min) || is_upper(variable as usize)) => {
                (-1, max.into())
            }
            (min, _) if is_finite(min) => (1, min.into()),
            _ => (0, 0),
        };
        for &variable in &self.touched {
            side = side.checked_sub(product(self.sums[variable as usize][0], origin(variable).1)?)?;
        }
        let (floor, remainder) = divide(side, divisor);
        let gap = (remainder > 0).then_some(divisor - remainder)?;
        let mut sides = [product(gap, floor)?, floor + 1];
        for &variable in &self.touched {
            let ((direction, end), sums) = (origin(variable), &mut self.sums[variable as usize]);
            let sign = if direction < 0 { -1 } else { 1 };
            let (quotient, rest) = divide(sign * sums[0], divisor);
            if direction == 0 && rest != 0 {
                return None;
            }
            *sums = [
                product(gap, quotient)? + (rest - remainder).max(0),
                quotient + i128::from(rest > remainder),
            ];
            for (sum, side) in sums.iter_mut().zip(&mut sides) {
                *sum *= sign;
                *side = side.checked_add(product(*sum, end)?)?;
            }
        }

        // The slack of a row is an integer too, and is rounded up where its share is above the remainder.
        let (mut base, mut slack) = (Vec::new(), Vec::new());
        for &Part { row, sign, share } in parts {
            let row = &rows[row];
            if share <= remainder || share >= divisor || row.min == row.max {
                base.push((row.id, sign * share));
                continue;
            }
            slack.push((row.id, sign * (divisor - share)));
            let factors = [sign * (remainder - share), -sign];
            self.add(row, factors)?;
            for (side, factor) in sides.iter_mut().zip(factors) {
                *side = side.checked_add(product(factor, row.side(sign)?)?)?;
            }
        }
        let (terms, max) = self.row(0, 1, sides[0])?;
        let split = self.row(1, -1, sides[1])?;
        Some(Cut { terms, max, reason: Reason::Rounding { split, base, slack, divisor, remainder } })
    }

    /// One of the sums times `sign`, and its side, without the fixed variables.
    fn row(&self, which: usize, sign: i128, mut side: i128) -> Option<(Vec<(u32, i64)>, i128)> {
        let (mut terms, mut total) = (Vec::with_capacity(self.touched.len()), 0u128);
        for &variable in &self.touched {
            match (self.sums[variable as usize][which], self.domains[variable as usize]) {
                (0, _) => {}
                (sum, (min, max)) if min == max => side = side.checked_sub(product(sum, min.into())?)?,
                (sum, _) => {
                    total = total.saturating_add(sum.unsigned_abs());
                    terms.push((variable, (sum as i64).wrapping_mul(sign as i64)));
                }
            }
        }
        (total < 1 << 62 && side.unsigned_abs() < 1 << 112).then_some((terms, sign * side))
    }

    /// Divides a cut by its common factor, or by enough to make it small. It loses little at `point`.
    pub fn scaled(&mut self, cut: Cut, point: &[f64]) -> Option<Cut> {
        let largest = cut.terms.iter().map(|term| term.1.abs()).max().unwrap_or(0);
        let factor = common_factor(cut.terms.iter().map(|term| term.1));
        let divisor =
            if largest / factor > LARGEST_COEFFICIENT { largest / LARGEST_COEFFICIENT + 1 } else { factor };
        if divisor == 1 {
            return Some(cut);
        }
        self.work += 30 * cut.terms.len();
        let (mut terms, mut side) = (Vec::new(), cut.max);
        for &(variable, coefficient) in &cut.terms {
            let ((min, max), value) = (self.domains[variable as usize], point[variable as usize]);
            let (down, rest) = (coefficient.div_euclid(divisor), coefficient.rem_euclid(divisor));
            // Each step of error costs the distance to one end. A little of that is worth a sparser cut.
            let loss = |error: i64, end: i64| error as f64 * ((end as f64 - value).abs() + 1.0 / 8.0);
            let is_up = rest > 0 && loss(divisor - rest, max) < loss(rest, min);
            let (rounded, end) = if is_up { (down + 1, max) } else { (down, min) };
            if rest > 0 && !is_finite(end) {
                return None;
            }
            side += i128::from(rounded * divisor - coefficient) * i128::from(end);
            terms.extend((rounded != 0).then_some((variable, rounded)));
        }
        let (divisor, cut) = (divisor.into(), Box::new(cut));
        Some(Cut { terms, max: side.div_euclid(divisor), reason: Reason::Scaling { divisor, cut } })
    }
}

/// The floor of the quotient, and the remainder.
#[inline(always)]
fn divide(number: i128, divisor: i128) -> (i128, i128) {
    match (i64::try_from(number), i64::try_from(divisor)) {
        (Ok(number), Ok(divisor)) => (number.div_euclid(divisor).into(), number.rem_euclid(divisor).into()),
        _ => (number.div_euclid(divisor), number.rem_euclid(divisor)),
    }
}
