//! The most faces of a cube that can each carry a picture: found, bounded, counted and checked.

mod claim;
mod local_search;
mod maximise;
mod sifting;
#[cfg(test)]
mod tests;

use super::Solver;
use super::solutions::Solutions;
use crate::check::faces::FaceChecker;
use crate::check::{Checker, Flaw};
use crate::model::{
    Answer, Cube, Error, ErrorKind, Evidence, Face, FaceSet, Outcome, Puzzle, Rows, Side, Site, Status,
    Uniqueness, UpTo,
};
use crate::puzzles::faces::{Census, Kit, Part};
use crate::solve::Settings;
use maximise::Goal;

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
    /// error: the status tells of it.
    pub fn faces(&self, puzzle: &Puzzle, unique: Uniqueness) -> Result<FaceSet, Error> {
        largest(puzzle, unique, Count::No, &self.start())
    }

    /// As [`Self::faces`], and also counts the largest sets. Two sets are the same if they take the same
    /// facelets from the same assemblies.
    ///
    /// # Errors
    /// As [`Self::faces`].
    pub fn count_faces(&self, puzzle: &Puzzle, unique: Uniqueness) -> Result<FaceSet, Error> {
        largest(puzzle, unique, Count::Yes, &self.start())
    }
}

#[derive(PartialEq)]
enum Count {
    No,
    Yes,
}

/// A cube with all its assemblies, and the checker of its faces.
struct Survey<'a> {
    kit: Kit<'a>,
    checker: &'a FaceChecker<'a>,
    /// In their fixed forms and in order, so that nothing depends on the engine that listed them.
    assemblies: Rows<Part>,
}

impl<'a> Survey<'a> {
    fn new(puzzle: &'a Puzzle, checker: &'a FaceChecker, settings: &Settings) -> Result<Self, Error> {
        let (packing, cube) = Cube::of(puzzle)?;
        let kit = Kit::new(packing, cube)?;
        // Where the cells of the target differ, a turned solution may be none.
        let alike = |site: &Site| *site == Site { cell: site.cell, ..packing.target[0] };
        let judge = (!packing.target.iter().all(alike)).then(|| Checker::new(puzzle));
        let is_solution = |parts: &[Part]| {
            judge.as_ref().is_none_or(|judge| judge.check(&Answer::Placements(kit.placements(parts))).is_ok())
        };
        let mut forms = Vec::new();
        for answer in Solutions::new(puzzle, UpTo::Rotation, settings)? {
            let Answer::Placements(placements) = answer? else { unreachable!("a packing has placements") };
            forms.push(kit.fixed_form(&placements, is_solution)?);
            Census::admit(forms.len() * Side::ALL.len(), &kit, Uniqueness::FixedPose)?;
            settings.limit().map_or(Ok(()), |limit| Err(Error::stopped(limit)))?;
        }
        forms.sort_unstable();
        forms.dedup();
        Ok(Self { kit, checker, assemblies: forms.into_iter().collect() })
    }

    fn census(&self, reading: Uniqueness, settings: &Settings) -> Result<Census<'_>, Error> {
        Census::new(&self.kit, &self.assemblies, reading, || settings.limit())
    }

    fn check_unique(&self, faces: &[Face], reading: Uniqueness) -> Result<(), Flaw> {
        self.checker.check_unique(
            faces,
            reading,
            self.assemblies.iter().map(|parts| self.kit.placements(parts)),
        )
    }

    /// Our own choice of candidates as faces, once the checker has accepted them.
    fn checked(&self, census: &Census, chosen: &[usize], reading: Uniqueness) -> Result<Vec<Face>, Error> {
        let faces: Vec<Face> = chosen.iter().map(|&candidate| census.face(candidate)).collect();
        let verdict = self.checker.check(&faces).and_then(|()| self.check_unique(&faces, reading));
        verdict.map_err(|flaw| Error::internal(format!("the checker refused a set of faces: {flaw}")))?;
        Ok(faces)
    }
}

fn largest(puzzle: &Puzzle, unique: Uniqueness, count: Count, settings: &Settings) -> Result<FaceSet, Error> {
    let (checker, (_, cube)) = (FaceChecker::new(puzzle)?, Cube::of(puzzle)?);
    let solve = || {
        let survey = Survey::new(puzzle, &checker, settings)?;
        let census = survey.census(unique, settings)?;
        let best = maximise::maximise(&census.candidates, Goal::Maximum, settings)?;
        let mut set = FaceSet {
            status: best.stopped.map_or(Status::Optimal, Status::Stopped),
            unique,
            faces: survey.checked(&census, &best.chosen, unique)?,
            bound: best.bound,
            evidence: best.evidence,
            stats: Some(census.stats.clone()),
            count: None,
            cube,
        };
        if count == Count::Yes && set.status == Status::Optimal {
            match maximise::count(&census.candidates, set.bound, settings)? {
                Outcome::Complete(count) => set.count = Some(count),
                Outcome::Stopped { limit, .. } => set.status = Status::Stopped(limit),
            }
        }
        Ok(set)
    };
    // Until every assembly has been seen no face is known to be unique, and any facelet may yet be outside.
    solve().or_else(|error: Error| match error.kind() {
        ErrorKind::Stopped(limit) => Ok(FaceSet {
            status: Status::Stopped(limit),
            unique,
            faces: Vec::new(),
            bound: checker.ceiling(),
            evidence: Evidence::Checker,
            stats: None,
            count: None,
            cube,
        }),
        _ => Err(error),
    })
}
