//! The report of an optimum.

use super::claims::Claims;
use super::reason::Explanation;
use crate::format::Model;
use crate::format::optimum_json::VERSION;
use crate::model::{Answer, Backend, Decimal, Error, Evidence, Objective, Optimum, Puzzle, Status, UpTo};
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
    let (claims, (name, statement)) =
        (solution_claims(optimum.decimal_value()), bound_claim(optimum.decimal_bound()));
    match (optimum.status, optimum.bound) {
        (Status::Unbounded, _) => return unbounded_claims(optimum.decimal_value()),
        (Status::Stopped(_), None) if !has_reason => return claims,
        _ => {}
    }
    // Multipliers speak of a matrix, and only proving holds that of a model against the checker's.
    let is_confirmed = optimum.evidence == Evidence::Checker;
    if has_reason || is_confirmed && (is_proved || matches!(puzzle, Puzzle::Cover(_) | Puzzle::Program(_))) {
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
pub(crate) fn bound_claim(bound: Option<Decimal>) -> (&'static str, String) {
    match bound {
        Some(bound) => ("bound", format!("no solution is better than {bound}")),
        None => ("infeasible", "there is no solution".to_owned()),
    }
}

/// The claims about a solution with this value, if there is one.
pub(crate) fn solution_claims(value: Option<Decimal>) -> Claims {
    value.map_or_else(Claims::default, |value| {
        Claims::default()
            .checked("solution", "the solution")
            .checked("value", format!("its value is {value}"))
    })
}

pub(crate) fn unbounded_claims(value: Option<Decimal>) -> Claims {
    solution_claims(value).checked("unbounded", "the ray can be added to it without end, and makes it better")
}

/// A value, after what it counts.
pub(crate) fn describe_value(objective: Objective, value: Decimal) -> String {
    format!("{} {value}", if objective == Objective::Stated { "value" } else { objective.name() })
}

pub(crate) fn describe_evidence(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Checker => "a bound that the checker confirmed in integers",
        Evidence::Search => "an exact search",
        Evidence::Backend => "the back end, in floating point",
    }
}

fn describe_bound(objective: Objective, bound: Decimal) -> String {
    let plural = if bound == 1.into() { "" } else { "s" };
    match objective {
        Objective::LeastCost => format!("Any solution costs at least {bound}."),
        Objective::FewestPieces => format!("Any solution needs at least {bound} piece{plural}."),
        Objective::MostPieces => format!("Any solution has at most {bound} piece{plural}."),
        Objective::MostCells => format!("Any solution covers at most {bound} cell{plural}."),
        Objective::Stated => format!("No solution is better than {bound}."),
    }
}

impl OptimumReport {
    /// The report of another solution with the same value, as [`Solver::optimal_solutions`] gives them.
    #[must_use]
    pub fn with_solution(&self, solution: Answer) -> Self {
        let optimum = Optimum { solution: Some(solution), ..self.optimum.clone() };
        let claims =
            self.claims.clone().not_checked("complete", "that no optimal solution is missing or repeated");
        Self { optimum, claims, ..self.clone() }
    }

    /// The text that `tenfold optimize` prints, with no newline at the end.
    pub fn draw(&self, puzzle: &Puzzle, ink: Ink) -> String {
        let Optimum { status, solution, ray, evidence, method, .. } = &self.optimum;
        let value = self.optimum.decimal_value();
        let so_far = value.map_or("no solution".into(), |value| describe_value(self.objective, value));
        let evidence = describe_evidence(*evidence);
        let summary = match (status, self.optimum.decimal_bound()) {
            (Status::Infeasible, _) => "infeasible: there is no solution".to_owned(),
            (Status::Unbounded, _) => {
                format!("unbounded: this solution has the {so_far}, and the ray makes it ever better")
            }
            (Status::Optimal, _) if *method == Backend::Search => {
                format!("optimal: {so_far}, proved by {evidence}")
            }
            (Status::Optimal, _) => {
                format!("optimal: {so_far}, found by {} and proved by {evidence}", method.name())
            }
            (_, None) => format!("stopped: {so_far} so far"),
            (_, bound) if bound == value => {
                format!("stopped: {so_far} is optimal by {evidence}, but the proof of that is unfinished")
            }
            (_, Some(bound)) => {
                format!("stopped: {so_far} so far. {}", describe_bound(self.objective, bound))
            }
        };
        let ray = ray.as_ref().map(|ray| format!("ray:\n{}", puzzle.draw(ray, ink))).unwrap_or_default();
        let reason = self.explanation.reason.as_ref().map(|reason| reason.draw(puzzle, ink));
        let drawing = solution.as_ref().map(|answer| puzzle.draw(answer, ink)).or(reason);
        self.claims.below(&format!("{summary}\n{}{ray}", drawing.unwrap_or_default()))
    }
}

/// The names and values of a program's answer, as an object.
fn variables<S: Serializer>(answer: &Option<Answer>, out: S) -> Result<S::Ok, S::Error> {
    match answer {
        Some(Answer::Variables(named)) => crate::model::serialize::map(named, out),
        _ => out.serialize_none(),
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
            value: Option<Decimal>,
            bound: Option<Decimal>,
            objective: Objective,
            evidence: Evidence,
            method: Backend,
            #[serde(flatten)]
            solution: &'a Option<Answer>,
            #[serde(skip_serializing_if = "Option::is_none", serialize_with = "variables")]
            ray: &'a Option<Answer>,
            version: u64,
            #[serde(flatten)]
            explanation: &'a Explanation,
            #[serde(flatten)]
            claims: &'a Claims,
        }
        let Optimum { status, ref solution, ref ray, evidence, method, .. } = self.optimum;
        let (value, bound) = (self.optimum.decimal_value(), self.optimum.decimal_bound());
        let (status, limit) = match status {
            Status::Optimal => ("optimal", None),
            Status::Infeasible => ("infeasible", None),
            Status::Unbounded => ("unbounded", None),
            Status::Stopped(limit) => ("stopped", Some(limit.name())),
        };
        let open = limit.map(|_| [if value == bound && value.is_some() { "proof" } else { "optimum" }]);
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
            ray,
            version,
            explanation,
            claims,
        }
        .serialize(out)
    }
}
