//! One shard's part of Burnside's sums for one matrix.

use crate::check::rebuild::Rebuilt;
use crate::model::fingerprint::Fingerprint;
use crate::model::{Error, Outcome, ProofWriter, Puzzle, Shard, ShardSums, UpTo};
use crate::run::burnside::{count, orders};
use crate::solve::Settings;
use crate::solve::cover::shard::{Divider, Share};
use crate::solve::cover::task::Task;
use crate::solve::cover::{Tally, earlier_conjugates, fold, prove};
use num_bigint::BigUint;
use sha2::{Digest, Sha256};
use std::io::Cursor;

pub struct MatrixShard<'a> {
    pub puzzle: &'a Puzzle,
    pub rebuilt: Rebuilt,
    shard: Shard,
    up_to: UpTo,
    pub orders: Vec<usize>,
}

struct Division<'a> {
    steps: Vec<u8>,
    earlier: Vec<Option<usize>>,
    /// That of the raw count, then one for each symmetry that has no earlier conjugate.
    shares: Vec<Share<'a>>,
}

impl<'a> MatrixShard<'a> {
    pub fn new(puzzle: &'a Puzzle, rebuilt: Rebuilt, shard: Shard, up_to: UpTo) -> Self {
        let orders = orders(puzzle, up_to, [rebuilt.rotations, rebuilt.symmetries.len()]);
        Self { puzzle, rebuilt, shard, up_to, orders }
    }

    fn divide<'s>(&'s self, settings: &Settings) -> Result<Division<'s>, Error> {
        let Rebuilt { cover, symmetries, is_hopeless, .. } = &self.rebuilt;
        let (mut steps, mut divider) = (Cursor::new(Vec::new()), Divider::new(self.shard, settings)?);
        let mut out = ProofWriter::new(&mut steps);
        out.number(self.orders.len() - 1);
        let mut divide =
            |cover: &_, known: &'s [_], out: &mut ProofWriter| match self.puzzle.side_rule().is_some() {
                true => Ok(divider.leave_whole(cover, known, out)),
                false => divider.divide(cover, known, out),
            };
        let earlier = earlier_conjugates(symmetries, self.orders[self.orders.len() - 1] - 1);
        let mut shares = Vec::new();
        if !is_hopeless {
            shares.push(divide(cover, symmetries, &mut out)?);
            for (symmetry, seen) in symmetries.iter().zip(&earlier) {
                out.number(seen.map_or(0, |seen| seen + 1));
                shares.extend(
                    seen.is_none().then(|| divide(&fold(cover, symmetry), &[], &mut out)).transpose()?,
                );
            }
        }
        out.finish().expect("memory takes any write");
        Ok(Division { steps: steps.into_inner(), earlier, shares })
    }

    /// The hash of the steps that divide the count, and all of this shard's work.
    pub fn begin(&self, settings: &Settings) -> Result<(Fingerprint, Tally), Error> {
        let Division { steps, earlier, shares } = self.divide(settings)?;
        let tally = match self.filtered(settings)? {
            Some(sums) => Tally::known(self.orders.clone(), sums),
            None => self.tally(&earlier, shares.into_iter().map(Share::into_task)),
        };
        Ok((Sha256::digest(steps).into(), tally))
    }

    /// A hopeless puzzle has no tasks.
    fn tally(&self, earlier: &[Option<usize>], mut tasks: impl Iterator<Item = Task>) -> Tally {
        Tally::new(self.orders.clone(), earlier, |_| tasks.next().unwrap_or(Task::Done(BigUint::ZERO)))
    }

    /// The engines know nothing of a side rule. The first shard then does it all, by a search of its own.
    fn filtered(&self, settings: &Settings) -> Result<Option<Vec<BigUint>>, Error> {
        let is_ours = self.puzzle.side_rule().is_some() && self.shard.index() == 1;
        let counts = is_ours
            .then(|| count(self.puzzle, self.up_to, settings).and_then(Outcome::complete))
            .transpose()?;
        Ok(counts.map(|counts| counts.sums(&self.orders)))
    }

    pub fn prove(&self, settings: &Settings, out: &mut ProofWriter) -> Result<ShardSums, Error> {
        let Division { steps, earlier, shares } = self.divide(settings)?;
        let mut written = 0;
        let mut steps_before =
            |place: u64| steps[std::mem::replace(&mut written, place as usize)..place as usize].to_vec();
        let proving =
            if self.puzzle.side_rule().is_some() { prove::listing(settings) } else { settings.clone() };
        let counts =
            shares.into_iter().map(|share| share.prove(&mut steps_before, 0, &proving, out).map(Task::Done));
        let mut tally = self.tally(&earlier, counts.collect::<Result<Vec<_>, _>>()?.into_iter());
        out.bytes(&steps_before(steps.len() as u64));
        let sums = self.filtered(settings)?.map_or_else(|| tally.run(false, settings), Ok)?;
        sums.iter().for_each(|sum| out.big(sum));
        Ok(ShardSums { split: Sha256::digest(&steps).into(), sums })
    }
}
