//! Looks for a simple reason why a puzzle has no solution.

mod matrix;
mod packing;
mod patterns;
#[cfg(all(test, feature = "files"))]
mod tests;
mod weights;

pub(super) use weights::Effort;

use super::Solver;
use crate::check;
use crate::model::reason::{Argument, Reason};
use crate::model::{Error, Puzzle};
use crate::solve::Settings;

impl Solver {
    /// A simple reason why the puzzle has no solution, verified by the checker.
    ///
    /// `None` says nothing about the puzzle: it may have solutions, or lack them for a deeper reason, or a
    /// limit may have ended the attempt. This makes no search, and takes about a second at most.
    ///
    /// ```
    /// use tenfold::{Puzzle, Solver};
    ///
    /// let puzzle: Puzzle = "box = [7, 9]\npieces = 'pentominoes'".parse()?;
    /// let reason = Solver::new().explain(&puzzle)?.expect("the volumes differ");
    /// assert_eq!(reason.to_string(), "The pieces have 60 cells, but the target has 63.");
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the checker refuses the reason that was found, which would be a fault of ours.
    pub fn explain(&self, puzzle: &Puzzle) -> Result<Option<Reason>, Error> {
        explain(puzzle, Effort::Thorough, &self.start())
    }
}

pub(super) fn explain(puzzle: &Puzzle, effort: Effort, settings: &Settings) -> Result<Option<Reason>, Error> {
    let (argument, one_sided) = if let Puzzle::Cover(cover) = puzzle {
        (matrix::argue(cover, effort, settings), false)
    } else if let Puzzle::Packing(packing) = puzzle {
        (packing::argue(puzzle, packing, effort, settings)?, packing.is_one_sided())
    } else {
        (None, false)
    };
    let Some(argument) = argument else { return Ok(None) };
    let reason = Reason { one_sided: one_sided && !matches!(argument, Argument::Volume { .. }), argument };
    check::reason::check(puzzle, &reason)
        .map_err(|flaw| Error::internal(format!("the checker refused our reason for no solution: {flaw}")))?;
    Ok(Some(reason))
}
