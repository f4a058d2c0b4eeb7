//! A census with a checkpoint.

use super::subject::listing_subject;
use crate::model::{Counts, Error, Outcome, Shard};
use crate::run::census::Census;
use crate::run::compilation::Compilation;
use crate::run::solver::with_grace;
use crate::solve::cover::Unlisted;
use crate::solve::cover::task::{Damaged, Reader};
use crate::solve::{Ability, Settings};
use crate::store::checkpoint::{Checkpoint, Saving, Stored};

/// The counts so far, and what is still to be seen.
type State<'a> = (Census<'a>, Option<Unlisted>);

impl<'a> Census<'a> {
    /// As [`Self::take`]. `breaches` is what the checkpoint calls them.
    pub fn resume(
        compilation: &'a Compilation,
        breaches: &str,
        file: Saving,
        settings: &Settings,
    ) -> Result<Outcome<Vec<Counts>>, Error> {
        settings.engine.require(Ability::Resuming)?;
        let (cover, preparing) = (compilation.encoding.cover(), with_grace(settings));
        let mut state = (Self::new(compilation, &preparing)?, None);
        let read = |input: &mut Reader| {
            let tallies = input.list(|input| Ok([input.number()?, input.number()?, input.number()?]))?;
            let unlisted = input.list(|input| Unlisted::read(cover, input))?.pop();
            Some((tallies, unlisted)).filter(|(tallies, _)| !tallies.is_empty()).ok_or(Damaged)
        };
        let subject = listing_subject(compilation, format!("count, by {breaches}"));
        let (mut checkpoint, stored) = Checkpoint::open(file, &subject, read)?;
        let stored = match stored {
            // Version 1 had a census only of snakes, whose matrix and legend decide their symmetries.
            Stored::Version1(stored) | Stored::Current(stored) => Ok(stored),
            Stored::Nothing => Unlisted::all(cover, &state.0.symmetries, Shard::new(1, 1)?, &preparing)
                .map(|all| (state.0.tallies.clone(), Some(all))),
        };
        let ended = stored.and_then(|stored| {
            (state.0.tallies, state.1) = stored;
            checkpoint.drive(&mut state, settings, advance, |(census, unlisted), out| {
                out.list(&census.tallies, |out, tally| tally.iter().for_each(|&count| out.number(count)));
                out.list(unlisted, |out, unlisted| unlisted.write(out));
            })
        });
        state.0.outcome(ended)
    }
}

fn advance((census, unlisted): &mut State, settings: &Settings) -> Result<(), Error> {
    let Some(mut listing) = unlisted.take().map(|unlisted| unlisted.resume(settings)) else { return Ok(()) };
    loop {
        match listing.refill() {
            Ok(true) => {
                std::iter::from_fn(|| listing.next_at_hand()).for_each(|options| census.add(&options))
            }
            Ok(false) => return Ok(()),
            Err(limit) => {
                *unlisted = Some(listing.suspend());
                return Err(Error::stopped(limit));
            }
        }
    }
}
