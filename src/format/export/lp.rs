//! The CPLEX LP format, in the part that HiGHS, CBC and GLPK read alike.

use super::constraints::{Relation, constraints, variables};
use crate::model::{Program, Sense};
use std::io::{self, Write};

/// Keeps lines below the 255 characters that the strictest readers take.
const TERMS_PER_LINE: usize = 7;

/// Variable `i` is called `xi`. All are in the objective, so that readers number them as we do.
pub(crate) fn write_lp(program: &Program, out: &mut impl Write) -> io::Result<()> {
    let sense = if program.sense == Sense::Maximise { "Maximize" } else { "Minimize" };
    write!(out, "{sense}\n value:")?;
    write_sum(variables(program).map(|(_, cost)| cost).enumerate(), out)?;
    writeln!(out, "\nSubject To")?;
    for constraint in constraints(program) {
        write!(out, " {}:", constraint.name)?;
        write_sum(constraint.terms.iter().copied(), out)?;
        let relation = match constraint.relation {
            Relation::AtLeast => ">=",
            Relation::AtMost => "<=",
            Relation::Equal => "=",
        };
        writeln!(out, " {relation} {}", constraint.side)?;
    }
    writeln!(out, "Bounds")?;
    for (variable, ((min, max), _)) in variables(program).enumerate() {
        writeln!(out, " {min} <= x{variable} <= {max}")?;
    }
    write!(out, "Generals")?;
    for variable in 0..variables(program).count() {
        write!(out, "{} x{variable}", if variable % TERMS_PER_LINE == 0 { "\n" } else { "" })?;
    }
    writeln!(out, "\nEnd")
}

fn write_sum(terms: impl Iterator<Item = (usize, i64)>, out: &mut impl Write) -> io::Result<()> {
    for (position, (variable, coefficient)) in terms.enumerate() {
        if position > 0 && position % TERMS_PER_LINE == 0 {
            write!(out, "\n  ")?;
        }
        let sign = if coefficient < 0 { '-' } else { '+' };
        match coefficient.unsigned_abs() {
            1 => write!(out, " {sign} x{variable}")?,
            size => write!(out, " {sign} {size} x{variable}")?,
        }
    }
    Ok(())
}
