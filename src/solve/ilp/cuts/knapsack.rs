//! Cuts from single rows with unequal coefficients. Rounding gives an extended cover, or something stronger, if the
//! variables of the cover are measured from their upper ends.

use super::cut::{Cut, Reason};
use super::rounding::{Part, Rounder};
use crate::solve::ilp::formulation::{Formulation, is_finite};
use itertools::Itertools;

/// The variables between their ends whose coefficients are tried as divisors, and whose ends are changed.
const MOST_TRIED: usize = 10;

/// A term, with the variable measured from one of its ends.
#[derive(Clone, Copy)]
struct Term {
    variable: usize,
    is_upper: bool,
    coefficient: f64,
    value: f64,
    range: f64,
}

/// One side of a row, in floating point. The terms between their ends come first.
#[derive(Clone)]
struct Knapsack {
    terms: Vec<Term>,
    inner: usize,
    side: f64,
}

impl Knapsack {
    fn flip(&mut self, index: usize) {
        let term = &mut self.terms[index];
        self.side -= term.coefficient * term.range;
        (term.is_upper, term.coefficient, term.value) =
            (!term.is_upper, -term.coefficient, term.range - term.value);
    }

    /// How far the point is from the cut that rounding over this divisor gives.
    fn efficacy(&self, divisor: f64, work: &mut usize) -> f64 {
        let floor = |value: f64| {
            let whole = (value + 1e-9) as i64 as f64;
            whole - f64::from(u8::from(whole > value + 1e-9))
        };
        let side = self.side / divisor;
        let remainder = side - floor(side);
        let rounded = |term: &Term| {
            let scaled = term.coefficient / divisor;
            floor(scaled) + (scaled - floor(scaled) - remainder).max(0.0) / (1.0 - remainder)
        };
        let excess =
            self.terms[..self.inner].iter().map(|term| rounded(term) * term.value).sum::<f64>() - floor(side);
        *work += 20 + 8 * self.inner;
        if remainder < 1e-6 || excess < 1e-4 {
            return 0.0;
        }
        *work += 6 * self.terms.len();
        excess / self.terms.iter().map(|term| rounded(term) * rounded(term)).sum::<f64>().sqrt()
    }

    /// The best efficacy, and the coefficient and the multiple of the row that give it.
    fn best_divisor(&self, work: &mut usize) -> (f64, f64, f64) {
        let sizes = self.terms[..self.inner].iter().take(MOST_TRIED).map(|term| term.coefficient.abs());
        let in_cover = self.terms.iter().map(|term| -term.coefficient).fold(1.0, f64::max);
        let largest = self.terms.iter().map(|term| term.coefficient.abs()).fold(1.0, f64::max);
        let mut best = (0.0, 1.0, 1.0);
        let mut attempt = |size: f64, multiple: f64, best: &mut (f64, f64, f64)| {
            let efficacy = self.efficacy(size / multiple, work);
            if efficacy > best.0 + 1e-9 {
                *best = (efficacy, size, multiple);
            }
        };
        sizes.chain([in_cover, largest]).for_each(|size| attempt(size, 1.0, &mut best));
        if best.0 > 0.0 {
            [2.0, 3.0, 4.0, 8.0].into_iter().for_each(|multiple| attempt(best.1, multiple, &mut best));
        }
        best
    }
}

/// Each side of each row that has a coefficient other than 1 and -1.
fn sides(formulation: &Formulation) -> impl Iterator<Item = (usize, i128)> {
    let rows = formulation.rows.iter().enumerate();
    let rows = rows.filter(|(_, row)| row.is_stated() && row.terms.iter().any(|term| term.1.abs() > 1));
    rows.flat_map(|(index, row)| [1, -1].map(|sign| row.side(sign).map(|_| (index, sign)))).flatten()
}

pub fn separate(rounder: &mut Rounder, point: &[f64]) -> Vec<Cut> {
    sides(rounder.formulation).filter_map(|(row, sign)| best_cut(rounder, row, sign, point)).collect()
}

pub fn cardinality_cuts(rounder: &mut Rounder, point: &[f64]) -> Vec<Cut> {
    sides(rounder.formulation).filter_map(|(row, sign)| cardinality_cut(rounder, row, sign, point)).collect()
}

