//! Solutions of an integer program.

use super::flaw::{Flaw, require};
use crate::model::Program;

/// Accepts values that keep every domain and row, and returns their objective.
pub fn value(program: &Program, values: &[i64]) -> Result<i128, Flaw> {
    let (given, wanted) = (values.len(), program.domains.len());
    require!(given == wanted, "the number of values is {given}, but that of variables is {wanted}");
    for (variable, (value, &(min, max))) in values.iter().zip(&program.domains).enumerate() {
        require!((min..=max).contains(value), "variable {variable} is {value}, outside {min}..={max}");
    }
    for (index, row) in program.rows.iter().enumerate() {
        let sum = weighted_sum(row.terms.iter().copied(), values)?;
        if let Some(min) = row.min {
            require!(sum >= min.into(), "row {index} adds up to {sum}, below its minimum of {min}");
        }
        if let Some(max) = row.max {
            require!(sum <= max.into(), "row {index} adds up to {sum}, above its maximum of {max}");
        }
    }
    weighted_sum(program.objective.iter().copied().enumerate(), values)
}

fn weighted_sum(terms: impl Iterator<Item = (usize, i64)>, values: &[i64]) -> Result<i128, Flaw> {
    terms
        .map(|(variable, coefficient)| i128::from(coefficient) * i128::from(values[variable]))
        .try_fold(0, i128::checked_add)
        .ok_or_else(|| Flaw::new("a sum is too large to check in 128 bits"))
}
