//! Lists solutions, each checked before it is handed out.

use super::Solver;
use super::compilation::Compilation;
use super::judge::Judge;
use super::representatives::Representatives;
use super::restriction::Restriction;
use super::symmetries::Symmetries;
use crate::check::{Checker, Flaw};
use crate::compile::Encoding;
use crate::model::{Answer, Cover, Error, Puzzle, Shard, UpTo};
use crate::solve::Settings;
use crate::solve::cover::{Group, Listing, Unlisted};
use std::iter::FusedIterator;
use std::sync::Arc;

/// The solutions of a puzzle, found as they are asked for. Dropping it ends the search.
///
/// The checker has accepted each. An error is the last item: a limit was reached, or the checker refused.
#[must_use]
pub struct Solutions(Source);

enum Source {
    Matrix(Box<MatrixSolutions>),
    #[cfg(feature = "ilp")]
    Program(Box<dyn Iterator<Item = Result<Answer, Error>> + Send>),
}

/// The solutions of a puzzle that has a matrix.
pub(crate) struct MatrixSolutions {
    judge: Judge,
    settings: Settings,
    /// None if there is nothing, or nothing more, to search.
    source: Option<(Listing, Filter)>,
    /// The most that may still be handed out.
    left: u64,
}

/// What makes solutions of the puzzle from those that the engines list.
pub(super) enum Filter {
    Classes(Representatives),
    Restricted(Restriction),
}

/// Which of the solutions are listed.
pub(super) enum Part {
    First(u64),
    Shard(Shard),
}

impl Solutions {
    pub(crate) fn new(puzzle: &Puzzle, up_to: UpTo, settings: &Settings) -> Result<Self, Error> {
        Self::at_most(u64::MAX, puzzle, up_to, settings)
    }

    fn at_most(most: u64, puzzle: &Puzzle, up_to: UpTo, settings: &Settings) -> Result<Self, Error> {
        #[cfg(feature = "ilp")]
        if let Puzzle::Program(program) = puzzle {
            return Ok(Self(Source::Program(super::program::listing::list(program, most, settings)?)));
        }
        MatrixSolutions::of_classes(&Compilation::new(puzzle, settings)?, up_to, Part::First(most), settings)
            .map(Self::from)
    }
}

impl From<MatrixSolutions> for Solutions {
    fn from(solutions: MatrixSolutions) -> Self {
        Self(Source::Matrix(Box::new(solutions)))
    }
}

impl Iterator for Solutions {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Source::Matrix(solutions) => solutions.next(),
            #[cfg(feature = "ilp")]
            Source::Program(solutions) => solutions.next(),
        }
    }
}

impl MatrixSolutions {
    pub(super) fn of_classes(
        compilation: &Arc<Compilation>,
        up_to: UpTo,
        part: Part,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let encoding = &*compilation.encoding;
        if encoding.is_hopeless() {
            return Ok(Self::of(compilation, None, 0, settings));
        }
        let (group, representatives) = classes(encoding, up_to, settings)?;
        let (listing, most) = match part {
            Part::Shard(shard) => {
                (Unlisted::all(encoding.cover(), &group, shard, settings)?.resume(settings), u64::MAX)
            }
            Part::First(most) => {
                let read = if representatives.keeps_all() { compilation.to_read(most) } else { u64::MAX };
                (Listing::of_at_most(read, encoding.cover(), &group, settings)?, most)
            }
        };
        Ok(Self::of(compilation, Some((listing, Filter::Classes(representatives))), most, settings))
    }

    pub(super) fn of(
        compilation: &Arc<Compilation>,
        source: Option<(Listing, Filter)>,
        most: u64,
        settings: &Settings,
    ) -> Self {
        Self { judge: Judge::new(compilation), settings: settings.clone(), source, left: most }
    }

