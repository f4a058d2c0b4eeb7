//! The snake cube's assemblies, counted by their loops.

mod generate;

use super::Solver;
use super::symmetries::Symmetries;
use crate::compile::Encoding;
use crate::compile::snake::SnakeEncoding;
use crate::model::{Counts, Error, LoopCounts, Outcome, Shard, Snake, Unlimited, UpTo};
use crate::solve::Settings;
use crate::solve::cover::task::{Damaged, Reader};
use crate::solve::cover::{Group, Listing, Unlisted};
use crate::store::checkpoint::{Checkpoint, Stored, listing_subject, require_resumable, with_grace};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

impl Solver {
    /// Counts the assemblies of a snake cube in which the lines meet, by their number of closed loops.
    ///
    /// ```
    /// use tenfold::{Model, Puzzle, Solver};
    ///
    /// let Puzzle::Snake(snake) = Model::builtin("snake-pocket")?.puzzle else { panic!() };
    /// let counts = Solver::new().count_by_loops(&snake)?.complete()?;
    /// assert_eq!(counts.solutions, counts.by_loops[0]);
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is beyond the chosen engine, or the [checkpoint](Self::checkpoint) is refused.
    pub fn count_by_loops(&self, snake: &Snake) -> Result<Outcome<LoopCounts>, Error> {
        match &self.saving.path {
            Some(path) => resume_by_loops(snake, (path, self.saving.interval), &self.start()),
            None => count_by_loops(snake, &self.start()),
        }
    }
}

pub(super) fn count_by_loops(snake: &Snake, settings: &Settings) -> Result<Outcome<LoopCounts>, Error> {
    let mut census = Census::new(snake)?;
    let ended = Listing::new(census.encoding.cover(), &census.symmetries, settings)?
        .try_for_each(|options| options.map(|options| census.add(&options)));
    census.outcome(snake, ended.map_err(Error::stopped))
}

fn resume_by_loops(
    snake: &Snake,
    file: (&Path, Option<Duration>),
    settings: &Settings,
) -> Result<Outcome<LoopCounts>, Error> {
    require_resumable(settings)?;
    let mut census = Census::new(snake)?;
    let cover = census.encoding.cover();
    let read = |input: &mut Reader| {
        let tallies = input.list(|input| Ok([input.number()?, input.number()?, input.number()?]))?;
        let unlisted = input.list(|input| Unlisted::read(cover, input))?.pop();
        Some((tallies, unlisted)).filter(|(tallies, _)| !tallies.is_empty()).ok_or(Damaged)
    };
    let subject = listing_subject(&snake.clone().into(), &census.encoding, "count, by loops".into());
    let (mut checkpoint, stored) = Checkpoint::open(file, &subject, read)?;
    let state = match stored {
        // A snake's matrix and legend decide its symmetries.
        Stored::Version1(state) | Stored::Current(state) => Ok(state),
        Stored::Nothing => Unlisted::all(cover, &census.symmetries, Shard::new(1, 1)?, &with_grace(settings))
            .map(|all| (census.tallies.clone(), Some(all))),
    };
    let ended = state.and_then(|stored| {
        (census.tallies, census.unlisted) = stored;
        checkpoint.drive(&mut census, settings, Census::advance, |census, out| {
            out.list(&census.tallies, |out, tally| tally.iter().for_each(|&count| out.number(count)));
            out.list(&census.unlisted, |out, unlisted| unlisted.write(out));
        })
    });
    census.outcome(snake, ended)
}

/// Is given one assembly of each class, and weights it by the size of the class.
struct Census {
    encoding: SnakeEncoding,
    rotations: Group,
    symmetries: Group,
    /// The three counts for each number of loops.
    tallies: Vec<[u64; 3]>,
    /// What a census with a checkpoint has still to see.
    unlisted: Option<Unlisted>,
}

impl Census {
    fn new(snake: &Snake) -> Result<Self, Error> {
        let encoding = SnakeEncoding::new(&Arc::new(snake.clone()))?;
        let [rotations, symmetries] =
            Symmetries::of(&encoding, UpTo::Symmetry, &Unlimited)?.groups(&Unlimited)?;
        Ok(Self { encoding, rotations, symmetries, tallies: vec![[0; 3]], unlisted: None })
    }

    fn add(&mut self, options: &[u32]) {
        let images = |group: &Group| (group.order() / group.stabiliser(options).order()) as u64;
        let (loops, raw) = (self.encoding.loops(options), images(&self.symmetries));
        self.tallies.resize(self.tallies.len().max(loops + 1), [0; 3]);
        for (tally, more) in self.tallies[loops].iter_mut().zip([raw, raw / images(&self.rotations), 1]) {
            *tally += more;
        }
    }

    fn advance(&mut self, settings: &Settings) -> Result<(), Error> {
        let Some(mut listing) = self.unlisted.take().map(|unlisted| unlisted.resume(settings)) else {
            return Ok(());
        };
        loop {
            match listing.refill() {
                Ok(true) => {
                    std::iter::from_fn(|| listing.next_at_hand()).for_each(|options| self.add(&options))
                }
                Ok(false) => return Ok(()),
                Err(limit) => {
                    self.unlisted = Some(listing.suspend());
                    return Err(Error::stopped(limit));
                }
            }
        }
    }

    fn outcome(&self, snake: &Snake, ended: Result<(), Error>) -> Result<Outcome<LoopCounts>, Error> {
        let counts = || summary(snake, &self.tallies);
        Outcome::of(ended.map(|()| counts()), counts)
    }
}

fn summary(snake: &Snake, tallies: &[[u64; 3]]) -> LoopCounts {
    let total = |tallies: &[[u64; 3]]| {
        let sum = |column: usize| tallies.iter().map(|tally| tally[column]).sum();
        Counts { raw: sum(0), up_to_rotation: Some(sum(1)), up_to_symmetry: Some(sum(2)) }
    };
    LoopCounts {
        solutions: total(if snake.loops { tallies } else { &tallies[..1] }),
        matching: total(tallies),
        by_loops: tallies.chunks(1).map(total).collect(),
    }
}
