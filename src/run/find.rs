//! Finds one solution, or that there is none.

use super::Solver;
use super::apart::preference::{first_apart, prefer_apart};
use super::compilation::{Compilation, checked};
use super::explain::{Effort, explain};
use super::judge::Judge;
use super::prove::{ProofTarget, write_none};
use super::restriction::Restriction;
use super::symmetries::group_for_speed;
use crate::check::Checker;
use crate::compile::pack;
use crate::model::reason::Reason;
use crate::model::{Answer, Error, Puzzle, UpTo};
use crate::solve::cover::{self, Finding, Group, Method, Refutation};
use crate::solve::{Ability, Settings};
use std::sync::Arc;

/// Whether a puzzle has a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    /// A solution, which the checker has accepted.
    Solved(Answer),
    /// There is none. If the checker has verified a simple reason, this is it.
    NoSolution(Option<Reason>),
}

impl Solver {
    /// Finds one solution, if there is any. The checker has accepted it.
    ///
    /// With [`Engine::Auto`](crate::Engine) several methods take turns, so this need not be the first of
    /// [`Self::solutions`]. It depends on [`Self::seed`], and never on the threads or the processor. Of a solid
    /// packing it gives one that comes apart, if that takes only a short search more.
    ///
    /// # Errors
    /// As [`Self::solutions`], or if a limit stops the search.
    pub fn solve_one(&self, puzzle: &Puzzle) -> Result<Option<Answer>, Error> {
        #[cfg(feature = "ilp")]
        if let Puzzle::Program(program) = puzzle {
            return super::program::optimum::solve(program, None, &self.start());
        }
        Ok(search(puzzle, &self.start())?.ok())
    }

    /// As [`Self::solve_one`], with the reason if there is no solution. A `proof` is written only then.
    ///
    /// ```
    /// use tenfold::{Decision, ProofTarget, Proved, Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "box = [10, 10]\n[[piece]]\nshape = '####'\ncopies = 25".parse()?;
    /// let (solver, mut proof) = (Solver::new(), Vec::new());
    /// let decision = solver.decide(&puzzle, Some(ProofTarget::Memory(&mut proof)))?;
    /// assert!(matches!(decision, Decision::NoSolution(Some(_))));
    /// let Proved::Counts(counts) = solver.check_proof(&puzzle, &proof[..])?? else { unreachable!() };
    /// assert_eq!(counts.raw, 0u32.into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::solve_one`], or if the proof cannot be written.
    pub fn decide(&self, puzzle: &Puzzle, proof: Option<ProofTarget<'_>>) -> Result<Decision, Error> {
        let settings = self.start();
        #[cfg(feature = "ilp")]
        if let Puzzle::Program(program) = puzzle {
            let answer = super::program::optimum::solve(program, proof, &settings)?;
            return Ok(answer.map_or(Decision::NoSolution(None), Decision::Solved));
        }
        if let Some(proof) = &proof {
            settings.engine.require(Ability::Refutations)?;
            proof.check()?;
        }
        let Refutation { method, weights } = match search(puzzle, &settings)? {
            Ok(answer) => return Ok(Decision::Solved(answer)),
            Err(refutation) => refutation,
        };
        proof.map(|proof| write_none(puzzle, method, &settings, proof)).transpose()?;
        Ok(Decision::NoSolution(explain(puzzle, weights.map_or(Effort::Brief, Effort::Given), &settings)?))
    }
}

fn search(puzzle: &Puzzle, settings: &Settings) -> Result<Result<Answer, Refutation>, Error> {
    if let (Puzzle::Packing(packing), None, 0) = (puzzle, settings.limit(), settings.seed)
        && settings.engine.is_automatic()
        && !packing.must_come_apart
        && let Some(answer) = pack::at_a_glance(packing, settings)
    {
        let answer = answer.map(|answer| checked(answer, &Checker::new(puzzle))).transpose()?;
        return Ok(answer.ok_or(Refutation::by(Method::Backtracking)));
    }
    let compilation = Compilation::new(puzzle, settings)?;
    match find(&compilation, settings)? {
        Ok(found) => prefer_apart(&compilation, found, settings).map(Ok),
        none => Ok(none),
    }
}

pub fn find(
    compilation: &Arc<Compilation>,
    settings: &Settings,
) -> Result<Result<Answer, Refutation>, Error> {
    let (encoding, judge) = (&*compilation.encoding, &mut Judge::new(compilation));
    let exhausted = Refutation::by(Method::Backtracking);
    if encoding.is_hopeless() {
        return Ok(Err(exhausted));
    }
    let group = group_for_speed(encoding, UpTo::Rotation, settings)?;
    // If the first assembly is stuck, all threads take the others apart. A listing knows no seed, though.
    let is_listed = compilation.puzzle.must_come_apart().is_some() && settings.seed == 0;
    let mut admits = |options: &[u32]| Ok(is_listed || judge.admits(options, settings)?);
    Ok(match cover::find(encoding.cover(), &group, settings, &mut admits)? {
        Finding::Solution(options) if is_listed && !judge.admits(&options, settings)? => {
            first_apart(judge, settings)?.ok_or(exhausted)
        }
        Finding::Solution(options) => Ok(judge.answer(&options, None, settings)?),
        Finding::Exhausted(refutation) => Err(refutation),
    })
}

pub fn find_within(
    compilation: &Arc<Compilation>,
    restriction: &Restriction,
    settings: &Settings,
) -> Result<Option<Answer>, Error> {
    let mut judge = Judge::new(compilation);
    let mut admits = |options: &[u32]| judge.admits(&restriction.lift(options), settings);
    let found = cover::find(&restriction.cover, &Group::default(), settings, &mut admits)?.solution();
    found.map(|options| judge.answer(&restriction.lift(&options), None, settings)).transpose()
}
