//! Lists solutions, each checked before it is handed out.

use super::Solver;
use super::groups::group;
use crate::check::{Checker, Flaw};
use crate::model::{Answer, Cover, Error, Puzzle, Shard, UpTo};
use crate::puzzles::{Encoding, compile, pack};
use crate::solve::{Engine, Listing, Settings, Unlisted};
use std::iter::FusedIterator;

/// The solutions of a puzzle, found as they are asked for. Dropping it ends the search.
///
/// The checker has accepted each. An error is the last item: a limit was reached, or the checker refused.
#[must_use]
pub struct Solutions {
    encoding: Box<dyn Encoding>,
    listing: Option<Listing>,
    checker: Checker,
}

impl Solutions {
    pub(crate) fn new(puzzle: &Puzzle, up_to: UpTo, settings: &Settings) -> Result<Self, Error> {
        let encoding = compile(puzzle, settings)?;
        let group = group(&*encoding, up_to);
        let listing = (!encoding.is_hopeless()).then(|| Listing::new(encoding.cover(), &group, settings));
        Ok(Self { listing: listing.transpose()?, encoding, checker: Checker::new(puzzle) })
    }
}

impl Iterator for Solutions {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let answer = self
            .listing
            .as_mut()?
            .find(|found| found.as_ref().map_or(true, |options| self.encoding.admits(options)))?
            .map_err(Error::stopped)
            .and_then(|options| checked(self.encoding.answer(&options), &self.checker));
        if answer.is_err() {
            self.listing = None;
        }
        Some(answer)
    }
}

/// The whole of a shard's listing, unless the puzzle is hopeless.
pub(super) fn unlisted(
    encoding: &dyn Encoding,
    shard: Shard,
    up_to: UpTo,
    settings: &Settings,
) -> Result<Option<Unlisted>, Error> {
    let all = || Unlisted::all(encoding.cover(), &group(encoding, up_to), shard, settings);
    (!encoding.is_hopeless()).then(all).transpose()
}

pub(super) fn checked(answer: Answer, checker: &Checker) -> Result<Answer, Error> {
    match checker.check(&answer) {
        Ok(()) => Ok(answer),
        Err(flaw) => Err(Error::internal(format!("the checker refused a solution: {flaw}"))),
    }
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

    /// Lists one shard's part of the solutions. All the shards together hold one from each class.
    ///
    /// They must agree in [`Self::symmetry`] and in the version of Tenfold.
    ///
    /// # Errors
    /// As [`Self::solutions`], or with [`Engine::DancingLinks`], or if a limit stops the division.
    pub fn solutions_of_shard(&self, puzzle: &Puzzle, shard: Shard, up_to: UpTo) -> Result<Solutions, Error> {
        let settings = self.start();
        let encoding = compile(puzzle, &settings)?;
        let listing = unlisted(&*encoding, shard, up_to, &settings)?.map(|all| all.resume(&settings));
        Ok(Solutions { listing, encoding, checker: Checker::new(puzzle) })
    }

    /// Finds one solution, if there is any. The checker has accepted it.
    ///
    /// With [`Engine::Auto`], a packing whose cells may all stay empty is first tried greedily, so this need not
    /// be the first of [`Self::solutions`].
    ///
    /// # Errors
    /// As [`Self::solutions`], or if a limit stops the search.
    pub fn solve_one(&self, puzzle: &Puzzle) -> Result<Option<Answer>, Error> {
        let settings = self.start();
        if let (Puzzle::Packing(packing), Engine::Auto, None) = (puzzle, settings.engine, settings.limit())
            && let Some(answer) = pack::at_a_glance(packing, &settings)
        {
            return answer.map(|answer| checked(answer, &Checker::new(puzzle))).transpose();
        }
        Solutions::new(puzzle, UpTo::Rotation, &settings)?.next().transpose()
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
