//! Writes the proof that a set of faces is a largest one.

use super::largest::largest;
use crate::check::faces::FaceChecker;
use crate::model::proof::ProofKind;
use crate::model::{Cube, Error, Face, FaceSet, ProofWriter, Puzzle, Status, Uniqueness};
use crate::run::prove::{ProofTarget, agreed};
use crate::run::{Solver, with_grace};
use crate::solve;
use std::io::Cursor;

/// As [`Solver::faces`], and also writes a proof from which [`Solver::check_proof`] derives every assembly, every
/// face that counts, and that no set is larger. If the status is not optimal, `proof` stays as it was.
///
/// # Errors
/// As [`Solver::faces`], or if `proof` cannot be written.
pub fn prove<'a>(
    solver: &Solver,
    puzzle: &Puzzle,
    unique: Uniqueness,
    proof: impl Into<ProofTarget<'a>>,
) -> Result<FaceSet, Error> {
    let settings = solver.start();
    Cube::of(puzzle)?;
    let rebuilt = agreed(puzzle, &with_grace(&settings))?;
    let mut unproved = None;
    // The search runs inside, so that a path that cannot be written is known before it.
    let proved = proof.into().write(ProofKind::Faces, rebuilt.proof_fingerprint(puzzle), |out| {
        // The tree is searched first, but stands last.
        let mut bytes = Cursor::new(Vec::new());
        let mut tree = ProofWriter::new(&mut bytes);
        let set = largest(puzzle, unique, &settings, Some(&mut tree), |survey, _, set| {
            write_faces(set, survey.checker, out);
            let rotations = &rebuilt.symmetries[..rebuilt.rotations];
            solve::cover::prove::list(&rebuilt.cover, rotations, &settings, out).map(drop)
        })?;
        tree.finish().expect("memory takes any write");
        out.bytes(bytes.get_ref());
        let Status::Stopped(limit) = set.status else { return Ok(set) };
        unproved = Some(set);
        Err(Error::stopped(limit))
    });
    unproved.map_or(proved, Ok)
}

fn write_faces(set: &FaceSet, checker: &FaceChecker, out: &mut ProofWriter) {
    out.number(Uniqueness::ALL.iter().take_while(|&&reading| reading != set.unique).count());
    out.number(set.faces.len());
    for Face { side, placements } in &set.faces {
        out.number(side.index());
        out.number(placements.len());
        for placement in placements {
            let motion = placement.motion.expect("our answers have motions");
            out.number(checker.piece_named[placement.piece.as_str()]);
            out.number(placement.copy.unwrap_or(0) as usize);
            out.number(checker.position(&motion));
            motion.shift.into_iter().for_each(|step| out.signed(step.into()));
        }
    }
}
