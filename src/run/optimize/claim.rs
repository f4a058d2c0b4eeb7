//! Checks a saved optimum.

use super::problem::Problem;
use super::puzzle::{checked, hopeless, lower, require_suited};
use crate::check::{self, Flaw};
use crate::compile::compile;
use crate::model::{Backend, Error, Evidence, Objective, OptimumClaim, OptimumVerdict, Puzzle, Status};
use crate::run::Solver;
use crate::run::program::rays::improving_ray;
use crate::solve::Settings;

/// The search that a claim is worth: some seconds, but counted in work so that verdicts are repeatable.
const WORK: usize = 2_000_000_000;

impl Solver {
    /// Verifies a claimed solution and its value, then tries in a short search to confirm or refute a claim that
    /// nothing is better. The inner error is the first flaw found.
    pub(crate) fn check_optimum(
        &self,
        puzzle: &Puzzle,
        claim: &OptimumClaim,
    ) -> Result<Result<OptimumVerdict, Flaw>, Error> {
        let objective = claim.objective.unwrap_or_else(|| Objective::default_for(puzzle));
        require_suited(puzzle, objective)?;
        let mut verdict = match check::optimum::claim(puzzle, objective, claim) {
            Ok(verdict) => verdict,
            Err(flaw) => return Ok(Err(flaw)),
        };
        if verdict.bound.is_none() && !claim.infeasible {
            return Ok(Ok(verdict));
        }
        if claim.infeasible && self.explain(puzzle)?.is_some() {
            return Ok(Ok(OptimumVerdict { evidence: Some(Evidence::Checker), ..verdict }));
        }
        let settings = &Settings { backend: Backend::Search, ..self.start() };
        let found = if let Puzzle::Program(program) = puzzle {
            if verdict.value.is_some() && improving_ray(program, settings)?.is_some() {
                return Ok(Err(Flaw::new("a bound is stated, but the program is unbounded")));
            }
            let cover = program.as_cover();
            Problem::of_program(program, cover.as_ref(), settings).try_to_beat(verdict.bound, WORK)?.map(drop)
        } else {
            let encoding = compile(puzzle, settings)?;
            let lowered = lower(puzzle, objective, encoding.cover(), &encoding.weights(objective));
            let found = match encoding.is_hopeless() {
                true => hopeless(),
                false => Problem::of_cover(encoding.cover(), &lowered, settings)
                    .try_to_beat(verdict.bound, WORK)?,
            };
            checked(puzzle, objective, found.map(|values| encoding.answer(&lowered.options(&values))))?
                .map(drop)
        };
        if let Some(value) = found.decimal_value() {
            return Ok(Err(Flaw::new(match verdict.decimal(verdict.bound) {
                Some(bound) => {
                    format!("nothing is said to be better than {bound}, but a solution has the value {value}")
                }
                None => "the puzzle is said to be infeasible, but it has a solution".to_owned(),
            })));
        }
        verdict.evidence = (found.status == Status::Infeasible).then_some(found.evidence);
        Ok(Ok(verdict))
    }
}
