//! Holds counts against those that a model file expects.

use crate::format::{Expect, Model, encoding};
use crate::model::{Counts, Error, Puzzle, UpTo};
use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use serde_json::{Deserializer, Value};

/// The key of each count in JSON and in `expect`, from the largest count to the smallest.
pub(super) const KEYS: [(UpTo, &str); 3] =
    [(UpTo::None, "raw"), (UpTo::Rotation, "up_to_rotation"), (UpTo::Symmetry, "up_to_symmetry")];

fn rank(up_to: UpTo) -> usize {
    KEYS.iter().position(|key| key.0 == up_to).expect("every count has a key")
}

impl Model {
    /// A sentence for each expected count that a listing refutes, when it has `found` so many classes. Unless it
    /// `is_complete` there may be more.
    pub fn mismatches(&self, up_to: UpTo, found: &BigUint, is_complete: bool) -> Vec<String> {
        let counted = rank(self.classes(up_to));
        let test = |(wanted, expected): &(UpTo, BigUint)| {
            mismatch(rank(*wanted), expected, counted, found, is_complete)
        };
        self.expected().counts.iter().filter_map(test).collect()
    }

    /// Every count of a matrix is its raw one.
    pub(super) fn classes(&self, up_to: UpTo) -> UpTo {
        if matches!(self.puzzle, Puzzle::Cover(_) | Puzzle::Program(_)) { UpTo::None } else { up_to }
    }

    /// [`Self::expect`], ready to be compared. It speaks of all the assemblies, and so not of those that come apart.
    pub(super) fn expected(&self) -> Expect {
        let counts = self.expect.counts.iter().filter(|_| self.puzzle.must_come_apart().is_none());
        let counts = counts.map(|(up_to, count)| (self.classes(*up_to), count.clone()));
        Expect { counts: counts.collect() }
    }
}

impl Serialize for Expect {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let entries = self.counts.iter().map(|(up_to, count)| (KEYS[rank(*up_to)].1, count.to_string()));
        Value::from_iter(entries).serialize(out)
    }
}

impl Expect {
    pub(super) fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }

    /// A sentence for each expected count that these counts refute.
    pub(super) fn mismatches(&self, counts: &Counts) -> Vec<String> {
        let known = [Some(&counts.raw), counts.up_to_rotation.as_ref(), counts.up_to_symmetry.as_ref()];
        let test = |(wanted, expected): &(UpTo, BigUint)| {
            let (nearest, found) = (0..=rank(*wanted)).rev().find_map(|rank| Some((rank, known[rank]?)))?;
            mismatch(rank(*wanted), expected, nearest, found, true)
        };
        self.counts.iter().filter_map(test).collect()
    }

    /// Adds what the results of shards in a file expect of their sum.
    pub(super) fn add_from_shards(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let text = encoding::decode(bytes, &mut Vec::new())?;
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
