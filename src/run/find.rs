//! Finds one solution.

use super::Solver;
use super::compilation::{Compilation, checked};
use super::restriction::Restriction;
use super::symmetries::group_for_speed;
use crate::check::Checker;
use crate::compile::pack;
use crate::model::{Answer, Error, Puzzle, UpTo};
use crate::solve::Settings;
use crate::solve::cover::{self, Group};

impl Solver {
    /// Finds one solution, if there is any. The checker has accepted it.
    ///
    /// With [`Engine::Auto`](crate::Engine), a packing whose cells may all stay empty is first tried greedily, so this need not
    /// be the first of [`Self::solutions`].
    ///
    /// # Errors
    /// As [`Self::solutions`], or if a limit stops the search.
    pub fn solve_one(&self, puzzle: &Puzzle) -> Result<Option<Answer>, Error> {
        let settings = self.start();
        if let (Puzzle::Packing(packing), None) = (puzzle, settings.limit())
            && settings.engine.is_automatic()
            && let Some(answer) = pack::at_a_glance(packing, &settings)
        {
            return answer.map(|answer| checked(answer, &Checker::new(puzzle))).transpose();
        }
        find(&*Compilation::new(puzzle, &settings)?, &settings)
    }
}

pub fn find(compilation: &Compilation, settings: &Settings) -> Result<Option<Answer>, Error> {
    let encoding = &*compilation.encoding;
    if encoding.is_hopeless() {
        return Ok(None);
    }
    let group = group_for_speed(encoding, UpTo::Rotation, settings)?;
    let found = cover::find(encoding.cover(), &group, settings, &mut |options| compilation.admits(options))?;
    found.map(|options| compilation.answer(&options)).transpose()
}

pub fn find_within(
    compilation: &Compilation,
    restriction: &Restriction,
    settings: &Settings,
) -> Result<Option<Answer>, Error> {
    let mut admits = |options: &[u32]| compilation.admits(&restriction.lift(options));
    let found = cover::find(&restriction.cover, &Group::default(), settings, &mut admits)?;
    found.map(|options| compilation.answer(&restriction.lift(&options))).transpose()
}
