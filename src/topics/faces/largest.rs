//! From a puzzle to a largest set of its faces.

use super::after_timeout::faces_after_timeout;
use super::agreement::agreed;
use super::census::Census;
use super::maximise::{Stated, maximise};
use super::survey::Survey;
use crate::check::faces::FaceChecker;
use crate::model::proof::TreeStep;
use crate::model::{
    Backend, Error, Evidence, FaceSet, Limit, ProofWriter, Puzzle, Status, TreeWriter, Uniqueness,
};
use crate::solve::Settings;

/// Finds a largest set, and records the search as a `tree` if one is wanted. If the set is shown to be a largest one,
/// `then` goes on from there, and may be stopped in its turn.
pub fn largest(
    puzzle: &Puzzle,
    unique: Uniqueness,
    settings: &Settings,
    tree: Option<&mut ProofWriter>,
    then: impl FnOnce(&Survey, &Census, &mut FaceSet) -> Result<(), Error>,
) -> Result<FaceSet, Error> {
    let checker = FaceChecker::new(puzzle)?;
    let survey = Survey::new(puzzle, &checker, settings)?;
    let mut set = FaceSet {
        status: Status::Optimal,
        unique,
        faces: Vec::new(),
        bound: checker.ceiling(),
        evidence: Evidence::Checker,
        method: Backend::Search,
        stats: None,
        count: None,
        is_count_wanted: false,
        cube: survey.facelet_index.cube,
        names: checker.packing.pieces.iter().map(|piece| piece.name.clone()).collect(),
    };
    let census = match survey.census(unique, settings) {
        Ok(census) => census,
        Err(error) => {
            let limit = error.limit()?;
            if limit == Limit::Time {
                set.faces = faces_after_timeout(puzzle, &survey, unique, settings)?;
            }
            return Ok(FaceSet { status: Status::Stopped(limit), ..set });
        }
    };
    // A proof speaks of the checker's program, so that is the one to search.
    let (stated, unproved) = match tree.is_some().then(|| agreed(&survey, &census, unique, settings)) {
        Some(Ok(stated)) => (stated, None),
        Some(Err(error)) => (Stated::of(&census.candidates), Some(error.limit()?)),
        None => (Stated::of(&census.candidates), None),
    };
    let mut sink = tree.map(|out| {
        let mut writer = TreeWriter::begin(stated.variables.len(), out);
        move |step: &TreeStep| writer.write(step, out)
    });
    let best = maximise((&census.candidates, &stated), None, sink.as_mut().map(|sink| sink as _), settings)?;
    let chosen = best.solution.map(|values| stated.chosen(&values)).unwrap_or_default();
    (set.faces, set.method) = (survey.checked(&census, &chosen, unique)?, best.method);
    if let Some(bound) =
        best.bound.and_then(|bound| usize::try_from(bound).ok()).filter(|&bound| bound < set.bound)
    {
        (set.bound, set.evidence) = (bound, best.evidence);
    }
    set.status = unproved.map_or(best.status, Status::Stopped);
    if set.status == Status::Optimal
        && let Err(error) = then(&survey, &census, &mut set)
    {
        set.status = Status::Stopped(error.limit()?);
    }
    Ok(FaceSet { stats: Some(census.stats), ..set })
}
