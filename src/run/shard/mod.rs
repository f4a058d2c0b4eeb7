//! One shard of a count: run, resumed or proved.

mod part;

use super::Solver;
use super::prove::{agreed, write_proof};
use crate::check::rebuild::{Rebuilt, mirrorable_part, rebuild};
use crate::model::fingerprint::{Fingerprint, joined};
use crate::model::proof::ProofKind;
use crate::model::{Error, ErrorKind, ProofWriter, Puzzle, Shard, ShardResult, ShardSums, UpTo};
use crate::solve::Settings;
use crate::solve::cover::Tally;
use crate::solve::cover::task::{Damaged, Reader, Writer};
use crate::store::checkpoint::{
    Checkpoint, Stored, Subject, of_another_puzzle, require_resumable, with_grace,
};
use itertools::Itertools;
use part::MatrixShard;
use std::path::Path;

impl Solver {
    /// Counts one shard: its part of the raw count, and of the reduced ones as far as `up_to`.
    ///
    /// The threads and the processor do not change which part that is. The engine, the speed-ups that are switched off and
    /// the version of Tenfold may, and [`ShardResult::merge`] refuses shards that do not belong together. A limit that is
    /// reached after the matrix has been built is no error: the result tells of it.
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
    /// As [`Self::count`], or with [`Engine::DancingLinks`](crate::Engine).
    pub fn count_shard(&self, puzzle: &Puzzle, shard: Shard, up_to: UpTo) -> Result<ShardResult, Error> {
        let settings = self.start();
        let preparing = with_grace(&settings);
        let job = Job::new(puzzle, rebuild(puzzle, &preparing)?, shard, up_to, &preparing)?;
        job.result(match &self.saving.path {
            Some(path) => job.resume((path, self.saving.interval), &settings),
            None => job.begin(&settings).and_then(|mut state| job.advance(&mut state, &settings)),
        })
    }

    /// As [`Self::count_shard`], and writes a proof from which [`Self::check_proof`] derives the same result.
    ///
    /// # Errors
    /// As [`Self::count_shard`], or if the file cannot be written.
    pub fn prove_shard(
        &self,
        puzzle: &Puzzle,
        shard: Shard,
        up_to: UpTo,
        proof: impl AsRef<Path>,
    ) -> Result<ShardResult, Error> {
        let settings = self.start_unsaved()?;
        let preparing = with_grace(&settings);
        let job = Job::new(puzzle, agreed(puzzle, &preparing)?, shard, up_to, &preparing)?;
        let fingerprint = job.parts[0].rebuilt.proof_fingerprint(puzzle);
        job.result(write_proof(proof.as_ref(), ProofKind::Shard, fingerprint, |out| {
            job.prove(&settings, out)
        }))
    }
}

/// Whatever is stored speaks of the checker's matrix, whose numbering is fixed for good.
struct Job<'a> {
    shard: Shard,
    /// The whole puzzle, and then any mirrorable part of it.
    parts: Vec<MatrixShard<'a>>,
    matrix: Fingerprint,
    symmetries: Fingerprint,
}

/// A shard under way, with the hash of the steps that divided the count.
type State = (Fingerprint, Tally);

impl<'a> Job<'a> {
    fn new(
        puzzle: &'a Puzzle,
        whole: Rebuilt,
        shard: Shard,
        up_to: UpTo,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let mirrorable = if up_to == UpTo::Symmetry { mirrorable_part(puzzle, settings)? } else { None };
        let (matrix, symmetries) =
            (puzzle.fingerprint(&whole.cover), whole.symmetry_fingerprint(mirrorable.as_ref()));
        let parts = [whole]
            .into_iter()
            .chain(mirrorable)
            .map(|rebuilt| MatrixShard::new(puzzle, rebuilt, shard, up_to));
        Ok(Self { shard, parts: parts.collect(), matrix, symmetries })
    }

    fn orders(&self) -> Vec<usize> {
        self.parts.iter().flat_map(|part| part.orders.clone()).collect()
    }

