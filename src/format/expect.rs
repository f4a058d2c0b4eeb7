//! Holds counts against those that a model file expects.

use super::{Expect, Model, encoding};
use crate::model::{Counts, Error, Puzzle, ShardResult, UpTo};
use itertools::Itertools;
use num_bigint::BigUint;
use serde_json::{Deserializer, Value};
use std::io::Read;

/// From the largest count to the smallest.
const KEYS: [(UpTo, &str); 3] =
    [(UpTo::None, "raw"), (UpTo::Rotation, "up_to_rotation"), (UpTo::Symmetry, "up_to_symmetry")];

fn rank(up_to: UpTo) -> usize {
    KEYS.iter().position(|key| key.0 == up_to).expect("every count has a key")
}

impl Model {
    /// [`Self::expect`], ready to be compared. Every count of a matrix is its raw one.
    pub fn expected(&self) -> Expect {
        let is_matrix = matches!(self.puzzle, Puzzle::Cover(_));
        let counts = self.expect.counts.iter().cloned();
        Expect {
            counts: counts
                .map(|(up_to, count)| (if is_matrix { UpTo::None } else { up_to }, count))
                .collect(),
        }
    }
}

impl Expect {
    /// A sentence for each expected count that these counts refute.
    ///
    /// ```
    /// use tenfold::{Model, Solver};
    ///
    /// let model = Model::parse("box = [3, 3, 3]\npieces = 'soma'\nexpect = { up_to_rotation = 240 }")?;
    /// let counts = Solver::new().count(&model.puzzle)?.complete()?;
    /// assert_eq!(model.expected().mismatches(&counts), ["`up_to_rotation` is 480, but the model expects 240"]);
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    pub fn mismatches(&self, counts: &Counts) -> Vec<String> {
        let known = [Some(&counts.raw), counts.up_to_rotation.as_ref(), counts.up_to_symmetry.as_ref()];
        let test = |(wanted, expected): &(UpTo, BigUint)| {
            let (nearest, found) = (0..=rank(*wanted)).rev().find_map(|rank| Some((rank, known[rank]?)))?;
            mismatch(rank(*wanted), expected, nearest, found, true)
        };
        self.counts.iter().filter_map(test).collect()
    }

    /// As [`Self::mismatches`], when so many classes have been found. Unless it `is_complete` there may be more.
    pub fn mismatches_of_listing(&self, up_to: UpTo, found: &BigUint, is_complete: bool) -> Vec<String> {
        let test = |(wanted, expected): &(UpTo, BigUint)| {
            mismatch(rank(*wanted), expected, rank(up_to), found, is_complete)
        };
        self.counts.iter().filter_map(test).collect()
    }

    /// [`ShardResult::to_json`] with these expectations under `expect`, since merging does not read the model.
    pub fn shard_json(&self, result: &ShardResult) -> String {
        let mut line = result.to_json();
        if !self.counts.is_empty() {
            let entries = self.counts.iter().map(|(up_to, count)| (KEYS[rank(*up_to)].1, count.to_string()));
            line.insert_str(line.len() - "}".len(), &format!(",\"expect\":{}", Value::from_iter(entries)));
        }
        line
    }

    /// Adds what the results of shards in a stream expect of their sum.
    ///
    /// # Errors
    /// If the stream fails, or an `expect` in it is damaged. Other damage is left to
    /// [`ShardResult::read`].
    pub fn add_from_shards(&mut self, source: impl Read) -> Result<(), Error> {
        let bytes = encoding::read_all(source)?;
        let text = encoding::decode(&bytes, &mut Vec::new())?;
        let results = Deserializer::from_str(text.trim_start_matches('\u{feff}')).into_iter::<Value>();
        for expect in results.map_while(Result::ok).filter_map(|result| result.get("expect").cloned()) {
            let entry = |(key, count): (&String, &Value)| {
                Some((KEYS.iter().find(|known| known.1 == key)?.0, count.as_str()?.parse().ok()?))
            };
            let counts: Option<Vec<_>> =
                expect.as_object().and_then(|expect| expect.iter().map(entry).collect());
            let damaged =
                || Error::input("the `expect` of the shard's result is damaged", "run that shard again");
            self.counts.extend(counts.ok_or_else(damaged)?);
        }
        self.counts =
            self.counts.drain(..).unique_by(|(up_to, count)| (rank(*up_to), count.clone())).collect();
        Ok(())
    }
}

/// One count limits the others: a larger group has no more classes, and has one if there is any solution.
fn mismatch(
    wanted: usize,
    expected: &BigUint,
    counted: usize,
    found: &BigUint,
    is_complete: bool,
) -> Option<String> {
    let least = if wanted <= counted { found.clone() } else { found.clone().min(1u8.into()) };
    let most = (is_complete && (wanted >= counted || *found == BigUint::ZERO)).then_some(found);
    let known = match most {
        _ if *expected >= least && most.is_none_or(|most| expected <= most) => return None,
        Some(most) if *most == least => least.to_string(),
        Some(most) if expected > most => format!("at most {most}"),
        _ => format!("at least {least}"),
    };
    Some(format!("`{}` is {known}, but the model expects {expected}", KEYS[wanted].1))
}
