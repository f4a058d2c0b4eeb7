//! A count, or a shard of one, with a checkpoint.

use crate::model::{Counts, Error, Outcome, Puzzle, Shard, ShardResult, ShardSums, UpTo};
use crate::run::Solver;
use crate::run::burnside::{as_far_as, classes};
use crate::run::census::Census;
use crate::run::compilation::Compilation;
use crate::run::judge::Judge;
use crate::run::shard::job::{Job, State};
use crate::run::solver::with_grace;
use crate::solve::cover::task::{Damaged, Reader, Writer};
use crate::solve::{Ability, Settings};
use crate::store::checkpoint::{Checkpoint, Saving, Stored, Subject, of_another_puzzle};

impl Solver {
    /// A count with a checkpoint is a census, or else the only shard of one.
    pub(in crate::run) fn resume_count(
        &self,
        puzzle: &Puzzle,
        up_to: UpTo,
        file: Saving,
    ) -> Result<Outcome<Counts>, Error> {
        if let Some(rule) = puzzle.side_rule() {
            let settings = self.start();
            let preparing = with_grace(&settings);
            let mut census = Census::new(Judge::new(&Compilation::new(puzzle, &preparing)?), &preparing)?;
            let ended = census.resume(rule.forbids, Shard::new(1, 1)?, file, &settings).map(drop);
            return census.outcome(ended, |census| as_far_as(census.solutions(), up_to));
        }
        let mut unplanned = self.clone();
        unplanned.plan = None;
        let counts = unplanned.count_shard(puzzle, Shard::new(1, 1)?, up_to).and_then(
            |ShardResult { found, orders, .. }| classes(&found.map_err(Error::stopped)?.sums, &orders),
        );
        Outcome::of(counts, Counts::default)
    }
}

impl Job<'_> {
    pub fn resume(&self, file: Saving, settings: &Settings) -> Result<ShardSums, Error> {
        settings.engine.require(Ability::Resuming)?;
        let purpose = format!("count --up-to {} --shard {}", self.up_to(), self.shard);
        let subject = Subject { purpose, matrix: self.matrix, beyond_matrix: self.symmetries };
        let read = |input: &mut Reader| {
            Ok((input.list(Reader::number::<u8>)?.try_into().map_err(|_| Damaged)?, input.tally()?))
        };
        let (mut checkpoint, stored) = Checkpoint::open(file, &subject, read)?;
        let in_file = |error: Error| error.in_file(&file.0.to_string_lossy());
        let mut state = match stored {
            Stored::Nothing => self.begin(&with_grace(settings))?,
            Stored::Version1(state) => self.migrate(state, &with_grace(settings)).map_err(in_file)?,
            Stored::Current(state) => state,
        };
        if state.1.orders != self.orders() {
            return Err(in_file(of_another_puzzle()));
        }
        if self.planned_split().is_some_and(|split| split != state.0) {
            return Err(in_file(Error::input(
                "the checkpoint was not begun with this plan",
                "repeat the command that wrote it, or remove it to start afresh",
            )));
        }
        let write = |(split, tally): &State, out: &mut Writer| {
            out.numbers(split);
            out.tally(tally);
        };
        checkpoint.drive(&mut state, settings, |state, settings| self.advance(state, settings), write)
    }

    /// Version 1 did not record the symmetries. The raw count does not depend on them, so that is kept and the rest is
    /// begun again, unless the shards were divided in another way than they would be now.
    fn migrate(&self, (split, mut stored): State, settings: &Settings) -> Result<State, Error> {
        let whole = &self.parts[0];
        if whole.puzzle.side_rule().is_some() {
            // The fingerprint of such a puzzle has always covered all of it.
            return Ok((split, stored));
        }
        let (fresh_split, mut tally) = whole.begin(settings)?;
        if (self.shard.count() == 1 || split == fresh_split) && !stored.terms.is_empty() {
            tally.terms[0].task = stored.terms.swap_remove(0).task;
            self.with_mirrorable_part((fresh_split, tally), settings)
        } else if stored.orders == whole.orders {
            self.with_mirrorable_part((split, stored), settings)
        } else {
            Err(of_another_puzzle())
        }
    }
}
