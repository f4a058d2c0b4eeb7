//! The most faces of a cube that can each carry a picture: found, bounded, counted and checked.

mod after_timeout;
mod agreement;
mod candidates;
mod census;
mod claim;
mod facelet_index;
pub(crate) mod json;
mod local_search;
mod maximise;
pub(crate) mod program;
mod prove;
pub(crate) mod report;
mod showing;
mod sifting;
mod survey;
#[cfg(test)]
mod tests;
mod view;

pub use crate::model::{Face, FaceClaim, FaceSet, FaceStats, FaceVerdict, ProvedFaces, Side};
pub use claim::check;
pub use prove::prove;
pub use report::FacesReport;

use crate::check::faces::FaceChecker;
use crate::model::{Error, ErrorKind, Evidence, Limit, Multipliers, Outcome, Puzzle, Status, Uniqueness};
use crate::run::Solver;
use crate::solve::Settings;
use census::Census;
use maximise::Goal;
use survey::Survey;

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
        largest(puzzle, unique, &self.start(), |_, _| Ok(()))
    }
}

/// As [`Solver::faces`], and also counts the largest sets. Two sets are the same if they take the same
/// facelets from the same assemblies.
///
/// # Errors
/// As [`Solver::faces`].
pub fn count(solver: &Solver, puzzle: &Puzzle, unique: Uniqueness) -> Result<FaceSet, Error> {
    let settings = solver.start();
    let set = largest(puzzle, unique, &settings, |solved, set| {
        match maximise::count(&solved.census.candidates, set.bound, &settings)? {
            Outcome::Complete(count) => set.count = Some(count),
            Outcome::Stopped { limit, .. } => set.status = Status::Stopped(limit),
        }
        Ok(())
    })?;
    Ok(FaceSet { is_count_wanted: true, ..set })
}

/// What the search for a largest set has learnt on the way.
pub(super) struct Solved<'a> {
    pub survey: &'a Survey<'a>,
    census: &'a Census<'a>,
    reading: Uniqueness,
    /// Those that gave the least bound.
    multipliers: Multipliers,
}

/// Finds a largest set. If it is shown to be one, `then` goes on from there, and may be stopped in its turn.
pub(super) fn largest(
    puzzle: &Puzzle,
    unique: Uniqueness,
    settings: &Settings,
    then: impl FnOnce(&Solved, &mut FaceSet) -> Result<(), Error>,
) -> Result<FaceSet, Error> {
    let checker = FaceChecker::new(puzzle)?;
    let survey = Survey::new(puzzle, &checker, settings)?;
    let mut set = FaceSet {
        status: Status::Optimal,
        unique,
        faces: Vec::new(),
        bound: checker.ceiling(),
        evidence: Evidence::Checker,
        stats: None,
        count: None,
        is_count_wanted: false,
        cube: survey.facelet_index.cube,
        names: checker.packing.pieces.iter().map(|piece| piece.name.clone()).collect(),
    };
    let census = match survey.census(unique, settings) {
        Ok(census) => census,
        Err(error) => {
            let ErrorKind::Stopped(limit) = error.kind() else { return Err(error) };
            if limit == Limit::Time {
                set.faces = after_timeout::faces_after_timeout(puzzle, &survey, unique, settings)?;
            }
            return Ok(FaceSet { status: Status::Stopped(limit), ..set });
        }
    };
    let best = maximise::maximise(&census.candidates, Goal::Maximum, settings)?;
    set.faces = survey.checked(&census, &best.chosen, unique)?;
    (set.bound, set.evidence) = (best.bound, best.evidence);
    let solved = Solved { survey: &survey, census: &census, reading: unique, multipliers: best.multipliers };
    if let Some(limit) = best.stopped {
        set.status = Status::Stopped(limit);
    } else if let Err(error) = then(&solved, &mut set) {
        let ErrorKind::Stopped(limit) = error.kind() else { return Err(error) };
        set.status = Status::Stopped(limit);
    }
    Ok(FaceSet { stats: Some(census.stats), ..set })
}
