//! Solutions and rays of an integer program.

use super::flaw::{Flaw, require};
use crate::model::{Decimal, Program, Row, is_finite};
use rustc_hash::FxHashMap;

/// Accepts values that keep every domain and row, and returns their objective.
pub fn value(program: &Program, values: &[i64]) -> Result<i128, Flaw> {
    let (given, wanted) = (values.len(), program.domains.len());
    require!(given == wanted, "the number of values is {given}, but that of variables is {wanted}");
    for (variable, (&value, &(min, max))) in values.iter().zip(&program.domains).enumerate() {
        let name = || program.name(variable);
        require!(value >= min, "`{}` is {value}, below its lower bound of {min}", name());
        require!(value <= max, "`{}` is {value}, above its upper bound of {max}", name());
    }
    for (index, row) in program.rows.iter().enumerate() {
        let (sum, name) = (row_sum(row, values)?, || program.row_name(index));
        let shown = |number: i128| Decimal::new(number, program.row_decimals(index));
        if let Some(min) = row.min.map(i128::from) {
            require!(
                sum >= min,
                "row `{}` adds up to {}, below its minimum of {}",
                name(),
                shown(sum),
                shown(min)
            );
        }
        if let Some(max) = row.max.map(i128::from) {
            require!(
                sum <= max,
                "row `{}` adds up to {}, above its maximum of {}",
                name(),
                shown(sum),
                shown(max)
            );
        }
    }
    weighted_sum(program.constant, program.objective.iter().copied().enumerate(), values)
}

/// Accepts a step that can be added to any solution, as often as one likes, and makes it better each time.
pub fn ray(program: &Program, steps: &[i64]) -> Result<(), Flaw> {
    require!(steps.len() == program.domains.len(), "the ray does not have one step for each variable");
    for (variable, (&step, &(min, max))) in steps.iter().zip(&program.domains).enumerate() {
        let is_free = step == 0 || !is_finite(if step > 0 { max } else { min });
        require!(is_free, "the ray runs into a bound of `{}`", program.name(variable));
    }
    for (index, row) in program.rows.iter().enumerate() {
        let sum = row_sum(row, steps)?;
        let is_free = sum == 0 || if sum > 0 { row.max } else { row.min }.is_none();
        require!(is_free, "the ray runs into row `{}`", program.row_name(index));
    }
    let gain = weighted_sum(0, program.objective.iter().copied().enumerate(), steps)?;
    require!(gain.signum() == program.sense.sign(), "the ray does not improve the value");
    Ok(())
}

/// The values of an answer, in the order of the variables. It must name each just once.
pub fn in_order(program: &Program, named: &[(String, i64)]) -> Result<Vec<i64>, Flaw> {
    let names = || (0..program.domains.len()).map(|variable| program.name(variable));
    if names().eq(named.iter().map(|(name, _)| name.as_str())) {
        return Ok(named.iter().map(|&(_, value)| value).collect());
    }
    let places: FxHashMap<_, usize> = names().zip(0..).collect();
    let mut values = vec![None; program.domains.len()];
    for (name, value) in named {
        let place =
            places.get(name.as_str()).ok_or_else(|| Flaw::new(format!("there is no variable `{name}`")))?;
        require!(values[*place].replace(*value).is_none(), "`{name}` is given twice");
    }
    let given =
        |(value, name): (Option<i64>, _)| value.ok_or_else(|| Flaw::new(format!("`{name}` has no value")));
    values.into_iter().zip(names()).map(given).collect()
}

fn row_sum(row: &Row, values: &[i64]) -> Result<i128, Flaw> {
    weighted_sum(0, row.terms.iter().copied(), values)
}

fn weighted_sum(
    start: i128,
    terms: impl Iterator<Item = (usize, i64)>,
    values: &[i64],
) -> Result<i128, Flaw> {
    terms
        .map(|(variable, coefficient)| i128::from(coefficient) * i128::from(values[variable]))
        .try_fold(start, i128::checked_add)
        .ok_or_else(|| Flaw::new("a sum is too large to check in 128 bits"))
}
