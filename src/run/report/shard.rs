//! The report of a shard, and the merging of such reports.

use super::count::CountReport;
use crate::format::{Expect, Model, encoding};
use crate::model::{Error, ShardResult, UpTo};
use serde::Serialize;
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
