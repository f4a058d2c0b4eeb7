//! The plan that the shards of a count share, and its bytes. `docs/internals/stored-work.md` gives the format.

use crate::model::fingerprint::Fingerprint;
use crate::model::{Error, Shard, unreadable};
use crate::solve::cover::shard::{Bounds, Division};
use crate::solve::cover::task::{Damaged, Reader, Writer};
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;
use std::fmt;
use std::io::Read;
use std::sync::Arc;

const MAGIC: &str = "tenfold plan ";
const VERSION: &str = "1";

/// How a count is divided among its shards. [`Solver::plan_shards`](crate::Solver::plan_shards) makes it once, and
/// [`Solver::plan`](crate::Solver::plan) has each shard use it.
#[derive(Clone)]
pub struct ShardPlan {
    /// The options that shape a plan, as the command line has them.
    pub(super) options: String,
    pub(super) puzzle: Fingerprint,
    pub(super) shards: usize,
    /// That of the whole puzzle, and then of any mirrorable part.
    pub(super) parts: Vec<Arc<MatrixPlan>>,
}

pub struct MatrixPlan {
    /// The division as a proof has it.
    pub steps: Vec<u8>,
    /// That of the raw count, then one for each symmetry that has no earlier conjugate.
    pub divisions: Vec<Division>,
}

impl MatrixPlan {
    pub fn split(&self) -> Fingerprint {
        Sha256::digest(&self.steps).into()
    }
}

impl ShardPlan {
    /// The number of shards that it was made for.
    pub fn shards(&self) -> usize {
        self.shards
    }

    /// How many of them have a part of the raw count. It is 1 if that is not split, as a count by the memo is not.
    pub fn busy_shards(&self) -> usize {
        let mut owners = BTreeSet::new();
        self.parts[0].divisions.iter().take(1).for_each(|raw| raw.add_owners(&mut owners));
        owners.len()
    }

    /// What [`Self::read`] takes back, in this and every later version.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::default();
        out.bytes = [format!("{MAGIC}{VERSION}\n{}\n", self.options).as_bytes(), &self.puzzle].concat();
        out.number(self.shards);
        out.list(&self.parts, |out, part| {
            out.number(part.steps.len());
            out.bytes.extend(&part.steps);
            out.list(&part.divisions, |out, division| division.write(out));
        });
        let checksum = Sha256::digest(&out.bytes);
        out.bytes.extend(checksum);
        out.bytes
    }

    /// Writes those bytes to a file, which appears whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, or holds something other than a plan.
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<(), Error> {
        crate::store::plan_file::write(path.as_ref(), MAGIC, &self.to_bytes())
    }

    /// Reads a plan from a file or any other stream.
    ///
    /// # Errors
    /// If the stream fails, or is not exactly what was written.
    pub fn read(mut source: impl Read) -> Result<Self, Error> {
        // What is no plan may be of any size.
        let mut bytes = Vec::new();
        (&mut source).take(MAGIC.len() as u64).read_to_end(&mut bytes).map_err(unreadable)?;
        if bytes != MAGIC.as_bytes() {
            return Err(Error::input("this is no plan, or a damaged one", "give what `tenfold plan` wrote"));
        }
        source.read_to_end(&mut bytes).map_err(unreadable)?;
        let damaged =
            || Error::input("the plan is damaged or cut short", "copy it again, or repeat `tenfold plan`");
        let (signed, checksum) = bytes.split_last_chunk::<32>().ok_or_else(damaged)?;
        let lines: Vec<&[u8]> = signed.splitn(3, |&byte| byte == b'\n').collect();
        match lines[..] {
            _ if Sha256::digest(signed)[..] != checksum[..] => Err(damaged()),
            [first, ..] if first.strip_prefix(MAGIC.as_bytes()) != Some(VERSION.as_bytes()) => {
                Err(Error::input("the plan is of a later version", "run its shards with a later Tenfold"))
            }
            [_, options, rest] => Self::parse(options, rest).map_err(|_| damaged()),
            _ => Err(damaged()),
        }
    }

    fn parse(options: &[u8], rest: &[u8]) -> Result<Self, Damaged> {
        let (&puzzle, body) = rest.split_first_chunk().ok_or(Damaged)?;
        let mut input = Reader::new(body);
        let shards = Shard::new(1, input.number()?).map_err(|_| Damaged)?.count();
        let parts = input.list(|input| {
            let length = input.number::<usize>()?;
            let steps = input.bytes.split_off(..length).ok_or(Damaged)?.to_vec();
            let mut bounds = Bounds { shards, places: 0..=length as u64 };
            let divisions = input.list(|input| Division::read(input, &mut bounds, 0))?;
            Ok(Arc::new(MatrixPlan { steps, divisions }))
        })?;
        let plan = Self { options: String::from_utf8_lossy(options).into_owned(), puzzle, shards, parts };
        (input.bytes.is_empty() && !plan.parts.is_empty()).then_some(plan).ok_or(Damaged)
    }

    /// Refuses a run that it was not made for.
    pub(super) fn require(&self, puzzle: Fingerprint, shards: usize, options: &str) -> Result<(), Error> {
        let (own, count) = (self.options.escape_debug(), self.shards);
        if self.shards != shards {
            let remedy = format!("use `--shard I/{count}`, or make a plan with `--shards {shards}`");
            Err(Error::input(format!("the plan is for {count} shards, not {shards}"), remedy))
        } else if self.options != options {
            let message = format!("the plan is for `{own}`, but this run has `{options}`");
            Err(Error::input(message, "give the plan and every shard the same puzzle and options"))
        } else if self.puzzle != puzzle {
            Err(Error::input(
                "the plan is for another puzzle",
                "make one for this puzzle with `tenfold plan`",
            ))
        } else {
            Ok(())
        }
    }
}

/// For a plan that is intact and of this puzzle, but whose numbers do not fit the matrices that are derived here.
pub(super) fn misfit() -> Error {
    Error::input(
        "the plan does not fit this version of Tenfold",
        "make it again with `tenfold plan`, and run every shard with the new one",
    )
}

impl fmt::Debug for ShardPlan {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut plan = out.debug_struct("ShardPlan");
        plan.field("shards", &self.shards).field("options", &self.options).finish_non_exhaustive()
    }
}