    fn result(&self, ended: Result<ShardSums, Error>) -> Result<ShardResult, Error> {
        let found = match ended.map_err(|error| (error.kind(), error)) {
            Ok(sums) => Ok(sums),
            Err((ErrorKind::Stopped(limit), _)) => Err(limit),
            Err((_, error)) => return Err(error),
        };
        let (shard, symmetries) = (self.shard, Some(self.symmetries));
        Ok(ShardResult {
            shard,
            puzzle: self.matrix,
            symmetries,
            orders: self.orders(),
            found,
            is_checked: false,
        })
    }

    fn begin(&self, settings: &Settings) -> Result<State, Error> {
        self.with_mirrorable_part(self.parts[0].begin(settings)?, settings)
    }

    fn with_mirrorable_part(&self, (split, mut tally): State, settings: &Settings) -> Result<State, Error> {
        let Some(part) = self.parts.get(1) else { return Ok((split, tally)) };
        let (its_split, its_tally) = part.begin(settings)?;
        tally.append(its_tally);
        Ok((joined(&[split, its_split]), tally))
    }

    /// Version 1 did not record the symmetries. The raw count does not depend on them, so that is kept and the rest is
    /// begun again, unless the shards were divided in another way than they would be now.
    fn migrate(&self, (split, mut stored): State, settings: &Settings) -> Result<State, Error> {
        let whole = &self.parts[0];
        if whole.rebuilt.has_side_rule() {
            // The fingerprint of such a puzzle has always covered all of it.
            return Ok((split, stored));
        }
        let (fresh_split, mut tally) = whole.begin(settings)?;
        if (self.shard.count() == 1 || split == fresh_split) && !stored.terms.is_empty() {
            tally.terms[0].task = stored.terms.swap_remove(0).task;
            self.with_mirrorable_part((fresh_split, tally), settings)
        } else if stored.orders == whole.orders {
            self.with_mirrorable_part((split, stored), settings)
        } else {
            Err(of_another_puzzle())
        }
    }

    fn advance(&self, (split, tally): &mut State, settings: &Settings) -> Result<ShardSums, Error> {
        Ok(ShardSums { split: *split, sums: tally.run(self.shard.count() == 1, settings)? })
    }

    fn resume(
        &self,
        file: (&Path, Option<std::time::Duration>),
        settings: &Settings,
    ) -> Result<ShardSums, Error> {
        require_resumable(settings)?;
        let up_to = ["none", "rotation", "symmetry"][self.parts[0].orders.len() - 1];
        let purpose = format!("count --up-to {up_to} --shard {}", self.shard);
        let subject = Subject { purpose, matrix: self.matrix, beyond_matrix: self.symmetries };
        let read = |input: &mut Reader| {
            Ok((input.list(Reader::number::<u8>)?.try_into().map_err(|_| Damaged)?, input.tally()?))
        };
        let (mut checkpoint, stored) = Checkpoint::open(file, &subject, read)?;
        let in_file = |error: Error| error.in_file(&file.0.to_string_lossy());
        let mut state = match stored {
            Stored::Nothing => self.begin(&with_grace(settings))?,
            Stored::Version1(state) => self.migrate(state, &with_grace(settings)).map_err(in_file)?,
            Stored::Current(state) => state,
        };
        if state.1.orders != self.orders() {
            return Err(in_file(of_another_puzzle()));
        }
        let write = |(split, tally): &State, out: &mut Writer| {
            out.numbers(split);
            out.tally(tally);
        };
        checkpoint.drive(&mut state, settings, |state, settings| self.advance(state, settings), write)
    }

    fn prove(&self, settings: &Settings, out: &mut ProofWriter) -> Result<ShardSums, Error> {
        out.number(self.shard.index() - 1);
        out.number(self.shard.count());
        let parts: Vec<_> = self.parts.iter().map(|part| part.prove(settings, out)).try_collect()?;
        Ok(parts.into_iter().reduce(ShardSums::followed_by).expect("there is the whole puzzle"))
    }
}
