//! The OPB format of the pseudo-Boolean competitions, for programs whose variables are all 0 or 1.

use super::Comments;
use super::constraints::{Relation, constraints, variables};
use crate::model::{Program, Sense};
use std::io::{self, Write};

/// The line that must come first, before any other comment.
pub(crate) fn write_opb_size(program: &Program, out: &mut impl Write) -> io::Result<()> {
    let equal = constraints(program).filter(|constraint| constraint.relation == Relation::Equal).count();
    let (variables, constraints) = (variables(program).count(), constraints(program).count());
    let bits = integer_bits(program);
    writeln!(out, "* #variable= {variables} #constraint= {constraints} #equal= {equal} intsize= {bits}")
}

/// The bits of the largest sum of absolute values, over the objective and each constraint with its right side.
fn integer_bits(program: &Program) -> u32 {
    let size = |number: i64| u128::from(number.unsigned_abs());
    let sums = constraints(program).map(|constraint| {
        constraint.terms.iter().map(|term| size(term.1)).sum::<u128>() + size(constraint.side)
    });
    let objective = variables(program).map(|(_, cost)| size(cost)).sum();
    sums.fold(objective, u128::max).max(1).ilog2() + 1
}

/// The format counts from 1, so variable 0 is called `x1`. It has only `min:`, `>=` and `=`.
pub(crate) fn write_opb(program: &Program, out: &mut impl Write) -> io::Result<()> {
    debug_assert!(program.domains.iter().all(|&domain| domain == (0, 1)));
    let sign = if program.sense == Sense::Maximise { -1 } else { 1 };
    if sign < 0 {
        Comments::OPB
            .write("OPB minimises, so the objective is negated: the maximum is minus the result.", out)?;
    }
    write!(out, "min: ")?;
    write_sum(variables(program).map(|(_, cost)| cost).enumerate(), sign, out)?;
    writeln!(out, ";")?;
    for constraint in constraints(program) {
        let (sign, relation) = match constraint.relation {
            Relation::AtLeast => (1, ">="),
            Relation::AtMost => (-1, ">="),
            Relation::Equal => (1, "="),
        };
        write_sum(constraint.terms.iter().copied(), sign, out)?;
        writeln!(out, "{relation} {} ;", sign * constraint.side)?;
    }
    Ok(())
}

fn write_sum(
    mut terms: impl Iterator<Item = (usize, i64)>,
    sign: i64,
    out: &mut impl Write,
) -> io::Result<()> {
    terms.try_for_each(|(variable, coefficient)| write!(out, "{:+} x{} ", sign * coefficient, variable + 1))
}
