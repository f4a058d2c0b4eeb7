//! One shard's part of Burnside's sums for one matrix.

use super::plan::{MatrixPlan, misfit};
use crate::check::rebuild::{Permutation, Rebuilt};
use crate::model::fingerprint::Fingerprint;
use crate::model::{Error, Outcome, ProofWriter, Puzzle, Shard, ShardSums, UpTo};
use crate::run::burnside::{count, orders};
use crate::solve::Settings;
use crate::solve::cover::shard::{Divider, Division, Share};
use crate::solve::cover::task::Task;
use crate::solve::cover::{Tally, earlier_conjugates, fold, prove};
use num_bigint::BigUint;
use std::io::Cursor;
use std::sync::Arc;

pub struct MatrixShard<'a> {
    pub puzzle: &'a Puzzle,
    pub rebuilt: Rebuilt,
    shard: Shard,
    up_to: UpTo,
    pub orders: Vec<usize>,
    /// Without one, the shard makes its own.
    pub plan: Option<Arc<MatrixPlan>>,
}

/// This shard's work under a plan.
struct Shares<'a> {
    plan: Arc<MatrixPlan>,
    earlier: Vec<Option<usize>>,
    /// One for each division of the plan.
    shares: Vec<Share<'a>>,
}

impl<'a> MatrixShard<'a> {
    pub fn new(puzzle: &'a Puzzle, rebuilt: Rebuilt, shard: Shard, up_to: UpTo) -> Self {
        let orders = orders(puzzle, up_to, [rebuilt.rotations, rebuilt.symmetries.len()]);
        Self { puzzle, rebuilt, shard, up_to, orders, plan: None }
    }

    fn earlier_conjugates(&self) -> Vec<Option<usize>> {
        earlier_conjugates(&self.rebuilt.symmetries, self.orders[self.orders.len() - 1] - 1)
    }

    /// A plan that `is_shared` is made once, and any other by every shard.
    pub fn divide(&self, is_shared: bool, settings: &Settings) -> Result<Arc<MatrixPlan>, Error> {
        let Rebuilt { cover, symmetries, is_hopeless, .. } = &self.rebuilt;
        let mut divider = Divider::new(self.shard, settings)?.shared(is_shared);
        let (mut steps, mut divisions) = (Cursor::new(Vec::new()), Vec::new());
        let mut out = ProofWriter::new(&mut steps);
        out.number(self.orders.len() - 1);
        let mut divide = |cover: &_, known: &[_], out: &mut ProofWriter| match self.puzzle.side_rule() {
            Some(_) => Ok(Divider::leave_whole(out)),
            None => divider.divide(cover, known, out),
        };
        if !is_hopeless {
            divisions.push(divide(cover, symmetries, &mut out)?);
            for (symmetry, seen) in symmetries.iter().zip(self.earlier_conjugates()) {
                out.number(seen.map_or(0, |seen| seen + 1));
                divisions.extend(
                    seen.is_none().then(|| divide(&fold(cover, symmetry), &[], &mut out)).transpose()?,
                );
            }
        }
        out.finish().expect("memory takes any write");
        Ok(Arc::new(MatrixPlan { steps: steps.into_inner(), divisions }))
    }

    fn shares(&self, settings: &Settings) -> Result<Shares<'_>, Error> {
        let Rebuilt { cover, symmetries, is_hopeless, .. } = &self.rebuilt;
        let plan = self.plan.clone().map_or_else(|| self.divide(false, settings), Ok)?;
        let (own, earlier) = (self.shard.index() - 1, self.earlier_conjugates());
        let firsts = symmetries.iter().zip(&earlier).filter(|(_, seen)| seen.is_none());
        let counted: Vec<_> = [None].into_iter().chain(firsts.map(|(symmetry, _)| Some(symmetry))).collect();
        let share = |(division, symmetry): (&Division, &Option<&Permutation>)| match symmetry {
            None => division.share(own, cover, symmetries).ok(),
            Some(_) if !division.concerns(own) => Some(Share::NOTHING),
            Some(symmetry) => division.share(own, &fold(cover, symmetry), &[]).ok(),
        };
        let is_complete = plan.divisions.len() == if *is_hopeless { 0 } else { counted.len() };
        let shares: Option<Vec<_>> = plan.divisions.iter().zip(&counted).map(share).collect();
        match shares.filter(|_| is_complete) {
            Some(shares) => Ok(Shares { plan, earlier, shares }),
            None if self.plan.is_some() => Err(misfit()),
            None => Err(Error::internal("a shard's own plan does not fit its matrix")),
        }
    }

    /// The hash of the steps that divide the count, and all of this shard's work.
    pub fn begin(&self, settings: &Settings) -> Result<(Fingerprint, Tally), Error> {
        let Shares { plan, earlier, shares } = self.shares(settings)?;
        let tally = match self.filtered(settings)? {
            Some(sums) => Tally::known(self.orders.clone(), sums),
            None => self.tally(&earlier, shares.into_iter().map(Share::into_task)),
        };
        Ok((plan.split(), tally))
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
        let Shares { plan, earlier, shares } = self.shares(settings)?;
        let (steps, mut written) = (&plan.steps, 0);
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
        Ok(ShardSums { split: plan.split(), sums })
    }
}
