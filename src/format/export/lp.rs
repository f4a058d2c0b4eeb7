//! The CPLEX LP format, in the part that HiGHS, CBC and GLPK read alike.

use super::Comments;
use super::constraints::{Relation, constraints, variables};
use crate::model::{Program, Sense};
use std::io::{self, Write};
use std::iter::empty;

/// Keeps lines below the 255 characters that the strictest readers take.
const TERMS_PER_LINE: usize = 7;

/// Variable `i` is called `xi`. All are in the objective, so that readers number them as we do.
pub(crate) fn write_lp(program: &Program, out: &mut impl Write) -> io::Result<()> {
    write_annotated_lp(program, empty(), empty(), out)
}

/// Puts a comment above each row, and above each variable's bounds. They cannot stand together at the top: CBC
/// spends a stack frame on each comment line in a run.
pub(crate) fn write_annotated_lp(
    program: &Program,
    row_comments: impl Iterator<Item = String>,
    mut variable_comments: impl Iterator<Item = String>,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut row_comments = row_comments.enumerate().peekable();
    let sense = if program.sense == Sense::Maximise { "Maximize" } else { "Minimize" };
    write!(out, "{sense}\n value:")?;
    write_sum(variables(program).map(|(_, cost)| cost).enumerate(), out)?;
    writeln!(out, "\nSubject To")?;
    for constraint in constraints(program) {
        while let Some((_, comment)) = row_comments.next_if(|&(row, _)| row <= constraint.name.row()) {
            Comments::LP.write(&comment, out)?;
        }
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
        if let Some(comment) = variable_comments.next() {
            Comments::LP.write(&comment, out)?;
        }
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
