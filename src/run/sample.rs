//! Draws random solutions.

use super::Solver;
use super::compilation::Compilation;
use super::find::find;
use super::judge::Judge;
use super::symmetries::group_for_speed;
use crate::model::{Answer, Error, Puzzle, UpTo};
use crate::solve::Random;
use crate::solve::cover::Urn;

/// The options that one batch of draws may hold, which bounds the memory.
const BATCH_ENTRIES: usize = 1 << 23;
/// Where a puzzle refuses some solutions of its cover, a batch has at least this many draws.
const FEWEST_CANDIDATES: usize = 1 << 10;

impl Solver {
    /// Draws `count` raw solutions, each independently and with exactly equal chances, so they may repeat. A puzzle
    /// with no solution gives none.
    ///
    /// The solutions are counted first. The same puzzle, seed and memory give the same draws on any machine.
    ///
    /// ```
    /// use tenfold::{Puzzle, Solver};
    ///
    /// let dominoes: Puzzle = "box = [10, 10]\n[[piece]]\nshape = '##'\ncopies = 'any'".parse()?;
    /// for tiling in Solver::new().sample(&dominoes, 3, 7)? {
    ///     assert!(dominoes.check(&tiling?).is_ok());
    /// }
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::count`], or if a limit stops the search. An error among the draws is the last of them.
    pub fn sample(
        &self,
        puzzle: &Puzzle,
        count: u64,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Answer, Error>> + use<>, Error> {
        let settings = self.start();
        let compilation = Compilation::new(puzzle, &settings)?;
        let (encoding, may_refuse) = (&*compilation.encoding, puzzle.side_rule().is_some());
        let is_hopeless = encoding.is_hopeless() || (may_refuse && find(&compilation, &settings)?.is_err());
        let mut urn = None;
        if !is_hopeless && count > 0 {
            urn = Some(Urn::new(
                encoding.cover(),
                &group_for_speed(encoding, UpTo::Symmetry, &settings)?,
                &settings,
            )?);
        }
        let largest_batch = (BATCH_ENTRIES / (encoding.cover().items().len() + 16)).max(1) as u64;
        let (mut random, mut batch, mut left) = (Random::new(seed), Vec::new().into_iter(), count);
        let mut judge = Judge::new(&compilation);
        Ok(std::iter::from_fn(move || {
            while left > 0 {
                let admitted = |options: Vec<u32>| match judge.admits(&options, &settings) {
                    Ok(is_admitted) => is_admitted.then(|| judge.answer(&options, None, &settings)),
                    Err(error) => Some(Err(error)),
                };
                if let Some(answer) = batch.find_map(admitted) {
                    left = if answer.is_ok() { left - 1 } else { 0 };
                    return Some(answer);
                }
                let draws =
                    (left.min(largest_batch) as usize).max(FEWEST_CANDIDATES * usize::from(may_refuse));
                match urn.as_ref()?.draw(draws, &mut random) {
                    Ok(drawn) if drawn.is_empty() => left = 0,
                    Ok(drawn) => batch = drawn.into_iter(),
                    Err(error) => {
                        left = 0;
                        return Some(Err(error));
                    }
                }
            }
            None
        }))
    }
}
