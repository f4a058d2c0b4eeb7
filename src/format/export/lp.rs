//! The CPLEX LP format, in the part that HiGHS, CBC and GLPK read alike.

use super::Comments;
use super::constraints::{Relation, constraints, variables};
use crate::model::{Decimal, Program, Sense, is_finite};
use std::io::{self, Write};
use std::iter::empty;

/// Keeps lines below the 255 characters that the strictest readers take.
const TERMS_PER_LINE: usize = 7;

/// All the variables are in the objective, so that readers number them as we do.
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
    write_sum(variables(program).map(|(_, cost)| cost).enumerate(), (program, program.decimals), out)?;
    if program.constant != 0 {
        let sign = if program.constant < 0 { '-' } else { '+' };
        write!(out, " {sign} {}", Decimal::new(program.constant.abs(), program.decimals))?;
    }
    writeln!(out, "\nSubject To")?;
    for constraint in constraints(program) {
        while let Some((_, comment)) = row_comments.next_if(|&(row, _)| row <= constraint.name.row()) {
            Comments::LP.write(&comment, out)?;
        }
        let decimals = program.row_decimals(constraint.name.row());
        write!(out, " {}:", constraint.name)?;
        write_sum(constraint.terms.iter().copied(), (program, decimals), out)?;
        let relation = match constraint.relation {
            Relation::AtLeast => ">=",
            Relation::AtMost => "<=",
            Relation::Equal => "=",
        };
        writeln!(out, " {relation} {}", Decimal::new(constraint.side.into(), decimals))?;
    }
    writeln!(out, "Bounds")?;
    for (variable, ((min, max), _)) in variables(program).enumerate() {
        if let Some(comment) = variable_comments.next() {
            Comments::LP.write(&comment, out)?;
        }
        let name = program.name(variable);
        match (is_finite(min), is_finite(max)) {
            (true, true) => writeln!(out, " {min} <= {name} <= {max}")?,
            (true, false) => writeln!(out, " {name} >= {min}")?,
            (false, true) => writeln!(out, " -inf <= {name} <= {max}")?,
            (false, false) => writeln!(out, " {name} free")?,
        }
    }
    write!(out, "Generals")?;
    for variable in 0..variables(program).count() {
        write!(out, "{} {}", if variable % TERMS_PER_LINE == 0 { "\n" } else { "" }, program.name(variable))?;
    }
    writeln!(out, "\nEnd")
}

fn write_sum(
    terms: impl Iterator<Item = (usize, i64)>,
    (program, decimals): (&Program, u32),
    out: &mut impl Write,
) -> io::Result<()> {
    for (position, (variable, coefficient)) in terms.enumerate() {
        if position > 0 && position % TERMS_PER_LINE == 0 {
            write!(out, "\n  ")?;
        }
        let sign = if coefficient < 0 { '-' } else { '+' };
        match (Decimal::new(coefficient.abs().into(), decimals), program.name(variable)) {
            (size, name) if size == 1.into() => write!(out, " {sign} {name}")?,
            (size, name) => write!(out, " {sign} {size} {name}")?,
        }
    }
    Ok(())
}
