//! The most faces of a cube that can each carry a picture: found, bounded, counted and checked.

mod after_timeout;
mod agreement;
mod candidates;
mod census;
mod claim;
mod facelet_index;
pub(crate) mod json;
mod largest;
mod local_search;
mod maximise;
pub(crate) mod program;
mod prove;
pub(crate) mod report;
mod showing;
mod survey;
#[cfg(test)]
mod tests;
mod view;

pub use crate::model::{Face, FaceClaim, FaceSet, FaceStats, FaceVerdict, ProvedFaces, Side};
pub use claim::check;
pub use prove::prove;
pub use report::FacesReport;

use crate::model::{Error, Outcome, Puzzle, Status, Uniqueness};
use crate::run::Solver;
use largest::largest;

impl Solver {
    /// Finds the most faces that share no facelet, each from another assembly of a cube and unique to it.
    ///
    /// ```
    /// use tenfold::{Model, Solver, Status, Uniqueness};
    ///
    /// let soma = Model::builtin("soma")?;
    /// let best = Solver::new().faces(&soma.puzzle, Uniqueness::FixedPose)?;
    /// assert_eq!((best.status, best.faces.len(), best.bound), (Status::Optimal, 10, 10));
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the puzzle is not a packing of a cube, or has more than five million faces. A limit on time is no
    /// error: the status tells of it. One that falls before every assembly has been seen is overrun by up to half
    /// a second, to prove some faces unique.
    pub fn faces(&self, puzzle: &Puzzle, unique: Uniqueness) -> Result<FaceSet, Error> {
        largest(puzzle, unique, &self.start(), None, |_, _, _| Ok(()))
    }
}

/// As [`Solver::faces`], and also counts the largest sets. Two sets are the same if they take the same
/// facelets from the same assemblies.
///
/// # Errors
/// As [`Solver::faces`].
pub fn count(solver: &Solver, puzzle: &Puzzle, unique: Uniqueness) -> Result<FaceSet, Error> {
    let settings = solver.start();
    let set = largest(puzzle, unique, &settings, None, |_, census, set| {
        match maximise::count(&census.candidates, set.bound, &settings)? {
            Outcome::Complete(count) => set.count = Some(count),
            Outcome::Stopped { limit, .. } => set.status = Status::Stopped(limit),
        }
        Ok(())
    })?;
    Ok(FaceSet { is_count_wanted: true, ..set })
}
