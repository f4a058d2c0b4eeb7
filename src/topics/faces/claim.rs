//! Judges a set of faces that someone reports, and what they say about it.

use super::maximise::{Stated, maximise};
use super::survey::Survey;
use crate::check::Flaw;
use crate::check::faces::FaceChecker;
use crate::model::{Error, ErrorKind, Evidence, FaceClaim, FaceVerdict, Puzzle, Status, Uniqueness};
use crate::run::Solver;
use crate::solve::Settings;

/// Verifies faces from any source, and derives again what is claimed of them.
///
/// A bound with no stated reading is accepted if it holds under some reading by which the faces are unique.
/// What a limit or the size of the problem leaves unsettled is missing from the verdict, and is not refused.
///
/// # Errors
/// The outer one if the puzzle is not a packing of a cube. The inner one is the first flaw of the claim.
pub fn check(
    solver: &Solver,
    puzzle: &Puzzle,
    claim: &FaceClaim,
) -> Result<Result<FaceVerdict, Flaw>, Error> {
    let checker = FaceChecker::new(puzzle)?;
    if let Err(flaw) = checker.check(&claim.faces).and_then(|()| check_numbers(claim)) {
        return Ok(Err(flaw));
    }
    // What needs no list of assemblies is settled first, so that a limit cannot lose it.
    let mut verdict = FaceVerdict {
        unique: claim.unique.filter(|&reading| reading == Uniqueness::None),
        bound: claimed_bound(claim).filter(|&bound| bound >= checker.ceiling()).map(|_| Evidence::Checker),
        stopped: None,
    };
    if verdict.unique == claim.unique && verdict.bound.is_some() == claimed_bound(claim).is_some() {
        return Ok(Ok(verdict));
    }
    match derive(puzzle, &checker, claim, &mut verdict, &solver.start()) {
        Ok(flaw) => Ok(flaw.map_or(Ok(verdict), Err)),
        Err(error) => match error.kind() {
            ErrorKind::Stopped(limit) => Ok(Ok(FaceVerdict { stopped: Some(limit), ..verdict })),
            // The assemblies are too many to list.
            ErrorKind::Input => Ok(Ok(verdict)),
            _ => Err(error),
        },
    }
}

fn claimed_bound(claim: &FaceClaim) -> Option<usize> {
    if claim.optimal { Some(claim.faces.len()) } else { claim.bound }
}

fn check_numbers(claim: &FaceClaim) -> Result<(), Flaw> {
    let listed = claim.faces.len();
    let flaw = match (claim.maximum, claim.bound) {
        (Some(maximum), _) if maximum != listed => {
            format!("the maximum is given as {maximum}, but the number of faces is {listed}")
        }
        (_, Some(bound)) if bound < listed => {
            format!("the bound is {bound}, but the number of faces is {listed}")
        }
        (_, Some(bound)) if claim.optimal && bound > listed => {
            format!("the answer is called optimal, but its bound of {bound} is above its maximum of {listed}")
        }
        _ => return Ok(()),
    };
    Err(Flaw::new(flaw))
}

/// Fills in the verdict under the first reading that bears the claim out. Gives a flaw if all refute it.
fn derive(
    puzzle: &Puzzle,
    checker: &FaceChecker,
    claim: &FaceClaim,
    verdict: &mut FaceVerdict,
    settings: &Settings,
) -> Result<Option<Flaw>, Error> {
    let survey = Survey::new(puzzle, checker, settings)?;
    survey.require_complete()?;
    if let Some(reading) = claim.unique {
        if let Err(flaw) = survey.check_unique(&claim.faces, reading) {
            return Ok(Some(flaw));
        }
        verdict.unique = Some(reading);
    }
    let Some(bound) = claimed_bound(claim).filter(|_| verdict.bound.is_none()) else { return Ok(None) };
    let (mut refutation, mut open) = (None, false);
    for &reading in Uniqueness::ALL {
        let fits = || survey.check_unique(&claim.faces, reading).is_ok();
        if !claim.unique.map_or_else(fits, |stated| stated == reading) {
            continue;
        }
        let census = match survey.census(reading, settings) {
            // A reading with too many faces to look at neither confirms nor refutes.
            Err(error) if error.kind() == ErrorKind::Input => {
                open = true;
                continue;
            }
            census => census?,
        };
        let stated = Stated::of(&census.candidates);
        let best = maximise((&census.candidates, &stated), Some(bound), None, settings)?;
        if let Some(values) = &best.solution {
            let found = survey.checked(&census, &stated.chosen(values), reading)?.len();
            let said = if claim.optimal { "is called optimal with a maximum" } else { "gives a bound" };
            refutation.get_or_insert(Flaw::new(format!(
                "the answer {said} of {bound}, but there is a set of {found} under the reading `{}`",
                reading.name()
            )));
        } else if best.status == Status::Infeasible {
            (verdict.unique, verdict.bound) = (Some(reading), Some(best.evidence));
            return Ok(None);
        } else if let Some(limit) = settings.limit() {
            return Err(Error::stopped(limit));
        } else {
            open = true;
        }
    }
    Ok(refutation.filter(|_| !open))
}
