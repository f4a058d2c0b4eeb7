//! A census as the solver's settings ask for it: whole or one shard, with a checkpoint or without.

use crate::model::fingerprint::{Fingerprint, joined};
use crate::model::{Error, Puzzle, Shard, ShardResult, ShardSums, UpTo};
use crate::run::Solver;
use crate::run::census::Census;
use crate::run::compilation::Compilation;
use crate::run::judge::Judge;
use crate::run::solver::with_grace;
use crate::solve::Settings;

impl Solver {
    /// `grades` is what a checkpoint calls them. Gives the hash of the division into shards.
    pub(in crate::run) fn run_census(
        &self,
        census: &mut Census,
        #[cfg_attr(not(feature = "files"), expect(unused_variables))] grades: &str,
        shard: Option<Shard>,
        settings: &Settings,
    ) -> Result<Fingerprint, Error> {
        #[cfg(feature = "files")]
        if let Some(file) = self.checkpoint_file() {
            return census.resume(grades, shard.map_or_else(|| Shard::new(1, 1), Ok)?, file, settings);
        }
        let Some(shard) = shard else { return census.take(settings).map(|()| Fingerprint::default()) };
        let (unlisted, division) = census.divide(shard, settings)?;
        unlisted
            .map_or(Ok(()), |unlisted| census.read(&mut unlisted.resume(settings), settings))
            .map(|()| division)
    }

    /// Each class is listed in one shard, so the shards' counts simply add up.
    pub(in crate::run) fn shard_coming_apart(
        &self,
        puzzle: &Puzzle,
        shard: Shard,
        up_to: UpTo,
        wants_levels: bool,
    ) -> Result<ShardResult, Error> {
        if self.plan.is_some() {
            return Err(super::takes_no_plan());
        }
        let settings = self.start();
        let preparing = with_grace(&settings);
        let compilation = Compilation::new(puzzle, &preparing)?;
        let judge = Judge::new(&compilation);
        let (judge, grades) =
            if wants_levels { (judge.with_levels(), "level") } else { (judge, "stuck pieces") };
        let (mut census, mut levels) = (Census::new(judge, &preparing)?, None);
        let orders = vec![1; if wants_levels { 3 } else { up_to as usize + 1 }];
        let found = self.run_census(&mut census, grades, Some(shard), &settings).and_then(|split| {
            levels = wants_levels.then(|| census.levels(&settings)).transpose()?;
            Ok(ShardSums { split, sums: census.solutions().sums(&orders) })
        });
        let statement = puzzle.statement_fingerprint();
        Ok(ShardResult {
            shard,
            puzzle: joined(&[compilation.encoding.cover().fingerprint(), statement]),
            symmetries: Some(statement),
            found: ShardSums::unless_stopped(found)?,
            orders,
            levels: levels.map(|levels| (up_to, levels)),
            is_checked: false,
        })
    }
}
