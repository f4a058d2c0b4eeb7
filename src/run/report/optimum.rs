//! The report of an optimum.

use super::claims::Claims;
use super::reason::Explanation;
use crate::format::Model;
use crate::format::optimum_json::VERSION;
use crate::model::{Answer, Backend, Error, Evidence, Objective, Optimum, Puzzle, Status, UpTo};
use crate::run::Solver;
use crate::view::Ink;
use serde::{Serialize, Serializer};
use std::path::Path;

/// The best solution found, and how far it is known to be the best.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptimumReport {
    /// The solution, its value and the bound.
    pub optimum: Optimum<Answer>,
    /// What was optimised.
    pub objective: Objective,
    /// Why there is no solution, if there is none.
    pub explanation: Explanation,
    /// The solution and its value are checked, and the bound if integers prove it.
    pub claims: Claims,
    /// How the result differs from the model's `expect`.
    pub mismatches: Vec<String>,
}

/// Optimises as `tenfold optimize` does, and writes a `proof` if one is named.
///
/// # Errors
/// As [`Solver::optimize`] and [`Solver::prove_optimum`].
pub fn optimize(
    solver: &Solver,
    model: &Model,
    objective: Objective,
    proof: Option<&Path>,
) -> Result<OptimumReport, Error> {
    let puzzle = &model.puzzle;
    let optimum = match proof {
        Some(path) => solver.prove_optimum(puzzle, objective, path)?,
        None => solver.optimize(puzzle, objective)?,
    };
    let is_infeasible = optimum.status == Status::Infeasible;
    let explanation = if is_infeasible {
        Explanation::new(puzzle, solver.explain(puzzle)?)
    } else {
        Explanation::default()
    };
    let is_proved = proof.is_some() && !matches!(optimum.status, Status::Stopped(_));
    let claims = claims(puzzle, &optimum, explanation.reason.is_some(), is_proved);
    let mismatches =
        model.mismatches(UpTo::None, &u8::from(optimum.solution.is_some()).into(), is_infeasible);
    Ok(OptimumReport { optimum, objective, explanation, claims, mismatches })
}

fn claims(puzzle: &Puzzle, optimum: &Optimum<Answer>, has_reason: bool, is_proved: bool) -> Claims {
    let (claims, (name, statement)) = (solution_claims(optimum.value), bound_claim(optimum.bound));
    // Multipliers speak of a matrix, and only proving holds that of a model against the checker's.
    let is_confirmed = optimum.evidence == Evidence::Checker;
    if has_reason || is_confirmed && (is_proved || matches!(puzzle, Puzzle::Cover(_))) {
        return claims.checked(name, statement);
    }
    let remedy = if is_proved {
        "Give the proof to `tenfold check`"
    } else {
        "For an independent proof, add `--prove best.proof`"
    };
    if is_confirmed {
        return claims.checked(name, statement).not_checked(
            "placements",
            format!("that no way to place a piece was left out of the bound. {remedy}"),
        );
    }
    claims.not_checked(name, format!("that {statement}. {remedy}"))
}

/// The name and the words of the claim that nothing betters a bound, or that there is no solution.
pub(crate) fn bound_claim(bound: Option<i128>) -> (&'static str, String) {
    match bound {
        Some(bound) => ("bound", format!("no solution is better than {bound}")),
        None => ("infeasible", "there is no solution".to_owned()),
    }
}

/// The claims about a solution with this value, if there is one.
pub(crate) fn solution_claims(value: Option<i128>) -> Claims {
    value.map_or_else(Claims::default, |value| {
        Claims::default()
            .checked("solution", "the solution")
            .checked("value", format!("its value is {value}"))
    })
}

pub(crate) fn describe_evidence(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Checker => "a bound that the checker confirmed in integers",
        Evidence::Search => "an exact search",
        Evidence::Backend => "the back end, in floating point",
    }
}

fn describe_bound(objective: Objective, bound: i128) -> String {
    let plural = if bound == 1 { "" } else { "s" };
    match objective {
        Objective::LeastCost => format!("Any solution costs at least {bound}."),
        Objective::FewestPieces => format!("Any solution needs at least {bound} piece{plural}."),
        Objective::MostPieces => format!("Any solution has at most {bound} piece{plural}."),
        Objective::MostCells => format!("Any solution covers at most {bound} cell{plural}."),
    }
}

impl OptimumReport {
    /// The text that `tenfold optimize` prints, with no newline at the end.
    pub fn draw(&self, puzzle: &Puzzle, ink: Ink) -> String {
        let Optimum { status, solution, value, bound, evidence, .. } = &self.optimum;
        let (name, evidence) = (self.objective.name(), describe_evidence(*evidence));
        let summary = match (value, bound) {
            (_, None) if *status == Status::Infeasible => "infeasible: there is no solution".to_owned(),
            (_, None) => "stopped: there is no solution, but the proof of that is unfinished".to_owned(),
            (Some(value), _) if *status == Status::Optimal => {
                format!("optimal: {name} {value}, proved by {evidence}")
            }
            (Some(value), Some(bound)) if value == bound => {
                format!(
                    "stopped: {name} {value} is optimal by {evidence}, but the proof of that is unfinished"
                )
            }
            (Some(value), Some(bound)) => {
                format!("stopped: {name} {value} so far. {}", describe_bound(self.objective, *bound))
            }
            (None, Some(bound)) => {
                format!("stopped: no solution so far. {}", describe_bound(self.objective, *bound))
            }
        };
        let reason = self.explanation.reason.as_ref().map(|reason| reason.draw(puzzle, ink));
        let drawing = solution.as_ref().map(|answer| puzzle.draw(answer, ink)).or(reason);
        self.claims.below(&format!("{summary}\n{}", drawing.unwrap_or_default()))
    }
}

impl Serialize for OptimumReport {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            status: &'static str,
            #[serde(skip_serializing_if = "Option::is_none")]
            limit: Option<&'static str>,
            /// What the limit left unsettled.
            #[serde(skip_serializing_if = "Option::is_none")]
            open: Option<[&'static str; 1]>,
            value: Option<i128>,
            bound: Option<i128>,
            objective: Objective,
            evidence: Evidence,
            method: Backend,
            #[serde(flatten)]
            solution: &'a Option<Answer>,
            version: u64,
            #[serde(flatten)]
            explanation: &'a Explanation,
            #[serde(flatten)]
            claims: &'a Claims,
        }
        let Optimum { status, ref solution, value, bound, evidence, method } = self.optimum;
        let (status, limit) = match status {
            Status::Optimal => ("optimal", None),
            Status::Infeasible => ("infeasible", None),
            Status::Stopped(limit) => ("stopped", Some(limit.name())),
        };
        let open = limit.map(|_| [if value == bound { "proof" } else { "optimum" }]);
        let Self { objective, ref explanation, ref claims, .. } = *self;
        let version = VERSION;
        Keys {
            status,
            limit,
            open,
            value,
            bound,
            objective,
            evidence,
            method,
            solution,
            version,
            explanation,
            claims,
        }
        .serialize(out)
    }
}
