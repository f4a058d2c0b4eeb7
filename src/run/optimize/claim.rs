//! Checks a saved optimum.

use super::attempt::Attempt;
use crate::check::optimum::is_better;
use crate::check::{self, Flaw};
use crate::model::{Error, Evidence, Objective, OptimumClaim, OptimumVerdict, Puzzle};
use crate::run::Solver;

/// The turns of search that a claim is worth: some seconds, but counted in work so that verdicts are repeatable.
const TURNS: usize = 1000;

impl Solver {
    /// Verifies a claimed solution and its value, then tries in a short search to confirm or refute a claim that
    /// nothing is better. The inner error is the first flaw found.
    pub(crate) fn check_optimum(
        &self,
        puzzle: &Puzzle,
        claim: &OptimumClaim,
    ) -> Result<Result<OptimumVerdict, Flaw>, Error> {
        let objective = claim.objective.unwrap_or_else(|| Objective::default_for(puzzle));
        let value = match check::optimum::claim(puzzle, objective, claim) {
            Ok(value) => value,
            Err(flaw) => return Ok(Err(flaw)),
        };
        let bound = if claim.optimal { value } else { claim.bound.filter(|_| !claim.infeasible) };
        let mut verdict = OptimumVerdict { objective, value, bound, evidence: None };
        if bound.is_none() && !claim.infeasible {
            return Ok(Ok(verdict));
        }
        if claim.infeasible && self.explain(puzzle)?.is_some() {
            return Ok(Ok(OptimumVerdict { evidence: Some(Evidence::Checker), ..verdict }));
        }
        let beats_claim = |value: &i128| bound.is_none_or(|bound| is_better(objective, *value, bound));
        let settings = self.start();
        let mut attempt = Attempt::new(puzzle, objective, &settings)?;
        for _ in 0..TURNS {
            attempt.search(1);
            if let Some(found) = attempt.value().filter(beats_claim) {
                attempt.solution()?;
                return Ok(Err(Flaw::new(match bound {
                    Some(bound) => format!(
                        "nothing is said to be better than {bound}, but a solution has the value {found}"
                    ),
                    None => "the puzzle is said to be infeasible, but it has a solution".to_owned(),
                })));
            }
            if attempt.bound().filter(beats_claim).is_none() {
                verdict.evidence = Some(attempt.evidence());
                break;
            }
        }
        Ok(Ok(verdict))
    }
}
