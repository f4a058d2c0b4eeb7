//! A fixed part of a count, and what became of it.

use super::fingerprint::{Fingerprint, joined};
use super::{Counts, Error, ErrorKind, LevelCounts, Limit, UpTo, limits};
use num_bigint::BigUint;
use std::fmt;
use std::str::FromStr;

/// One of a number of parts of a count. It is the same part on every machine.
///
/// It is written `I/N`, with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Part `index` of `count`, from 1.
    ///
    /// # Errors
    /// If there is no such part, or there are more than 100,000.
    pub fn new(index: usize, count: usize) -> Result<Self, Error> {
        if !(1..=limits::SHARDS).contains(&count) {
            let remedy = format!("choose from 1 to {} shards", limits::SHARDS);
            return Err(Error::input(format!("a count cannot have {count} shards"), remedy));
        }
        if !(1..=count).contains(&index) {
            return Err(Error::input(
                format!("there is no shard {index} of {count}"),
                format!("number them from 1 to {count}"),
            ));
        }
        Ok(Self { index, count })
    }

    /// Which part this is, from 1.
    pub fn index(self) -> usize {
        self.index
    }

    /// The number of parts.
    pub fn count(self) -> usize {
        self.count
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.trim().parse().ok().zip(count.trim().parse().ok()));
        let (index, count) = numbers
            .ok_or_else(|| Error::input(format!("`{text}` is no shard"), "write it as I/N, such as 3/64"))?;
        Self::new(index, count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}

/// What one shard adds to the counts of a puzzle. [`Self::merge`] makes the counts from all of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShardResult {
    pub(crate) shard: Shard,
    /// That of the checker's matrix.
    pub(crate) puzzle: Fingerprint,
    /// That of its symmetries, which version 1 did not record.
    pub(crate) symmetries: Option<Fingerprint>,
    /// The order of the group of each count that was asked for, and then of the three of any mirrorable part.
    pub(crate) orders: Vec<usize>,
    pub(crate) found: Result<ShardSums, Limit>,
    /// For a finished shard of a take-apart analysis: the classes that were asked about, and what it found.
    pub(crate) levels: Option<(UpTo, LevelCounts)>,
    /// The checker has derived it from a proof.
    pub(crate) is_checked: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ShardSums {
    /// The hash of the steps that divide the count.
    pub split: Fingerprint,
    /// For each group, this shard's part of the solutions that its elements fix.
    pub sums: Vec<BigUint>,
}

impl ShardSums {
    /// A limit is part of a shard's result, and no error.
    pub fn unless_stopped(ended: Result<Self, Error>) -> Result<Result<Self, Limit>, Error> {
        match ended.as_ref().map_err(Error::kind) {
            Err(ErrorKind::Stopped(limit)) => Ok(Err(limit)),
            _ => ended.map(Ok),
        }
    }

    /// Those of a puzzle, followed by those of its mirrorable part.
    pub fn followed_by(self, part: Self) -> Self {
        Self { split: joined(&[self.split, part.split]), sums: [self.sums, part.sums].concat() }
    }
}

impl ShardResult {
    /// Which part this is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The limit that left it unfinished, if any did.
    pub fn stopped(&self) -> Option<Limit> {
        self.found.as_ref().err().copied()
    }

    /// Whether it comes from the checker, which derived it from a proof.
    pub fn is_checked(&self) -> bool {
        self.is_checked
    }
}

impl Counts {
    /// From the solutions that the elements of each group fix, in all, unless those are no multiple of its order.
    pub(crate) fn from_sums(sums: &[BigUint], orders: &[usize]) -> Option<Self> {
        let classes = |sums: &[BigUint], orders: &[usize]| {
            let classes = sums
                .iter()
                .zip(orders)
                .map(|(sum, &order)| (sum % order == BigUint::ZERO).then(|| sum / order));
            let mut classes = classes.collect::<Option<Vec<_>>>()?.into_iter();
            Some(Self {
                raw: classes.next()?,
                up_to_rotation: classes.next(),
                up_to_symmetry: classes.next(),
            })
        };
        match orders.len() {
            ..=3 => classes(sums, orders),
            _ => classes(sums, orders)?.with_mirrorable_part(&classes(sums.get(3..)?, &orders[3..])?),
        }
    }

    /// Takes the counts of a puzzle under its rotations, and those of the part of it that a mirror turns into solutions.
    /// Only classes within that part merge.
    pub(crate) fn with_mirrorable_part(self, part: &Self) -> Option<Self> {
        let (all, mirrorable) = (self.up_to_rotation.as_ref()?, part.up_to_rotation.as_ref()?);
        let unmirrored = (all >= mirrorable).then(|| all - mirrorable)?;
        Some(Self { up_to_symmetry: Some(unmirrored + part.up_to_symmetry.as_ref()?), ..self })
    }

    /// The reverse of [`Self::from_sums`].
    pub(crate) fn sums(self, orders: &[usize]) -> Vec<BigUint> {
        let counts = [Some(self.raw), self.up_to_rotation, self.up_to_symmetry];
        counts.into_iter().flatten().zip(orders).map(|(count, &order)| count * order).collect()
    }
}
