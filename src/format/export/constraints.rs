//! A program in the plain form that every reader takes: one-sided rows, and nothing empty.

use crate::model::Program;
use std::fmt;

/// Stands for a sum of nothing.
const ZERO: &[(usize, i64)] = &[(0, 0)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    AtLeast,
    AtMost,
    Equal,
}

/// A row, or one side of a row that has two.
#[derive(Clone, Copy)]
pub struct Constraint<'a> {
    pub name: Name<'a>,
    /// At least one.
    pub terms: &'a [(usize, i64)],
    pub relation: Relation,
    pub side: i64,
}

/// The name of a row, with `lo` or `hi` after it for its halves.
#[derive(Clone, Copy)]
pub struct Name<'a>(&'a Program, usize, &'static str);

impl Name<'_> {
    pub fn row(self) -> usize {
        self.1
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.0.row_name(self.1), self.2)
    }
}

/// Whether every reader of LP and MPS takes a name as one.
pub fn is_plain(name: &str) -> bool {
    const RESERVED: [&str; 30] = [
        "bin", "binaries", "binary", "bound", "bounds", "end", "first", "free", "gen", "general", "generals",
        "inf", "infinity", "int", "integer", "integers", "last", "lazy", "max", "maximize", "min",
        "minimize", "semi", "semis", "sos", "st", "subject", "such", "user", "value",
    ];
    let lower = name.to_ascii_lowercase();
    name.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
        && name.len() <= 28
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_(),.#".contains(letter))
        && !["inf", "nan", "s.t", "st."].iter().any(|start| lower.starts_with(start))
        && !RESERVED.contains(&&*lower)
}

/// At least one constraint. Ranges are split, since readers disagree on them and refuse those that cross.
pub fn constraints(program: &Program) -> impl Iterator<Item = Constraint<'_>> + Clone {
    let stated = program.rows.iter().enumerate().flat_map(move |(index, row)| {
        let terms = if row.terms.is_empty() { ZERO } else { &row.terms };
        let half =
            |suffix, relation, side| Constraint { name: Name(program, index, suffix), terms, relation, side };
        match (row.min, row.max) {
            (Some(min), Some(max)) if min == max => [Some(half("", Relation::Equal, min)), None],
            (Some(min), Some(max)) => {
                [Some(half("lo", Relation::AtLeast, min)), Some(half("hi", Relation::AtMost, max))]
            }
            (min, max) => [
                min.map(|min| half("", Relation::AtLeast, min)),
                max.map(|max| half("", Relation::AtMost, max)),
            ],
        }
    });
    let name = Name(program, program.rows.len(), "");
    let truism = Constraint { name, terms: ZERO, relation: Relation::AtLeast, side: 0 };
    let is_free = stated.clone().flatten().next().is_none();
    stated.flatten().chain(is_free.then_some(truism))
}

/// Each variable's domain and its coefficient in the objective. A program with none gets one that is 0.
pub fn variables(program: &Program) -> impl Iterator<Item = ((i64, i64), i64)> + Clone {
    let stated = program.domains.iter().copied().zip(program.objective.iter().copied());
    stated.chain(program.domains.is_empty().then_some(((0, 0), 0)))
}
