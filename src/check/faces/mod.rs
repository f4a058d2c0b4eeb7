//! Sets of painted faces: real assemblies, all different, whose faces share no facelet.

mod assembly;
mod candidates;
mod uniqueness;

pub use assembly::{FaceChecker, Facelet};
pub use candidates::{Assemblies, Candidate, program};

use super::Checker;
use super::flaw::{Flaw, require};
use super::motion;
use crate::model::{Answer, Cell, Cube, Error, Face, Motion, Placement, Puzzle, Side};
use assembly::Laid;
use std::collections::{BTreeMap, BTreeSet};

impl<'a> FaceChecker<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Self, Error> {
        let (packing, cube) = Cube::of(puzzle)?;
        let piece_named = packing.piece_names().collect();
        let checker = Self {
            packing,
            cube,
            solutions: Checker::new(puzzle),
            piece_named,
            rotations: assembly::rotations(),
            symmetries: Vec::new(),
        };
        let symmetries = (0..packing.pieces.len()).map(|piece| checker.symmetries_of(piece)).collect();
        Ok(Self { symmetries, ..checker })
    }

    /// Accepts whole sides of valid assemblies, of which no two are the same assembly or share a facelet.
    pub fn check(&self, faces: &[Face]) -> Result<(), Flaw> {
        let (mut assemblies, mut painted) = (BTreeMap::new(), BTreeMap::new());
        for (face, number) in faces.iter().zip(1..) {
            let assembly = self.read(face, number)?;
            let facelets = self.facelets(&assembly, face.side);
            require!(
                facelets.len() == self.cube.area(),
                "face {number}: the side {} shows a hole",
                face.side.name()
            );
            if let Some(other) = assemblies.insert(self.class(&assembly), number) {
                return Err(Flaw::new(format!("faces {other} and {number} come from the same assembly")));
            }
            for facelet in facelets {
                if let Some(other) = painted.insert(facelet, number) {
                    return Err(Flaw::new(format!(
                        "faces {other} and {number} share {}",
                        self.name(facelet)
                    )));
                }
            }
        }
        Ok(())
    }

    /// A bound that needs no search. A facelet can be outside only if no cell of its piece lies beyond it, and
    /// each face uses up a side's worth of those.
    pub fn ceiling(&self) -> usize {
        let facelets = self.packing.pieces.iter().map(|piece| {
            let outermost = |side: Side| {
                let heights =
                    || piece.cells.iter().map(|cell| cell[side.axis()] * side.normal()[side.axis()]);
                let top = heights().max();
                heights().filter(|&height| Some(height) == top).count()
            };
            Side::ALL.into_iter().map(outermost).sum::<usize>() * self.cube.stock(piece)
        });
        facelets.sum::<usize>() / self.cube.area()
    }

    fn read(&self, face: &Face, number: usize) -> Result<Vec<Laid>, Flaw> {
        self.assembly(&face.placements).map_err(|flaw| Flaw::new(format!("face {number}: {flaw}")))
    }

    /// The assembly of some placements, once they have proved to be a solution.
    fn assembly(&self, placements: &[Placement]) -> Result<Vec<Laid>, Flaw> {
        self.solutions.check(&Answer::Placements(placements.to_vec()))?;
        let assembly = self.lay(placements)?;
        // A piece given by its cells alone has now got a pose, which its colours and marks must allow.
        self.check_solution(&assembly).map_err(|flaw| Flaw::new(format!("in the fixed pose, {flaw}")))?;
        Ok(assembly)
    }

    /// Gives every placement of a solution a motion and a copy of its own.
    fn lay(&self, placements: &[Placement]) -> Result<Vec<Laid>, Flaw> {
        let mut taken = BTreeSet::new();
        for Placement { piece: name, copy, .. } in placements {
            let Some(copy) = *copy else { continue };
            let piece = self.piece_named[name.as_str()];
            let stock = self.cube.stock(&self.packing.pieces[piece]);
            require!((copy as usize) < stock, "piece `{name}` has no copy {copy}: the last is {}", stock - 1);
            require!(taken.insert((piece, copy)), "copy {copy} of piece `{name}` is used twice");
        }
        let lay = |placement: &Placement| {
            let piece = self.piece_named[placement.piece.as_str()];
            let copy = placement.copy.or_else(|| (0..).find(|&copy| taken.insert((piece, copy))));
            let motion = placement.motion.or_else(|| self.first_motion(piece, &placement.cells));
            let laid = copy.zip(motion).map(|(copy, motion)| Laid { piece, copy, motion });
            laid.ok_or_else(|| Flaw::new(format!("piece `{}` has no pose", placement.piece)))
        };
        placements.iter().map(lay).collect()
    }

    fn first_motion(&self, piece: usize, cells: &[Cell]) -> Option<Motion> {
        let own = &self.packing.pieces[piece].cells;
        let wanted: BTreeSet<Cell> = cells.iter().copied().collect();
        let lands = |motion: &Motion| own.iter().all(|&cell| wanted.contains(&assembly::moved(motion, cell)));
        self.rotations.iter().filter_map(|&rotation| motion::aligning(rotation, own, cells)).find(lands)
    }

    fn check_solution(&self, assembly: &[Laid]) -> Result<(), Flaw> {
        self.solutions.check(&Answer::Placements(self.placements(assembly)))
    }

    /// An assembly as an answer that does not tell copies apart.
    pub fn placements(&self, assembly: &[Laid]) -> Vec<Placement> {
        let place = |laid: &Laid| Placement {
            motion: Some(laid.motion),
            ..Placement::new(&self.piece(laid).name, self.cells(laid).collect())
        };
        assembly.iter().map(place).collect()
    }

    fn name(&self, Facelet { piece, copy, cell, normal }: Facelet) -> String {
        let piece = &self.packing.pieces[piece];
        let side = Side::ALL.into_iter().find(|side| side.normal() == normal).map_or("", Side::name);
        let copy = if self.cube.stock(piece) > 1 { format!("copy {copy} of ") } else { String::new() };
        format!("the {side} facelet of the cell {cell:?} of {copy}piece `{}`", piece.name)
    }
}