    /// The options of the next solution, which has not been checked.
    pub(super) fn next_options(&mut self) -> Option<Result<Vec<u32>, Error>> {
        let Self { judge, settings, source, left } = self;
        *left = left.checked_sub(1)?;
        let (listing, filter) = source.as_mut()?;
        let mut next = || match filter {
            Filter::Classes(representatives) => Ok(judge.next(listing, settings)?.map(|(options, grade)| {
                (judge.passes(grade.number) && representatives.keep(&options)).then_some(options)
            })),
            Filter::Restricted(restriction) => {
                let Some(options) = listing.next().transpose().map_err(Error::stopped)? else {
                    return Ok(None);
                };
                let options = restriction.lift(&options);
                Ok(Some(judge.admits(&options, settings)?.then_some(options)))
            }
        };
        std::iter::from_fn(|| next().transpose()).find_map(Result::transpose)
    }
}

impl Iterator for MatrixSolutions {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let answer =
            self.next_options()?.and_then(|options| self.judge.answer(&options, None, &self.settings));
        if answer.is_err() || self.left == 0 {
            self.source = None;
        }
        Some(answer)
    }
}

/// The group for the engines, and the filter that does the rest of keeping one solution from each class.
pub(super) fn classes(
    encoding: &dyn Encoding,
    up_to: UpTo,
    settings: &Settings,
) -> Result<(Group, Representatives), Error> {
    let symmetries = Symmetries::of(encoding, up_to, settings)?;
    let has_tables = symmetries.have_small_tables();
    let group = if has_tables { symmetries.group(settings)? } else { Group::default() };
    Ok((group, Representatives::new(symmetries, has_tables)))
}

impl FusedIterator for Solutions {}

impl std::fmt::Debug for Solutions {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Solutions").finish_non_exhaustive()
    }
}

impl Solver {
    /// Lists one solution from each class, in an order that does not depend on the threads or the processor.
    ///
    /// # Errors
    /// If the puzzle is beyond the limits on size, or beyond the chosen engine.
    pub fn solutions(&self, puzzle: &Puzzle, up_to: UpTo) -> Result<Solutions, Error> {
        Solutions::new(puzzle, up_to, &self.start())
    }

    /// Lists at most `most` solutions, of different classes. With 2 it tells whether a solution is unique.
    ///
    /// Up to 16 are found as [`Self::solve_one`] finds one, which is often far faster than to take them from
    /// [`Self::solutions`]. They need not be the first of those.
    ///
    /// # Errors
    /// As [`Self::solutions`].
    pub fn some_solutions(&self, puzzle: &Puzzle, up_to: UpTo, most: u64) -> Result<Solutions, Error> {
        Solutions::at_most(most, puzzle, up_to, &self.start())
    }

    /// Lists one shard's part of the solutions. All the shards together hold one from each class.
    ///
    /// They must agree in [`Self::symmetry`] and in the version of Tenfold.
    ///
    /// # Errors
    /// As [`Self::solutions`], or with [`Engine::DancingLinks`](crate::Engine), or if a limit stops the division.
    pub fn solutions_of_shard(&self, puzzle: &Puzzle, shard: Shard, up_to: UpTo) -> Result<Solutions, Error> {
        let settings = self.start();
        MatrixSolutions::of_classes(
            &Compilation::new(puzzle, &settings)?,
            up_to,
            Part::Shard(shard),
            &settings,
        )
        .map(Solutions::from)
    }
}

impl Puzzle {
    /// [`Self::check`] for many answers, with the preparation done once.
    pub fn checker(&self) -> impl Fn(&Answer) -> Result<(), Flaw> + use<> {
        let checker = Checker::new(self);
        move |answer| checker.check(answer)
    }
}

impl Cover {
    /// Lists the solutions with the default [`Solver`], each as its options in order.
    pub fn solutions(&self) -> impl Iterator<Item = Vec<usize>> + use<> {
        let solutions = Solver::new().solutions(&self.clone().into(), UpTo::None);
        solutions.expect("the default solver takes any cover").map(|answer| match answer {
            Ok(Answer::Options(options)) => options,
            other => unreachable!("the default solver has no limit, yet gave {other:?}"),
        })
    }
}
