//! Writes the proof that a solution is a best one, or that there is none.

use super::problem::Problem;
use super::puzzle::{checked, hopeless, lower, require_suited};
use crate::model::proof::{Argument, ProofKind};
use crate::model::{Answer, Error, Objective, Optimum, ProofWriter, Puzzle, Status};
use crate::run::program::optimum::optimize_program;
use crate::run::prove::{ProofTarget, agreed};
use crate::run::{Solver, with_grace};

impl Solver {
    /// As [`Self::optimize`], and also records the search as a proof from which [`Self::check_proof`] derives the
    /// result. It rests on no back end and on no floating point.
    ///
    /// If a limit is reached before the proof is complete, the status is [`Status::Stopped`] and `proof` stays as
    /// it was.
    ///
    /// # Errors
    /// As [`Self::optimize`], or if `proof` cannot be written.
    pub fn prove_optimum<'a>(
        &self,
        puzzle: &Puzzle,
        objective: Objective,
        proof: impl Into<ProofTarget<'a>>,
    ) -> Result<Optimum<Answer>, Error> {
        let settings = self.start();
        require_suited(puzzle, objective)?;
        if let Puzzle::Program(program) = puzzle {
            return unless_stopped(proof.into(), (ProofKind::Program, program.fingerprint()), |out| {
                Ok(optimize_program(program, Some(out), &settings)?.map(|values| program.answer(&values)))
            });
        }
        // The proof speaks of the checker's matrix, so that is the one to search.
        let rebuilt = agreed(puzzle, &with_grace(&settings))?;
        unless_stopped(proof.into(), (ProofKind::Optimum, rebuilt.proof_fingerprint(puzzle)), |out| {
            out.number(Objective::ALL.iter().take_while(|&&other| other != objective).count());
            if rebuilt.is_hopeless {
                out.number(0);
                out.number(Argument::Arithmetic as usize);
                return Ok(hopeless());
            }
            let lowered = lower(puzzle, objective, &rebuilt.cover, &rebuilt.weights(objective));
            let write_solution = |values: Option<&[i64]>, out: &mut ProofWriter| {
                let options = values.map(|values| lowered.options(values));
                out.number(options.as_ref().map_or(0, |options| options.len() + 1));
                options.into_iter().flatten().for_each(|option| out.number(option as usize));
            };
            let optimum =
                Problem::of_cover(&rebuilt.cover, &lowered, &settings).prove(&write_solution, out)?;
            checked(puzzle, objective, optimum.map(|values| rebuilt.answer(&lowered.options(&values))))
        })
    }
}

/// Keeps the proof that `search` writes, unless that is stopped. A path that cannot be written is known before it runs.
fn unless_stopped(
    proof: ProofTarget,
    (kind, fingerprint): (ProofKind, [u8; 32]),
    search: impl FnOnce(&mut ProofWriter) -> Result<Optimum<Answer>, Error>,
) -> Result<Optimum<Answer>, Error> {
    let mut unproved = None;
    let proved = proof.write(kind, fingerprint, |out| {
        let optimum = search(out)?;
        let Status::Stopped(limit) = optimum.status else { return Ok(optimum) };
        unproved = Some(optimum);
        Err(Error::stopped(limit))
    });
    unproved.map_or(proved, Ok)
}
