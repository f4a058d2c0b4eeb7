//! The report of a shard, and the merging of such reports.

use super::apart::ApartReport;
use super::count::CountReport;
use crate::format::{Expect, Model, encoding};
use crate::model::{Error, LevelCounts, ShardResult, UpTo};
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Read;

/// The result of a shard, with what its model expects, since a [`Merger`] need not have the model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ShardReport {
    /// The result.
    #[serde(flatten)]
    pub result: ShardResult,
    #[serde(skip_serializing_if = "Expect::is_empty")]
    expect: Expect,
}

impl ShardReport {
    /// The report of a shard of this model.
    pub fn new(model: &Model, result: ShardResult) -> Self {
        Self { result, expect: model.expected() }
    }
}

/// Adds up saved [`ShardReport`]s, as `tenfold merge` does.
#[derive(Clone, Debug, Default)]
pub struct Merger {
    results: Vec<(String, ShardResult)>,
    expect: Expect,
}

impl Merger {
    /// Takes in the shards of a stream, which messages call by `name`, and gives their number.
    ///
    /// # Errors
    /// As [`ShardResult::read`].
    pub fn read(&mut self, name: &str, source: impl Read) -> Result<usize, Error> {
        let bytes = encoding::read_all(source)?;
        let results = ShardResult::read(&bytes[..])?;
        self.expect.add_from_shards(&bytes)?;
        let count = results.len();
        self.results.extend(results.into_iter().map(|result| (name.to_owned(), result)));
        Ok(count)
    }

    /// What the user should know, if shards of version 1 may have a count up to symmetry that is no longer ours.
    pub fn warning(&self) -> Option<&'static str> {
        let has_no_mirror = |(_, result): &(String, ShardResult)| {
            result.symmetries.is_none()
                && matches!(result.orders[..], [_, rotations, all] if rotations == all)
        };
        self.results.iter().any(has_no_mirror).then_some(
            "shards of version 1 keep mirror images apart unless every piece has a twin. If the puzzle has ranges of \
             copies, run them again for the count up to symmetry",
        )
    }

    /// Whether the shards are of a take-apart analysis, so that [`Self::finish_levels`] gives their result.
    pub fn has_levels(&self) -> bool {
        self.results.iter().any(|(_, result)| result.levels.is_some())
    }

    /// The levels, counted `up_to` this, or else as the shards were asked to.
    ///
    /// # Errors
    /// As [`ShardResult::merge`], or if the shards have no levels.
    pub fn finish_levels(self, up_to: Option<UpTo>) -> Result<ApartReport, Error> {
        ShardResult::merge(self.results.iter().map(|(name, result)| (name, result.clone())))?;
        let results =
            self.results.into_iter().filter_map(|(_, result)| Some((result.shard.index(), result.levels?)));
        let (asked, parts): (Vec<_>, Vec<_>) = results.collect::<BTreeMap<_, _>>().into_values().unzip();
        let no_levels = || Error::input("the shards have no levels", "run them with `tenfold apart`");
        let up_to = up_to.unwrap_or(*asked.first().ok_or_else(no_levels)?);
        let rows = parts.iter().flat_map(LevelCounts::rows).map(|(level, counts)| (level, counts.clone()));
        let hardest =
            parts.iter().flat_map(|part| &part.hardest).min_by_key(|one| Reverse(one.level())).cloned();
        let mut report =
            ApartReport::new(LevelCounts { hardest, ..LevelCounts::new(rows) }, up_to, &self.expect);
        if report.counts.hardest.is_some() {
            let words = "the hardest assembly and its moves, until `tenfold check` reads this as JSON";
            report.claims = report.claims.not_checked("solution", "").not_checked("moves", words);
        }
        Ok(report.claiming(false, "the counts, that each level is the least, and that the rest are stuck"))
    }

    /// The counts, or `only` one of them. They are held against what the `model` expects or, without one, the shards.
    ///
    /// # Errors
    /// As [`ShardResult::merge`], or if the shards lack the count that is asked for.
    pub fn finish(self, model: Option<&Model>, only: Option<UpTo>) -> Result<CountReport, Error> {
        let is_checked =
            self.results.iter().all(|(_, result)| result.is_checked() || result.stopped().is_some());
        let expected = model.map_or(self.expect, Model::expected);
        let report = CountReport::new(ShardResult::merge(self.results)?, only, &expected);
        if report.counts().next().is_none() {
            let remedy = "leave out `--up-to`; a matrix has only the raw count";
            return Err(Error::input("the shards do not have that count", remedy));
        }
        let words = match is_checked {
            true => "the count, since `check` has replayed the proof of every shard",
            false => "the count. For an independent proof, use `--prove` and then `check` on each shard",
        };
        Ok(report.claiming(is_checked, words))
    }
}
