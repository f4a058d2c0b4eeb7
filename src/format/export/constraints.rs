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
    pub name: Name,
    /// At least one.
    pub terms: &'a [(usize, i64)],
    pub relation: Relation,
    pub side: i64,
}

/// `r7`, or `r7lo` and `r7hi` for the halves of row 7.
#[derive(Clone, Copy)]
pub struct Name(usize, &'static str);

impl Name {
    pub fn row(self) -> usize {
        self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "r{}{}", self.0, self.1)
    }
}

/// At least one constraint. Ranges are split, since readers disagree on them and refuse those that cross.
pub fn constraints(program: &Program) -> impl Iterator<Item = Constraint<'_>> + Clone {
    let stated = program.rows.iter().enumerate().flat_map(|(index, row)| {
        let terms = if row.terms.is_empty() { ZERO } else { &row.terms };
        let half = |suffix, relation, side| Constraint { name: Name(index, suffix), terms, relation, side };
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
    let name = Name(program.rows.len(), "");
    let truism = Constraint { name, terms: ZERO, relation: Relation::AtLeast, side: 0 };
    let is_free = stated.clone().flatten().next().is_none();
    stated.flatten().chain(is_free.then_some(truism))
}

/// Each variable's domain and its coefficient in the objective. A program with none gets one that is 0.
pub fn variables(program: &Program) -> impl Iterator<Item = ((i64, i64), i64)> + Clone {
    let stated = program.domains.iter().copied().zip(program.objective.iter().copied());
    stated.chain(program.domains.is_empty().then_some(((0, 0), 0)))
}
