//! Free MPS.

use super::Comments;
use super::constraints::{Constraint, Relation, constraints, variables};
use crate::model::{Program, Sense};
use std::io::{self, Write};

/// Variable `i` is called `xi`. The file always minimises, so a maximum comes out negated: GLPK refuses the
/// section that would say otherwise, and CBC ignores it.
pub(crate) fn write_mps(program: &Program, out: &mut impl Write) -> io::Result<()> {
    let sign = if program.sense == Sense::Maximise { -1 } else { 1 };
    if sign < 0 {
        Comments::MPS
            .write("MPS minimises, so the objective is negated: the maximum is minus the result.", out)?;
    }
    let constraints: Vec<Constraint> = constraints(program).collect();
    writeln!(out, "NAME tenfold FREE\nROWS\n N value")?;
    for constraint in &constraints {
        let kind = match constraint.relation {
            Relation::AtLeast => 'G',
            Relation::AtMost => 'L',
            Relation::Equal => 'E',
        };
        writeln!(out, " {kind} {}", constraint.name)?;
    }

    let mut columns = vec![Vec::new(); variables(program).count()];
    for constraint in &constraints {
        for &(variable, coefficient) in constraint.terms.iter().filter(|term| term.1 != 0) {
            columns[variable].push((&constraint.name, coefficient));
        }
    }
    writeln!(out, "COLUMNS\n first 'MARKER' 'INTORG'")?;
    for (variable, ((_, cost), column)) in variables(program).zip(columns).enumerate() {
        writeln!(out, " x{variable} value {}", sign * cost)?;
        for (name, coefficient) in column {
            writeln!(out, " x{variable} {name} {coefficient}")?;
        }
    }
    writeln!(out, " last 'MARKER' 'INTEND'\nRHS")?;
    for constraint in &constraints {
        writeln!(out, " rhs {} {}", constraint.name, constraint.side)?;
    }
    writeln!(out, "BOUNDS")?;
    for (variable, ((min, max), _)) in variables(program).enumerate() {
        if min != 0 {
            writeln!(out, " LO bound x{variable} {min}")?;
        }
        writeln!(out, " UP bound x{variable} {max}")?;
    }
    writeln!(out, "ENDATA")
}
