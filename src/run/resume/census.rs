//! A census, or a shard of one, with a checkpoint.

use super::subject::listing_subject;
use crate::model::fingerprint::Fingerprint;
use crate::model::{Error, Shard};
use crate::run::census::Census;
use crate::run::solver::with_grace;
use crate::run::tester::Grade;
use crate::solve::cover::Unlisted;
use crate::solve::cover::task::{Damaged, Reader, Writer};
use crate::solve::{Ability, Settings};
use crate::store::checkpoint::{Checkpoint, Saving, Stored};
use std::sync::Arc;

/// The counts so far, and what is still to be seen.
type State<'a> = (&'a mut Census, Option<Unlisted>);

impl Census {
    /// As [`Self::take`], for one shard. `grades` is what the checkpoint calls them. Gives the hash of the division.
    pub fn resume(
        &mut self,
        grades: &str,
        shard: Shard,
        file: Saving,
        settings: &Settings,
    ) -> Result<Fingerprint, Error> {
        settings.engine.require(Ability::Resuming)?;
        let compilation = Arc::clone(&self.judge.compilation);
        let (cover, is_apart) =
            (compilation.encoding.cover(), compilation.puzzle.must_come_apart().is_some());
        let mut division = Fingerprint::default();
        let read = |input: &mut Reader| {
            self.tallies = input.list(|input| Ok([input.number()?, input.number()?, input.number()?]))?;
            let unlisted = input.list(|input| Unlisted::read(cover, input))?.pop();
            if is_apart {
                division = input.list(Reader::number::<u8>)?.try_into().map_err(|_| Damaged)?;
                self.judge.waiting = input.solutions(cover)?.into();
                self.highest = input.solutions(cover)?.pop().map(|options| (options, Grade::default()));
            }
            Some(unlisted).filter(|_| !self.tallies.is_empty()).ok_or(Damaged)
        };
        let of_shard = if is_apart { format!(" --shard {shard}") } else { String::new() };
        let subject = listing_subject(&compilation, format!("count, by {grades}{of_shard}"));
        let (mut checkpoint, stored) = Checkpoint::open(file, &subject, read)?;
        let unlisted = match stored {
            // Version 1 had a census only of snakes, whose matrix and legend decide their symmetries.
            Stored::Version1(stored) | Stored::Current(stored) => stored,
            Stored::Nothing => {
                let unlisted;
                (unlisted, division) = self.divide(shard, &with_grace(settings))?;
                unlisted
            }
        };
        let write = |(census, unlisted): &State, out: &mut Writer| {
            out.list(&census.tallies, |out, tally| tally.iter().for_each(|&count| out.number(count)));
            out.list(unlisted, |out, unlisted| unlisted.write(out));
            if is_apart {
                out.numbers(&division);
                out.list(&census.judge.waiting, |out, options| out.numbers(options));
                out.list(&census.highest, |out, (options, _)| out.numbers(options));
            }
        };
        checkpoint.drive(&mut (self, unlisted), settings, advance, write).map(|()| division)
    }
}

fn advance((census, unlisted): &mut State, settings: &Settings) -> Result<(), Error> {
    let Some(mut listing) = unlisted.take().map(|unlisted| unlisted.resume(settings)) else { return Ok(()) };
    census.read(&mut listing, settings).inspect_err(|_| *unlisted = Some(listing.suspend()))
}
