//! Free MPS.

use super::Comments;
use super::constraints::{Constraint, Relation, constraints, variables};
use crate::model::{Decimal, Program, Sense, is_finite};
use std::io::{self, Write};

/// The file always minimises, so a maximum comes out negated: GLPK refuses the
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
        let own = program.name(variable);
        writeln!(out, " {own} value {}", Decimal::new((sign * cost).into(), program.decimals))?;
        for (name, coefficient) in column {
            writeln!(
                out,
                " {own} {name} {}",
                Decimal::new(coefficient.into(), program.row_decimals(name.row()))
            )?;
        }
    }
    writeln!(out, " last 'MARKER' 'INTEND'\nRHS")?;
    for constraint in &constraints {
        let side = Decimal::new(constraint.side.into(), program.row_decimals(constraint.name.row()));
        writeln!(out, " rhs {} {side}", constraint.name)?;
    }
    if program.constant != 0 {
        writeln!(out, " rhs value {}", Decimal::new(-i128::from(sign) * program.constant, program.decimals))?;
    }
    writeln!(out, "BOUNDS")?;
    for (variable, ((min, max), _)) in variables(program).enumerate() {
        let name = program.name(variable);
        match (min, is_finite(min)) {
            (0, _) => {}
            (_, true) => writeln!(out, " LO bound {name} {min}")?,
            (_, false) => writeln!(out, " MI bound {name}")?,
        }
        if is_finite(max) {
            writeln!(out, " UP bound {name} {max}")?
        } else {
            writeln!(out, " PL bound {name}")?
        }
    }
    writeln!(out, "ENDATA")
}
