//! Gomory's mixed-integer cuts, from the rows of the simplex tableau.

use super::cut::Cut;
use super::rounding::{Part, Rounder};
use crate::solve::ilp::certificate::{common_denominator, nearest};
use crate::solve::ilp::lp::Simplex;
use itertools::Itertools;

/// A value nearer than this to an integer gives a cut that is mostly rounding error.
const LEAST_FRACTION: f64 = 0.01;
/// The denominator of multipliers that have no small one.
const FINE_DIVISOR: i64 = 1 << 30;

/// Tries the most promising rows, until `work` is used up.
pub fn separate(rounder: &mut Rounder, lp: &mut Simplex, point: &[f64], work: usize) -> Vec<Cut> {
    let distance = |value: f64| (value - value.round()).abs();
    let merit = |&(variable, value): &(usize, f64)| distance(value) / lp.weight(variable);
    let basics = lp.basics().filter(|basic| distance(basic.1) > LEAST_FRACTION);
    let basics = basics.sorted_by(|a, b| merit(b).total_cmp(&merit(a))).collect_vec();
    let (mut cuts, last_work) = (Vec::new(), rounder.work + work);
    let (rows, domains) = (&rounder.formulation.rows, rounder.domains);
    for (variable, _) in basics {
        let multipliers = lp.multipliers_for(|other| f64::from(u8::from(other == variable)));
        let divisor =
            common_denominator(multipliers.iter().map(|entry| entry.1), 1 << 14).unwrap_or(FINE_DIVISOR);
        let parts = multipliers.iter().filter_map(|&(row, multiplier)| {
            let numerator = nearest(multiplier * divisor as f64);
            let share = |sign: i128| (sign * numerator).rem_euclid(divisor.into());
            let is_max = match (rows[row].min, rows[row].max) {
                (Some(min), Some(max)) if min == max => share(1) <= share(-1),
                (Some(min), Some(max)) => 2.0 * rows[row].sum_at(point) > (min + max) as f64,
                (_, max) => max.is_some(),
            };
            let sign = if is_max { 1 } else { -1 };
            (share(sign) != 0).then(|| Part { row, sign, share: share(sign) })
        });
        let is_upper = |at: usize| 2.0 * point[at] > domains[at].0 as f64 + domains[at].1 as f64;
        let cut = rounder.round(&parts.collect_vec(), divisor.into(), is_upper);
        cuts.extend(cut.and_then(|cut| rounder.scaled(cut, point)));
        rounder.work += rows.len() + 60 * multipliers.len();
        if rounder.work > last_work {
            break;
        }
    }
    cuts
}
