//! Checks one saved answer of any kind.

use super::remarks::RemarkChecker;
use crate::check::Checker;
use crate::format::{Model, Remarks, Saved};
use crate::model::{Answer, Error, Evidence, FaceClaim, OptimumClaim, OptimumVerdict, Puzzle};
use crate::run::Solver;
use crate::run::report::optimum::{
    bound_claim, describe_evidence, describe_value, solution_claims, unbounded_claims,
};
use crate::run::report::{CheckReport, Claims, Finding};
use crate::topics::faces;

/// A puzzle, ready to check answers.
pub struct AnswerChecker {
    /// Its position in its file.
    pub problem: usize,
    puzzle: Puzzle,
    solutions: Checker,
    remarks: RemarkChecker,
}

impl AnswerChecker {
    pub fn new(model: &Model) -> Self {
        let (problem, puzzle) = (model.problem, model.puzzle.clone());
        Self { problem, solutions: Checker::new(&puzzle), remarks: RemarkChecker::new(model), puzzle }
    }

    /// Every key of the answer is checked, or named as not checked.
    pub fn check(
        &self,
        solver: &Solver,
        saved: Saved,
        remarks: &Remarks,
        renumber: impl Fn(Answer) -> Result<Answer, String>,
    ) -> Result<CheckReport, Error> {
        let (report, solution) = match saved {
            Saved::Solution(answer) => match renumber(answer) {
                Ok(answer) => (self.solution(&answer), Some(answer)),
                Err(flaw) => return Ok(CheckReport::invalid(flaw)),
            },
            Saved::Optimum(text) => {
                let mut claim = OptimumClaim::from_json(&text)?;
                claim.solution = match claim.solution.map(renumber).transpose() {
                    Ok(solution) => solution,
                    Err(flaw) => return Ok(CheckReport::invalid(flaw)),
                };
                (self.optimum(solver, &claim)?, claim.solution)
            }
            Saved::Faces(text) => (self.faces(solver, &FaceClaim::from_json(&text)?)?, None),
            Saved::Painting(text) => {
                (self.puzzle.check_painting(&text)?.map_or_else(CheckReport::invalid, painting), None)
            }
            Saved::Unanswered => return Ok(CheckReport::invalid("there is no answer")),
        };
        if report.flaw.is_some() {
            return Ok(report);
        }
        Ok(match self.remarks.check(remarks, solution.as_ref()) {
            Ok(keys) => CheckReport { claims: report.claims.with_keys(keys), ..report },
            Err(flaw) => CheckReport::invalid(flaw),
        })
    }

    fn solution(&self, answer: &Answer) -> CheckReport {
        let claims =
            if let Answer::Disassembly(_) = answer { Claims::of_moves() } else { Claims::of_solutions() };
        let valid = |()| CheckReport::valid("1 solution".into(), None, claims);
        self.solutions.check(answer).map_or_else(CheckReport::invalid, valid)
    }

    fn optimum(&self, solver: &Solver, claim: &OptimumClaim) -> Result<CheckReport, Error> {
        let verdict = match solver.check_optimum(&self.puzzle, claim)? {
            Ok(verdict) => verdict,
            Err(flaw) => return Ok(CheckReport::invalid(flaw)),
        };
        let OptimumVerdict { objective, evidence, .. } = verdict;
        let (value, bound) = (verdict.decimal(verdict.value), verdict.decimal(verdict.bound));
        let mut claims = if claim.unbounded { unbounded_claims(value) } else { solution_claims(value) };
        let (name, statement) = bound_claim(bound);
        if bound.is_some() || claim.infeasible {
            claims = with_bound(claims, name, &statement, evidence);
        }
        if evidence == Some(Evidence::Checker) && bound.is_some() && matches!(self.puzzle, Puzzle::Packing(_))
        {
            claims =
                claims.not_checked("placements", "that no way to place a piece was left out of the bound");
        }
        let summary = value.map_or("no solution is given".into(), |value| {
            format!("a solution with {}", describe_value(objective, value))
        });
        let finding = Finding::Optimum { objective, value, bound: evidence.and(bound), evidence };
        Ok(CheckReport::valid(summary, Some(finding), claims))
    }

    fn faces(&self, solver: &Solver, claim: &FaceClaim) -> Result<CheckReport, Error> {
        let verdict = match faces::check(solver, &self.puzzle, claim)? {
            Ok(verdict) => verdict,
            Err(flaw) => return Ok(CheckReport::invalid(flaw)),
        };
        let (maximum, unique, evidence) = (claim.faces.len(), verdict.unique, verdict.bound);
        let words = match (unique, claim.unique) {
            (Some(reading), _) => {
                format!(
                    "each face is as unique as `--unique {}` asks, among the assemblies found",
                    reading.name()
                )
            }
            (None, Some(_)) => "that each face is unique, since the assemblies are too many".to_owned(),
            (None, None) => "that each face is unique, since no reading is stated".to_owned(),
        };
        let mut claims = Claims::of_faces().with(unique.is_some(), "unique", words);
        let bound = if claim.optimal { Some(maximum) } else { claim.bound };
        if let Some(bound) = bound {
            claims = with_bound(claims, "bound", &format!("no set is larger than {bound}"), evidence);
        }
        let rest = "any statistics, and any count of sets";
        let claims =
            faces::report::on_trust(claims, None).not_checked("stats", rest).not_checked("count", rest);
        let summary = format!("{maximum} face{}", if maximum == 1 { "" } else { "s" });
        let finding = Finding::Faces { maximum, unique, bound: evidence.and(bound), evidence };
        Ok(CheckReport::valid(summary, Some(finding), claims))
    }
}

/// Adds a bound that a saved answer states. Only the checker's own word makes it checked.
fn with_bound(claims: Claims, name: &str, statement: &str, evidence: Option<Evidence>) -> Claims {
    match evidence {
        Some(Evidence::Checker) => claims.checked(name, statement),
        Some(evidence) => claims
            .not_checked(name, format!("that {statement}, which rests on {}", describe_evidence(evidence))),
        None => claims.not_checked(name, format!("that {statement}, which a short search could not settle")),
    }
}

fn painting(pictures: usize) -> CheckReport {
    let count = if pictures == 1 { "1 picture,".into() } else { format!("{pictures} pictures, each") };
    let claims = Claims::default()
        .checked("painting", "the assemblies and every facelet of the table")
        .not_checked("comes_apart", "whether the assemblies come apart");
    let summary = format!("{count} whole, upright and not mirrored on its assembly");
    CheckReport::valid(summary, Some(Finding::Painting { pictures }), claims)
}
