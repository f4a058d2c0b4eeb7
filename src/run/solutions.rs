//! Lists solutions, each checked before it is handed out.

use super::Solver;
use super::representatives::Representatives;
use super::symmetries::{Symmetries, group_for_speed};
use crate::check::{Checker, Flaw};
use crate::compile::{Encoding, compile, pack};
use crate::model::{Answer, Cover, Error, Puzzle, Shard, UpTo};
use crate::solve::cover::{Group, Listing, Unlisted};
use crate::solve::{Engine, Settings};
use std::iter::FusedIterator;

/// The solutions of a puzzle, found as they are asked for. Dropping it ends the search.
///
/// The checker has accepted each. An error is the last item: a limit was reached, or the checker refused.
#[must_use]
pub struct Solutions {
    encoding: Box<dyn Encoding>,
    listing: Option<Listing>,
    representatives: Representatives,
    checker: Checker,
}

impl Solutions {
    pub(crate) fn new(puzzle: &Puzzle, up_to: UpTo, settings: &Settings) -> Result<Self, Error> {
        Self::of(puzzle, settings, |encoding| {
            let (group, representatives) = classes(encoding, up_to, settings)?;
            Ok((Listing::new(encoding.cover(), &group, settings)?, representatives))
        })
    }

    /// `begin` is not called for a hopeless puzzle.
    fn of(
        puzzle: &Puzzle,
        settings: &Settings,
        begin: impl FnOnce(&dyn Encoding) -> Result<(Listing, Representatives), Error>,
    ) -> Result<Self, Error> {
        let encoding = compile(puzzle, settings)?;
        let (listing, representatives) =
            (!encoding.is_hopeless()).then(|| begin(&*encoding)).transpose()?.unzip();
        let representatives = representatives.unwrap_or_default();
        Ok(Self { encoding, listing, representatives, checker: Checker::new(puzzle) })
    }
}

impl Iterator for Solutions {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_wanted =
            |options: &Vec<u32>| self.encoding.admits(options) && self.representatives.keep(options);
        let answer = self
            .listing
            .as_mut()?
            .find(|found| found.as_ref().map_or(true, is_wanted))?
            .map_err(Error::stopped)
            .and_then(|options| checked(self.encoding.answer(&options), &self.checker));
        if answer.is_err() {
            self.listing = None;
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
        Solutions::of(puzzle, &settings, |encoding| {
            let (group, representatives) = classes(encoding, up_to, &settings)?;
            Ok((
                Unlisted::all(encoding.cover(), &group, shard, &settings)?.resume(&settings),
                representatives,
            ))
        })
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
        let mut solutions = Solutions::of(puzzle, &settings, |encoding| {
            let group = group_for_speed(encoding, UpTo::Rotation, &settings)?;
            Ok((Listing::new(encoding.cover(), &group, &settings)?, Representatives::default()))
        })?;
        solutions.next().transpose()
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
