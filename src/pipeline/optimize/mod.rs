//! The best solution of a puzzle.

mod attempt;
mod claim;

pub(super) use attempt::{Attempt, Hints};

use super::Solver;
use crate::model::{Answer, Backend, Error, ErrorKind, Evidence, Objective, Optimum, Puzzle, Sense, Status};

impl Solver {
    /// Finds the best solution of a puzzle, within the puzzle's own rules.
    ///
    /// The checker accepts the solution and works out its value, and [`Optimum::evidence`] says who vouches for
    /// the bound. If a back end fails or is caught out, our own search takes over, as [`Optimum::method`] then
    /// shows. A limit gives [`Status::Stopped`], with the best solution and bound so far.
    ///
    /// ```
    /// use tenfold::{Cover, Objective, Solver};
    ///
    /// let mut cover = Cover::builder();
    /// let (a, b) = (cover.primary("a")?, cover.primary("b")?);
    /// cover.option_with_cost([a, b], 9)?;
    /// cover.option_with_cost([a], 3)?;
    /// cover.option_with_cost([b], 4)?;
    /// let best = Solver::new().optimize(&cover.build().into(), Objective::LeastCost)?;
    /// assert_eq!((best.value, best.bound), (Some(7), Some(7)));
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the back end is not installed, or the puzzle is beyond the limits on size.
    pub fn optimize(&self, puzzle: &Puzzle, objective: Objective) -> Result<Optimum<Answer>, Error> {
        Attempt::run(puzzle, objective, &self.start())
            .map_or_else(|error| not_begun(puzzle, objective, error), |attempt| attempt.optimum())
    }
}

/// The result for a packing whose compiling a limit has stopped. Any other error stands.
fn not_begun(puzzle: &Puzzle, objective: Objective, error: Error) -> Result<Optimum<Answer>, Error> {
    let (ErrorKind::Stopped(limit), Puzzle::Packing(packing)) = (error.kind(), puzzle) else {
        return Err(error);
    };
    // No piece weighs less than nothing, and none counts for more than its cells.
    let bound = if objective.sense() == Sense::Maximise { packing.target.len() as i128 } else { 0 };
    Ok(Optimum {
        status: Status::Stopped(limit),
        solution: None,
        value: None,
        bound: Some(bound),
        evidence: Evidence::Search,
        method: Backend::Search,
    })
}
