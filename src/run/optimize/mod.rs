//! The best solution of a puzzle.

mod attempt;
mod claim;

pub(crate) use attempt::{Attempt, Hints};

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
        match (Attempt::run(puzzle, objective, &self.start()), puzzle) {
            // No piece weighs less than nothing, and none counts for more than its cells.
            (Err(error), Puzzle::Packing(packing)) => match objective.sense() {
                Sense::Minimise => not_begun(error, 0),
                Sense::Maximise => not_begun(error, packing.target.len() as i128),
            },
            (attempt, _) => attempt?.optimum(),
        }
    }
}

/// The result, if a limit has stopped the building of the matrix. Any other error stands.
pub(crate) fn not_begun<T>(error: Error, bound: i128) -> Result<Optimum<T>, Error> {
    let ErrorKind::Stopped(limit) = error.kind() else { return Err(error) };
    Ok(Optimum {
        status: Status::Stopped(limit),
        solution: None,
        value: None,
        bound: Some(bound),
        evidence: Evidence::Search,
        method: Backend::Search,
    })
}
