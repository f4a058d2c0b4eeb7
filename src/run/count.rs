//! The three counts.

use super::Solver;
use super::burnside::count;
use super::census::Census;
use super::compilation::Compilation;
use super::judge::Judge;
use crate::model::{Counts, Cover, Error, LoopCounts, Outcome, Puzzle, Snake, UpTo};
use num_bigint::BigUint;

impl Solver {
    /// Counts the solutions: raw, up to rotation and up to symmetry. A matrix has only the first.
    ///
    /// ```
    /// use tenfold::{Model, Solver};
    ///
    /// let counts = Solver::new().count(&Model::builtin("soma")?.puzzle)?.complete()?;
    /// assert_eq!(counts.raw, 11520u32.into());
    /// assert_eq!(counts.up_to_rotation, Some(480u32.into()));
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is beyond the limits on size, or beyond the chosen engine.
    pub fn count(&self, puzzle: &Puzzle) -> Result<Outcome<Counts>, Error> {
        self.count_as_far_as(puzzle, UpTo::Symmetry)
    }

    /// Computes one of the three counts. For a matrix they are all the raw one.
    ///
    /// # Errors
    /// As [`Self::count`].
    pub fn count_up_to(&self, puzzle: &Puzzle, up_to: UpTo) -> Result<Outcome<BigUint>, Error> {
        Ok(match self.count_as_far_as(puzzle, up_to)? {
            Outcome::Complete(counts) => {
                Outcome::Complete(counts.up_to_symmetry.or(counts.up_to_rotation).unwrap_or(counts.raw))
            }
            // Part of the raw count is no lower bound on a number of classes.
            stopped => stopped.map(|counts| if up_to == UpTo::None { counts.raw } else { BigUint::ZERO }),
        })
    }

    /// As [`Self::count`], but without the counts that come after `up_to`.
    ///
    /// # Errors
    /// As [`Self::count`].
    pub fn count_as_far_as(&self, puzzle: &Puzzle, up_to: UpTo) -> Result<Outcome<Counts>, Error> {
        #[cfg(feature = "files")]
        if let Some(file) = self.checkpoint_file() {
            return self.resume_count(puzzle, up_to, file);
        }
        #[cfg(feature = "ilp")]
        if let Puzzle::Program(program) = puzzle {
            return super::program::listing::count(program, &self.start());
        }
        count(puzzle, up_to, &self.start())
    }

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
        let settings = self.start();
        let mut census =
            Census::new(Judge::new(&Compilation::new(&snake.clone().into(), &settings)?), &settings)?;
        let ended = self.run_census(&mut census, "loops", None, &settings).map(drop);
        census.outcome(ended, |census| {
            let by_loops = census.by_grade();
            LoopCounts { solutions: census.solutions(), matching: Counts::total(&by_loops), by_loops }
        })
    }
}

impl Cover {
    /// The number of solutions, found with the default [`Solver`].
    pub fn count(&self) -> BigUint {
        let count = Solver::new().count_up_to(&self.clone().into(), UpTo::None).and_then(Outcome::complete);
        count.expect("the default solver takes any cover, and has no limit")
    }
}
