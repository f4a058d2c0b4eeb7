//! Writes the proof that a solution is a best one, or that there is none.

mod race;
#[cfg(test)]
mod tests;

use super::ProofTarget;
use super::agreement::{agreed_with_map, matching_items};
use crate::model::proof::{Argument, ProofKind};
use crate::model::{Answer, Error, ErrorKind, Objective, Optimum, Puzzle, Status};
use crate::run::optimize::Attempt;
use crate::run::{Solver, with_grace};
use itertools::Itertools;

impl Solver {
    /// As [`Self::optimize`], and also writes a proof from which [`Self::check_proof`] derives the optimum, or
    /// that there is no solution. It rests on no back end and on no floating point.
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
        let (rebuilt, numbers) = agreed_with_map(puzzle, &with_grace(&settings))?;
        let mut found = None;
        // The search runs inside, so that a path that cannot be written is known before it.
        let written = proof.into().write(ProofKind::Optimum, rebuilt.proof_fingerprint(puzzle), |out| {
            let attempt = Attempt::run(puzzle, objective, &settings)?;
            let optimum = found.insert(attempt.optimum()?);
            if let Status::Stopped(limit) = optimum.status {
                return Err(Error::stopped(limit));
            }
            out.number(Objective::ALL.iter().take_while(|&&other| other != objective).count());
            let options = attempt.options();
            out.number(options.as_ref().map_or(0, |options| options.len() + 1));
            let options = options.into_iter().flatten().map(|option| numbers[option as usize] as usize);
            options.sorted_unstable().for_each(|option| out.number(option));
            if rebuilt.is_hopeless {
                out.number(Argument::Arithmetic as usize);
                return Ok(());
            }
            let program = rebuilt.cover.lower(objective.sense(), &rebuilt.weights(objective)).program;
            let items = matching_items(attempt.cover(), &rebuilt.cover).expect("the matrices agree");
            let hints = attempt.hints(&program, |item| items[item].index());
            race::write_argument(&rebuilt, &program, optimum.value, &hints, &settings, out)
        });
        match (written.as_ref().map_err(Error::kind), found) {
            (Err(ErrorKind::Stopped(limit)), Some(optimum)) => {
                Ok(Optimum { status: Status::Stopped(limit), ..optimum })
            }
            (_, found) => written.map(|()| found.expect("the search has run")),
        }
    }
}
