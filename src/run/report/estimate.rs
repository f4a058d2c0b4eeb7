//! The report of an estimate.

use super::claims::Claims;
use crate::format::Model;
use crate::model::{Error, Estimate, UpTo};
use crate::run::Solver;
use serde::Serialize;

/// The likely size of a count.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EstimateReport {
    /// The figures.
    #[serde(flatten)]
    pub estimate: Estimate,
    /// None of them is checked.
    #[serde(flatten)]
    pub claims: Claims,
    /// How a count that was made in full differs from the model's `expect`.
    #[serde(skip)]
    pub mismatches: Vec<String>,
}

/// Estimates a count as `tenfold estimate` does.
///
/// # Errors
/// As [`Solver::estimate`].
pub fn estimate(solver: &Solver, model: &Model, seed: u64) -> Result<EstimateReport, Error> {
    let estimate = solver.estimate(&model.puzzle, seed)?;
    let (name, words, mismatches) = match &estimate.exact {
        Some(count) => (
            "count",
            "the count. For an independent proof of it, use `count --prove count.proof`",
            model.mismatches(UpTo::None, count, true),
        ),
        None => ("estimate", "any of these figures", Vec::new()),
    };
    Ok(EstimateReport { estimate, claims: Claims::default().not_checked(name, words), mismatches })
}