fn best_cut(rounder: &mut Rounder, row: usize, sign: i128, point: &[f64]) -> Option<Cut> {
    let mut knapsack = measure(rounder, row, sign, point)?;
    let work = &mut rounder.work;
    let mut best = (knapsack.best_divisor(work), knapsack.clone());
    // Covers are filled from the variable that is nearest to using all its room.
    let is_bounded = |&index: &usize| knapsack.terms[index].range < 1e15;
    let movable = (0..knapsack.inner.min(MOST_TRIED)).filter(is_bounded).collect_vec();
    for &index in &movable {
        if knapsack.terms[index].coefficient < 0.0 {
            knapsack.flip(index);
        }
    }
    let unused = |&index: &usize| 1.0 - knapsack.terms[index].value / knapsack.terms[index].range;
    for index in movable.iter().copied().sorted_by(|a, b| unused(a).total_cmp(&unused(b))) {
        knapsack.flip(index);
        let found = knapsack.best_divisor(work);
        if found.0 > best.0.0 {
            best = (found, knapsack.clone());
        }
    }
    let ((mut efficacy, size, multiple), mut knapsack) = best;
    if efficacy < 1e-4 {
        return None;
    }
    for &index in &movable {
        knapsack.flip(index);
        match knapsack.efficacy(size / multiple, work) {
            better if better > efficacy => efficacy = better,
            _ => knapsack.flip(index),
        }
    }
    let upper = knapsack.terms.iter().filter(|term| term.is_upper).map(|term| term.variable);
    let upper = upper.sorted_unstable().collect_vec();
    let part = Part { row, sign, share: multiple as i128 };
    let cut = rounder.round(&[part], size as i128, |variable| upper.binary_search(&variable).is_ok())?;
    rounder.scaled(cut, point)
}

/// No more 0-1 variables fit in a row than of its smallest ones. Where they are all worth about their size, no other
/// cut does as much.
fn cardinality_cut(rounder: &mut Rounder, index: usize, sign: i128, point: &[f64]) -> Option<Cut> {
    let (row, domains) = (&rounder.formulation.rows[index], rounder.domains);
    let (least, most) = row.activity(domains);
    let mut room = sign * (row.side(sign)? - if sign > 0 { least } else { most }?);
    let binaries = row.terms.iter().filter(|term| domains[term.0 as usize] == (0, 1));
    let sorted = binaries.sorted_by_key(|term| term.1.abs()).collect_vec();
    let fitting = sorted.iter().position(|term| {
        room -= i128::from(term.1.abs());
        room < 0
    })?;
    let is_plain = |coefficient: i64| sign * i128::from(coefficient) > 0;
    let taken = sorted
        .iter()
        .map(|&&(at, by)| if is_plain(by) { point[at as usize] } else { 1.0 - point[at as usize] });
    rounder.work += 30 * sorted.len();
    (taken.sum::<f64>() > fitting as f64 + 0.01).then_some(())?;
    let literals = sorted.iter().map(|&&(at, by)| (at, if is_plain(by) { 1 } else { -1 }));
    let terms = literals.sorted_unstable().collect_vec();
    let max = fitting as i128 - terms.iter().filter(|term| term.1 < 0).count() as i128;
    Some(Cut {
        terms,
        max,
        reason: Reason::Division { divisor: sorted[fitting].1.abs().into(), row: (row.id, sign) },
    })
}

/// Measures each variable from its nearer end. There is nothing to cut off if all are at one.
fn measure(rounder: &mut Rounder, row: usize, sign: i128, point: &[f64]) -> Option<Knapsack> {
    let row = &rounder.formulation.rows[row];
    rounder.work += 20 * row.terms.len();
    let (mut side, mut terms) = ((sign * row.side(sign)?) as f64, Vec::with_capacity(row.terms.len()));
    for &(variable, coefficient) in &row.terms {
        let (variable, coefficient) = (variable as usize, sign as f64 * coefficient as f64);
        let (min, max) = rounder.domains[variable];
        let is_upper = max as f64 - point[variable] < point[variable] - min as f64;
        let (end, direction) = if is_upper { (max, -1.0) } else { (min, 1.0) };
        side -= coefficient * Some(end).filter(|&end| is_finite(end))? as f64;
        let (value, range) = (direction * (point[variable] - end as f64), max as f64 - min as f64);
        let term = Term { variable, is_upper, coefficient: direction * coefficient, value, range };
        terms.extend((min < max).then_some(term));
    }
    let inner = itertools::partition(&mut terms, |term| term.value > 1e-6);
    terms[..inner]
        .sort_by(|a, b| (b.value * b.coefficient.abs()).total_cmp(&(a.value * a.coefficient.abs())));
    (inner > 0).then_some(Knapsack { terms, inner, side })
}
