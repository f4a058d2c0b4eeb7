//! All of one shard's work on a puzzle.

use super::part::MatrixShard;
use crate::check::rebuild::{Rebuilt, mirrorable_part};
use crate::model::fingerprint::{Fingerprint, joined};
use crate::model::{Error, ProofWriter, Puzzle, Shard, ShardResult, ShardSums, UpTo};
use crate::solve::Settings;
use crate::solve::cover::Tally;
use itertools::Itertools;

/// Whatever is stored speaks of the checker's matrix, whose numbering is fixed for good.
pub struct Job<'a> {
    pub shard: Shard,
    /// The whole puzzle, and then any mirrorable part of it.
    pub parts: Vec<MatrixShard<'a>>,
    pub matrix: Fingerprint,
    pub symmetries: Fingerprint,
}

/// A shard under way, with the hash of the steps that divided the count.
pub type State = (Fingerprint, Tally);

impl<'a> Job<'a> {
    pub fn new(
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

    pub fn orders(&self) -> Vec<usize> {
        self.parts.iter().flat_map(|part| part.orders.clone()).collect()
    }

    pub fn result(&self, ended: Result<ShardSums, Error>) -> Result<ShardResult, Error> {
        let found = ShardSums::unless_stopped(ended)?;
        let (shard, symmetries) = (self.shard, Some(self.symmetries));
        Ok(ShardResult {
            shard,
            puzzle: self.matrix,
            symmetries,
            orders: self.orders(),
            found,
            levels: None,
            is_checked: false,
        })
    }

    pub fn begin(&self, settings: &Settings) -> Result<State, Error> {
        self.with_mirrorable_part(self.parts[0].begin(settings)?, settings)
    }

    pub fn with_mirrorable_part(
        &self,
        (split, mut tally): State,
        settings: &Settings,
    ) -> Result<State, Error> {
        let Some(part) = self.parts.get(1) else { return Ok((split, tally)) };
        let (its_split, its_tally) = part.begin(settings)?;
        tally.append(its_tally);
        Ok((joined(&[split, its_split]), tally))
    }

    pub fn advance(&self, (split, tally): &mut State, settings: &Settings) -> Result<ShardSums, Error> {
        Ok(ShardSums { split: *split, sums: tally.run(self.shard.count() == 1, settings)? })
    }

    pub fn prove(&self, settings: &Settings, out: &mut ProofWriter) -> Result<ShardSums, Error> {
        out.number(self.shard.index() - 1);
        out.number(self.shard.count());
        let parts: Vec<_> = self.parts.iter().map(|part| part.prove(settings, out)).try_collect()?;
        Ok(parts.into_iter().reduce(ShardSums::followed_by).expect("there is the whole puzzle"))
    }
}
