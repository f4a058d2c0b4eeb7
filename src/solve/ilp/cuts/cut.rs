//! A cutting plane, with the reason why it holds.

use crate::model::proof::TreeStep;
use crate::solve::ilp::formulation::{Constraint, Formulation, Origin};
use crate::solve::ilp::log::Log;

/// Rows by their numbers in the proof, each with whether its maximum is meant.
type Sides = Vec<(u32, bool)>;

/// The sum of the terms is at most `max`.
pub struct Cut {
    pub terms: Vec<(u32, i64)>,
    pub max: i128,
    pub reason: Reason,
}

/// Multipliers are by the numbers that the rows have in the proof.
pub enum Reason {
    /// Its sum, times `divisor`, is little more than this multiple of a row.
    Division { divisor: i128, row: (u32, i128) },
    /// Likewise, for another cut.
    Scaling { divisor: i128, cut: Box<Cut> },
    /// Mixed-integer rounding. A solution that breaks the cut keeps the row `split`, given the `slack` rows. With the
    /// `base` rows that is a contradiction.
    Rounding {
        split: (Vec<(u32, i64)>, i128),
        base: Vec<(u32, i128)>,
        slack: Vec<(u32, i128)>,
        divisor: i128,
        remainder: i128,
    },
    /// For each literal but the last: its variable, its value, and the sides of rows by which it excludes the later ones.
    Clique(Vec<(u32, bool, Sides)>),
}

impl Cut {
    /// Proves it, and makes it a row.
    pub fn into_row(self, formulation: &Formulation, origin: Origin, log: &mut Log) -> Constraint {
        let id = self.prove(formulation, log);
        Constraint { id, terms: self.terms, min: None, max: Some(self.max), origin }
    }

    fn prove(&self, formulation: &Formulation, log: &mut Log) -> u32 {
        log.lemma(formulation, (&self.terms, self.max), |log, opposite| match &self.reason {
            Reason::Division { divisor, row } => log.refute(*divisor, [*row]),
            Reason::Scaling { divisor, cut } => {
                let row = cut.prove(formulation, log);
                log.refute(*divisor, [(row, 1)]);
            }
            Reason::Rounding { split, base, slack, divisor, remainder } => {
                let split = log.lemma(formulation, (&split.0, split.1), |log, _| {
                    log.refute(divisor - remainder, slack.iter().copied().chain([(opposite, -1)]));
                });
                log.refute(1, base.iter().copied().chain([(split, *remainder)]));
            }
            Reason::Clique(literals) => {
                for &(variable, value, ref rows) in literals {
                    let variable = formulation.ids[variable as usize];
                    log.push(|| TreeStep::Split { variable, point: 0, is_upper_first: value });
                    rows.iter().for_each(|&(row, is_max)| log.push(|| TreeStep::Propagate { row, is_max }));
                    log.refute(1, []);
                }
                log.refute(1, []);
            }
        })
    }
}
