//! How the motions that keep the target move the options.

use super::PackEncoding;
use super::placements::Placements;
use crate::compile::Symmetry;
use crate::geometry::{Lattice, Matrix, add, transform};
use crate::model::{Cell, Error, Meter, Motion};
use itertools::Itertools;
use std::sync::Arc;

/// A motion that keeps the target, and turns each piece into its twin.
pub struct PackSymmetry {
    placements: Arc<Placements>,
    holes: Arc<Vec<u32>>,
    motion: Motion,
    twins: Arc<Vec<Option<usize>>>,
}

/// What a motion makes of a pose.
struct Turned {
    pose: usize,
    /// The cell of the old pose that becomes the first of the new one.
    first: Cell,
}

impl PackEncoding {
    /// Those with one of `matrices` that keep the target, and that every piece can follow.
    pub(super) fn keeping_target(
        &self,
        matrices: &[Matrix],
        twins: Vec<Option<usize>>,
        meter: &mut Meter,
    ) -> Result<Vec<PackSymmetry>, Error> {
        let (twins, mut symmetries) = (Arc::new(twins), Vec::new());
        for matrix in matrices {
            let motions = self.placements.motions(matrix, &twins, meter)?.into_iter();
            let mut found = motions
                .map(|motion| PackSymmetry {
                    placements: Arc::clone(&self.placements),
                    holes: Arc::clone(&self.holes),
                    motion,
                    twins: Arc::clone(&twins),
                })
                .peekable();
            if found.peek().is_some_and(PackSymmetry::keeps_poses) {
                symmetries.extend(found);
            }
        }
        if !self.lattice().is_group() {
            // Where the target is flat, several matrices move it alike, and not equally many for each way.
            let target = &self.placements.packing;
            let images = |symmetry: &PackSymmetry| {
                target.target().map(|cell| symmetry.motion.apply(cell)).collect_vec()
            };
            symmetries = symmetries.into_iter().unique_by(images).collect();
        }
        Ok(symmetries)
    }
}

impl PackSymmetry {
    /// Whether the twins of a solution's pieces are there, in numbers that their own ranges allow.
    fn has_twins_for(&self, solution: &[u32]) -> bool {
        let Placements { packing, poses, .. } = &*self.placements;
        let mut copies = vec![0; packing.pieces.len()];
        for &option in solution.iter().filter(|&&option| (option as usize) < self.placements.len()) {
            let Some(twin) = self.twins[poses[self.placements.pose_of(option as usize)].piece] else {
                return false;
            };
            copies[twin] += 1;
        }
        packing.pieces.iter().zip(copies).all(|(piece, copies)| (piece.min..=piece.max).contains(&copies))
    }

    /// Whether each pose whose piece has a twin has an image. One may lack it if it does not rotate, or is placed balls.
    fn keeps_poses(&self) -> bool {
        let Placements { packing, poses, .. } = &*self.placements;
        poses.iter().enumerate().all(|(index, pose)| {
            let is_doubtful = !packing.pieces[pose.piece].rotate
                || !Lattice::of(packing.grid).is_group() && !pose.options.is_empty();
            !is_doubtful || self.twins[pose.piece].is_none() || self.try_turn(index).is_some()
        })
    }

    fn turn(&self, pose: usize) -> Turned {
        self.try_turn(pose).expect("the piece has a twin, with the turned poses")
    }

    fn try_turn(&self, pose: usize) -> Option<Turned> {
        let Placements { packing, poses, .. } = &*self.placements;
        let (pose, turn) = (&poses[pose], &self.motion.rotation);
        let ((shape, _), twin) =
            pose.shape.clone().turned(turn, Lattice::of(packing.grid)).zip(self.twins[pose.piece])?;
        let mut of_twin = (poses.partition_point(|pose| pose.piece < twin)..poses.len())
            .take_while(|&other| poses[other].piece == twin);
        Some(Turned {
            pose: of_twin.find(|&other| poses[other].shape == shape)?,
            first: pose
                .shape
                .cells
                .iter()
                .map(|&(cell, _)| cell)
                .min_by_key(|&cell| transform(turn, cell))?,
        })
    }

    /// The image of a placement of `pose`, which becomes `turned`.
    fn move_placement(&self, option: usize, pose: usize, turned: &Turned) -> u32 {
        let Placements { sites, poses, anchors, .. } = &*self.placements;
        let shift = self.placements.shift(&poses[pose], anchors[option]);
        let site = sites.find(self.motion.apply(add(turned.first, shift)));
        let found = site.and_then(|site| self.placements.option(turned.pose, site as u32));
        found.expect("the image of a placement is a placement") as u32
    }

    fn move_hole(&self, hole: usize) -> u32 {
        let Placements { packing, sites, .. } = &*self.placements;
        let site = sites.find(self.motion.apply(packing.target[self.holes[hole] as usize].cell));
        let found = site.and_then(|site| self.holes.binary_search(&(site as u32)).ok());
        (self.placements.len() + found.expect("optional cells map to optional ones")) as u32
    }
}

impl Symmetry for PackSymmetry {
    fn image(&self, solution: &[u32]) -> Option<Vec<u32>> {
        let image = |&option: &u32| match (option as usize).checked_sub(self.placements.len()) {
            Some(hole) => self.move_hole(hole),
            None => {
                let pose = self.placements.pose_of(option as usize);
                self.move_placement(option as usize, pose, &self.turn(pose))
            }
        };
        self.has_twins_for(solution).then(|| solution.iter().map(image).sorted_unstable().collect())
    }

    fn table(&self, meter: &mut Meter) -> Result<Vec<u32>, Error> {
        let mut images = Vec::with_capacity(self.placements.len() + self.holes.len());
        let poses = self.placements.poses.iter().enumerate();
        for (index, pose) in poses.filter(|(_, pose)| !pose.options.is_empty()) {
            meter.spend(16 * pose.shape.cells.len() + 4 * pose.options.len())?;
            let turned = self.turn(index);
            images.extend(pose.options.clone().map(|option| self.move_placement(option, index, &turned)));
        }
        for hole in 0..self.holes.len() {
            meter.spend(4)?;
            images.push(self.move_hole(hole));
        }
        Ok(images)
    }
}
