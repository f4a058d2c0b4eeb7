//! All of one shard's work on a puzzle.

use super::part::MatrixShard;
use super::plan::{ShardPlan, misfit};
use crate::check::rebuild::{Rebuilt, mirrorable_part};
use crate::model::fingerprint::{Fingerprint, joined};
use crate::model::{Error, ProofWriter, Puzzle, Shard, ShardResult, ShardSums, UpTo};
use crate::solve::Settings;
use crate::solve::cover::Tally;
use itertools::Itertools;
use std::sync::Arc;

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

    /// The last count that it makes, as `--up-to` names it.
    pub fn up_to(&self) -> &'static str {
        ["none", "rotation", "symmetry"][self.parts[0].orders.len() - 1]
    }

    /// Those that shape a plan.
    fn options(&self, settings: &Settings) -> String {
        let speedups =
            [(settings.symmetry, "symmetry"), (settings.reduce, "reduction"), (settings.memo, "memo")];
        let unused = speedups.iter().filter(|(is_used, _)| !is_used).map(|(_, name)| format!(" --no-{name}"));
        format!("--up-to {} --engine {}{}", self.up_to(), settings.engine.name(), unused.format(""))
    }

    /// The plan for all the shards of this count.
    pub fn plan(&self, settings: &Settings) -> Result<ShardPlan, Error> {
        Ok(ShardPlan {
            options: self.options(settings),
            puzzle: joined(&[self.matrix, self.symmetries]),
            shards: self.shard.count(),
            parts: self.parts.iter().map(|part| part.divide(true, settings)).try_collect()?,
        })
    }

    /// The job under a plan, which must have been made for it.
    pub fn following(mut self, plan: Option<&ShardPlan>, settings: &Settings) -> Result<Self, Error> {
        let Some(plan) = plan else { return Ok(self) };
        plan.require(joined(&[self.matrix, self.symmetries]), self.shard.count(), &self.options(settings))?;
        if plan.parts.len() != self.parts.len() {
            return Err(misfit());
        }
        self.parts.iter_mut().zip(&plan.parts).for_each(|(part, plan)| part.plan = Some(Arc::clone(plan)));
        Ok(self)
    }

    /// The hash of the steps that divide the count, if there is a plan.
    pub fn planned_split(&self) -> Option<Fingerprint> {
        let splits = self.parts.iter().filter_map(|part| part.plan.as_ref()).map(|plan| plan.split());
        splits.reduce(|whole, part| joined(&[whole, part]))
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
