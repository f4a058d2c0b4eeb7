//! Bounds and infeasibility, from one multiplier per row.
//!
//! For any multipliers y, `c.x = y.(Ax) + (c - yA).x`. The rows cap each term of the first product and the
//! domains each term of the second, so poor multipliers give a weak bound but never a false one.

use super::flaw::{Flaw, require};
use crate::model::{Multipliers, Program};

/// A value that no solution betters, in the program's own sense.
pub fn bound(program: &Program, multipliers: &Multipliers) -> Result<i128, Flaw> {
    let sign = program.sense.sign();
    // The objective is an integer, so its bound may be rounded down.
    product(sign, scaled_cap(program, multipliers, sign)?.div_euclid(multipliers.denominator))
}

/// Accepts multipliers by which any solution would make 0 negative.
pub fn infeasible(program: &Program, multipliers: &Multipliers) -> Result<(), Flaw> {
    require!(scaled_cap(program, multipliers, 0)? < 0, "the multipliers do not lead to a contradiction");
    Ok(())
}

/// The most that `weight * objective` can be, times the denominator.
fn scaled_cap(program: &Program, multipliers: &Multipliers, weight: i128) -> Result<i128, Flaw> {
    let &Multipliers { ref numerators, denominator } = multipliers;
    let (given, rows) = (numerators.len(), program.rows.len());
    require!(given == rows, "the number of multipliers is {given}, but that of rows is {rows}");
    require!(denominator > 0, "the denominator of the multipliers is {denominator}, but must be positive");

    let scaled = program.objective.iter().map(|&cost| product(weight * i128::from(cost), denominator));
    let mut reduced_costs = scaled.collect::<Result<Vec<_>, _>>()?;
    let mut cap = 0;
    for (index, (row, &multiplier)) in program.rows.iter().zip(numerators).enumerate() {
        let (side, name) = match multiplier {
            0 => continue,
            1.. => (row.max, "maximum"),
            _ => (row.min, "minimum"),
        };
        let Some(side) = side else {
            return Err(Flaw::new(format!("the multiplier of row {index} weighs a {name} that it lacks")));
        };
        cap = sum(cap, product(multiplier, side.into())?)?;
        for &(variable, coefficient) in &row.terms {
            let change = product(multiplier, -i128::from(coefficient))?;
            reduced_costs[variable] = sum(reduced_costs[variable], change)?;
        }
    }
    for (&cost, &(min, max)) in reduced_costs.iter().zip(&program.domains) {
        cap = sum(cap, product(cost, if cost > 0 { max } else { min }.into())?)?;
    }
    Ok(cap)
}

fn sum(a: i128, b: i128) -> Result<i128, Flaw> {
    a.checked_add(b).ok_or_else(too_large)
}

fn product(a: i128, b: i128) -> Result<i128, Flaw> {
    a.checked_mul(b).ok_or_else(too_large)
}

fn too_large() -> Flaw {
    Flaw::new("the bound is too large to check in 128 bits")
}
