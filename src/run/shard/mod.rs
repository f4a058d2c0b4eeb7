//! One shard of a count: planned, run, resumed or proved.

mod census;
pub(super) mod job;
mod part;
mod plan;

pub use plan::ShardPlan;

use super::Solver;
use super::prove::{ProofTarget, agreed};
use super::solver::with_grace;
use crate::check::rebuild::rebuild;
use crate::model::proof::ProofKind;
use crate::model::{Error, Puzzle, Shard, ShardResult, UpTo};
use job::Job;

impl Solver {
    /// Plans a count once for all its shards, with at least the care that one whole run would take.
    ///
    /// A shard without a plan makes its own. That repeats work, and a short shard can afford only a poor one.
    ///
    /// ```
    /// use tenfold::{Model, Shard, ShardPlan, ShardResult, Solver, UpTo};
    ///
    /// let soma = Model::builtin("soma")?.puzzle;
    /// let bytes = Solver::new().plan_shards(&soma, 3, UpTo::Rotation)?.to_bytes();
    /// let mut results = Vec::new();
    /// for index in 1..=3 {
    ///     let (solver, shard) = (Solver::new().plan(ShardPlan::read(&bytes[..])?), Shard::new(index, 3)?);
    ///     results.push((shard.to_string(), solver.count_shard(&soma, shard, UpTo::Rotation)?));
    /// }
    /// assert_eq!(ShardResult::merge(results)?.up_to_rotation, Some(480u32.into()));
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::count_shard`], at a limit, or if the puzzle's assemblies must come apart.
    pub fn plan_shards(&self, puzzle: &Puzzle, shards: usize, up_to: UpTo) -> Result<ShardPlan, Error> {
        if puzzle.must_come_apart().is_some() {
            return Err(takes_no_plan());
        }
        let (first, settings) = (Shard::new(1, shards)?, self.start());
        Job::new(puzzle, rebuild(puzzle, &settings)?, first, up_to, &settings)?.plan(&settings)
    }

    /// Has [`Self::count_shard`] and [`Self::prove_shard`] follow this plan.
    ///
    /// They fail if it was made for another puzzle, `up_to` or number of shards, with another engine, or with other
    /// choices of [`Self::symmetry`], [`Self::reduction`] and [`Self::memo`].
    pub fn plan(mut self, plan: ShardPlan) -> Self {
        self.plan = Some(plan);
        self
    }

    /// Counts one shard: its part of the raw count, and of the reduced ones as far as `up_to`.
    ///
    /// The threads and the processor do not change which part that is. A [plan](Self::plan), the engine, the speed-ups
    /// that are switched off and the version of Tenfold may, and [`ShardResult::merge`] refuses shards that do not belong
    /// together. A limit that is reached after the matrix has been built is no error: the result tells of it.
    ///
    /// ```
    /// use tenfold::{Model, Shard, ShardResult, Solver, UpTo};
    ///
    /// let soma = Model::builtin("soma")?.puzzle;
    /// let mut results = Vec::new();
    /// for index in 1..=3 {
    ///     let shard = Shard::new(index, 3)?;
    ///     results.push((shard.to_string(), Solver::new().count_shard(&soma, shard, UpTo::Rotation)?));
    /// }
    /// assert_eq!(ShardResult::merge(results)?.up_to_rotation, Some(480u32.into()));
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::count`], with [`Engine::DancingLinks`](crate::Engine), or with a plan for another run.
    pub fn count_shard(&self, puzzle: &Puzzle, shard: Shard, up_to: UpTo) -> Result<ShardResult, Error> {
        if puzzle.must_come_apart().is_some() {
            return self.shard_coming_apart(puzzle, shard, up_to, false);
        }
        let settings = self.start();
        let preparing = with_grace(&settings);
        let job = Job::new(puzzle, rebuild(puzzle, &preparing)?, shard, up_to, &preparing)?;
        let job = job.following(self.plan.as_ref(), &settings)?;
        #[cfg(feature = "files")]
        if let Some(file) = self.checkpoint_file() {
            return job.result(job.resume(file, &settings));
        }
        job.result(job.begin(&settings).and_then(|mut state| job.advance(&mut state, &settings)))
    }

    /// As [`Self::count_shard`], and writes a proof from which [`Self::check_proof`] derives the same result.
    ///
    /// # Errors
    /// As [`Self::count_shard`], or if the file cannot be written.
    pub fn prove_shard<'a>(
        &self,
        puzzle: &Puzzle,
        shard: Shard,
        up_to: UpTo,
        proof: impl Into<ProofTarget<'a>>,
    ) -> Result<ShardResult, Error> {
        if puzzle.must_come_apart().is_some() {
            return Err(Error::input(
                "a proof of what comes apart cannot be split into shards",
                "prove it in one run",
            ));
        }
        let settings = self.start_unsaved()?;
        let preparing = with_grace(&settings);
        let job = Job::new(puzzle, agreed(puzzle, &preparing)?, shard, up_to, &preparing)?;
        let job = job.following(self.plan.as_ref(), &settings)?;
        let fingerprint = job.parts[0].rebuilt.proof_fingerprint(puzzle);
        job.result(proof.into().write(ProofKind::Shard, fingerprint, |out| job.prove(&settings, out)))
    }
}

fn takes_no_plan() -> Error {
    Error::input("shards that take assemblies apart have no plan", "run them without one")
}
