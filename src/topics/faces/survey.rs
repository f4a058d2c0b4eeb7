//! Lists the assemblies of a cube, and has faces checked against them.

use super::census::Census;
use super::facelet_index::{FaceletIndex, PosedPiece};
use crate::check::faces::FaceChecker;
use crate::check::{Checker, Flaw};
use crate::model::{
    Answer, Budget, Cube, Error, ErrorKind, Face, Limit, Packing, Puzzle, Rows, Side, Site, Uniqueness, UpTo,
};
use crate::run::solutions::Solutions;
use crate::solve::Settings;

pub struct Survey<'a> {
    pub facelet_index: FaceletIndex<'a>,
    pub checker: &'a FaceChecker<'a>,
    /// In their fixed forms and in order, so that nothing depends on the engine that listed them.
    pub assemblies: Rows<PosedPiece>,
    /// The limit that cut the list short.
    stopped: Option<Limit>,
}

impl<'a> Survey<'a> {
    pub fn new(puzzle: &'a Puzzle, checker: &'a FaceChecker, settings: &Settings) -> Result<Self, Error> {
        let (packing, cube) = Cube::of(puzzle)?;
        let facelet_index = FaceletIndex::new(packing, cube)?;
        let judge = (!is_uniform(packing)).then(|| Checker::new(puzzle));
        let is_solution = |parts: &[PosedPiece]| {
            judge
                .as_ref()
                .is_none_or(|judge| judge.check(&Answer::Placements(facelet_index.placements(parts))).is_ok())
        };
        let mut forms = Vec::new();
        let mut list = || {
            for answer in Solutions::new(puzzle, UpTo::Rotation, settings)? {
                let Answer::Placements(placements) = answer? else {
                    unreachable!("a packing has placements")
                };
                forms.push(facelet_index.fixed_form(&placements, is_solution)?);
                Census::admit(forms.len() * Side::ALL.len(), &facelet_index, Uniqueness::FixedPose)?;
                settings.poll()?;
            }
            Ok(())
        };
        let stopped = match list().map_err(|error: Error| (error.kind(), error)) {
            Ok(()) => None,
            Err((ErrorKind::Stopped(limit), _)) => Some(limit),
            Err((_, error)) => return Err(error),
        };
        forms.sort_unstable();
        // A turn that is no symmetry of the target may still take one solution to another.
        forms.dedup();
        Ok(Self { facelet_index, checker, assemblies: forms.into_iter().collect(), stopped })
    }

    /// An error of the kind `Stopped`, if there may be more assemblies.
    pub fn require_complete(&self) -> Result<(), Error> {
        self.stopped.map_or(Ok(()), |limit| Err(Error::stopped(limit)))
    }

    pub fn census(&self, reading: Uniqueness, settings: &Settings) -> Result<Census<'_>, Error> {
        self.require_complete()?;
        Census::new(&self.facelet_index, &self.assemblies, reading, || settings.limit())
    }

    pub fn check_unique(&self, faces: &[Face], reading: Uniqueness) -> Result<(), Flaw> {
        self.checker.check_unique(
            faces,
            reading,
            self.assemblies.iter().map(|parts| self.facelet_index.placements(parts)),
        )
    }

    /// Our own choice of candidates as faces, once the checker has accepted them.
    pub fn checked(
        &self,
        census: &Census,
        chosen: &[usize],
        reading: Uniqueness,
    ) -> Result<Vec<Face>, Error> {
        let faces: Vec<Face> = chosen.iter().map(|&candidate| census.face(candidate)).collect();
        self.checker.check(&faces).and_then(|()| self.check_unique(&faces, reading)).map_err(refused)?;
        Ok(faces)
    }
}

/// Whether the cells of the target are all alike, so that a turned solution is always a solution.
pub fn is_uniform(packing: &Packing) -> bool {
    packing.target.iter().all(|site| *site == Site { cell: site.cell, ..packing.target[0] })
}

pub fn refused(flaw: Flaw) -> Error {
    Error::internal(format!("the checker refused a set of faces: {flaw}"))
}
