//! A formulation in floating point: minimise `costs . x`, where each row and its slack add up to 0.

use crate::model::Rows;
use crate::solve::ilp::formulation::{Domain, Formulation, is_finite};
use crate::solve::random::mix;

/// An open end of a domain is put at least this far out, so that every basis can be made dual feasible.
const ARTIFICIAL_RANGE: f64 = 1e7;

pub struct Matrix {
    pub columns: Rows<(u32, f64)>,
    pub rows: Rows<(u32, f64)>,
    /// What each row was multiplied by: a power of two.
    pub scales: Vec<f64>,
    /// How far the sum of each unscaled row can move, with wide domains cut short.
    pub spans: Vec<f64>,
    /// The negated scores, in their unit.
    pub costs: Vec<f64>,
    /// The same, but with no ties.
    pub perturbed_costs: Vec<f64>,
    pub dual_tolerance: f64,
    /// A side that a row lacks is put beyond its reach.
    pub slack_bounds: Vec<(f64, f64)>,
    pub is_one_sided: Vec<bool>,
}

/// The bounds of a variable with this domain.
pub fn bounds((min, max): Domain) -> (f64, f64) {
    let beyond = |end: i64| ARTIFICIAL_RANGE.max(8.0 * end.unsigned_abs() as f64);
    match (is_finite(min), is_finite(max)) {
        (true, true) => (min as f64, max as f64),
        (true, false) => (min as f64, beyond(min)),
        (false, true) => (-beyond(max), max as f64),
        (false, false) => (-ARTIFICIAL_RANGE, ARTIFICIAL_RANGE),
    }
}

impl Matrix {
    pub fn new(formulation: &Formulation) -> Self {
        let domains = &formulation.domains;
        let (mut rows, mut scales, mut spans) = (Rows::default(), Vec::new(), Vec::new());
        let mut slack_bounds = Vec::new();
        for row in &formulation.rows {
            let (mut least, mut most, mut span, mut reach) = (u64::MAX, 1, 0.0, 1.0);
            for &(variable, coefficient) in &row.terms {
                let ((min, max), size) = (domains[variable as usize], coefficient.unsigned_abs());
                (least, most) = (least.min(size), most.max(size));
                span += size as f64 * (max as f64 - min as f64).min(1e15);
                reach += size as f64 * (min as f64).abs().max((max as f64).abs()).min(1e15);
            }
            // The largest entry becomes about 1, unless the smallest would then vanish among the tolerances.
            let scale = 1.0 / most.min(least.saturating_mul(1 << 16)).next_power_of_two() as f64;
            rows.push(
                row.terms.iter().map(|&(variable, coefficient)| (variable, coefficient as f64 * scale)),
            );
            let reach = 2.0 * (reach + row.max.or(row.min).map_or(0.0, |side| side.abs() as f64));
            let (min, max) =
                (row.min.map_or(-reach, |min| min as f64), row.max.map_or(reach, |max| max as f64));
            slack_bounds.push((-max * scale, -min * scale));
            scales.push(scale);
            spans.push(span);
        }
        let entries = rows.iter().zip(0..);
        let entries = entries.flat_map(|(row, index)| row.iter().map(move |e| (e.0 as usize, (index, e.1))));
        let costs: Vec<f64> =
            formulation.scores.iter().map(|&score| -score as f64 / formulation.unit as f64).collect();
        let perturbation = costs.iter().fold(2e-6f64, |most, cost| most.max(1e-12 * cost.abs()));
        let perturbed = costs.iter().zip(domains).zip(&formulation.ids).map(|((&cost, &(min, max)), &id)| {
            let share = 1.0 + (mix(u64::from(id) + 1) >> 44) as f64 / (1 << 20) as f64;
            let size = perturbation * share / (max as f64 - min as f64).max(1.0);
            if cost < 0.0 { cost - size } else { cost + size }
        });
        Self {
            columns: Rows::grouped(domains.len(), entries),
            perturbed_costs: perturbed.collect(),
            dual_tolerance: perturbation / 512.0,
            is_one_sided: formulation.rows.iter().map(|row| row.min.is_none() || row.max.is_none()).collect(),
            rows,
            scales,
            spans,
            costs,
            slack_bounds,
        }
    }

    /// The entries of a variable, which may be a slack.
    #[inline(always)]
    pub fn column(&self, variable: usize) -> impl Iterator<Item = (usize, f64)> {
        let slack = variable.checked_sub(self.columns.len());
        let entries = if slack.is_some() { &[] } else { &self.columns[variable] };
        entries.iter().map(|&(row, value)| (row as usize, value)).chain(slack.map(|row| (row, 1.0)))
    }

    #[inline(always)]
    pub fn dot(&self, variable: usize, by_row: &[f64]) -> f64 {
        self.columns[variable].iter().map(|&(row, value)| value * by_row[row as usize]).sum()
    }
}
