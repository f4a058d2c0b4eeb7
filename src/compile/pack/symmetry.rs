//! How the motions that keep the target move the options.

use super::PackEncoding;
use super::placements::Placements;
use crate::compile::Symmetry;
use crate::geometry::{Lattice, Matrix, Shape, add, multiply, subtract, transform};
use crate::model::{Cell, Error, Meter, Motion, Site};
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
    /// One for each of `matrices` that keeps the target.
    pub(super) fn keeping_target(
        &self,
        matrices: &[Matrix],
        twins: Vec<Option<usize>>,
        meter: &mut Meter,
    ) -> Result<Vec<PackSymmetry>, Error> {
        let (twins, mut symmetries) = (Arc::new(twins), Vec::new());
        for matrix in matrices {
            meter.spend(self.placements.packing.target.len())?;
            symmetries.extend(self.motion(matrix, &twins).map(|motion| PackSymmetry {
                placements: Arc::clone(&self.placements),
                holes: Arc::clone(&self.holes),
                motion,
                twins: Arc::clone(&twins),
            }));
        }
        Ok(symmetries)
    }

    /// The motion with this matrix that takes each site to one of its kind, if there is one.
    fn motion(&self, matrix: &Matrix, twins: &[Option<usize>]) -> Option<Motion> {
        let Placements { packing, sites, .. } = &*self.placements;
        let cells = packing.target.iter().map(|site| site.cell);
        let shift = subtract(cells.clone().min()?, cells.map(|cell| transform(matrix, cell)).min()?);
        let motion = Motion { rotation: *matrix, shift };
        let is_kept = |site: &Site| {
            let twin = site.reserved_for.and_then(|piece| twins[piece]);
            let image = Site { cell: motion.apply(site.cell), reserved_for: twin, ..*site };
            twin.is_some() == site.reserved_for.is_some()
                && sites.find(image.cell).is_some_and(|found| packing.target[found] == image)
        };
        (self.lattice().home(shift) == [0; 3] && packing.target.iter().all(is_kept)).then_some(motion)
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

    /// The piece must have a twin.
    fn turn(&self, pose: usize) -> Turned {
        let Placements { packing, poses, .. } = &*self.placements;
        let (pose, turn) = (&poses[pose], &self.motion.rotation);
        let rotation = multiply(turn, &pose.motion.rotation);
        let (shape, _) = Shape::posed(&packing.pieces[pose.piece], &rotation, Lattice::of(packing.grid));
        let twin = self.twins[pose.piece].expect("the piece has a twin");
        let twins_first = poses.partition_point(|pose| pose.piece < twin);
        let cells = pose.shape.cells.iter().map(|&(cell, _)| cell);
        Turned {
            pose: (twins_first..)
                .find(|&other| poses[other].shape == shape)
                .expect("a twin has the mirrored poses"),
            first: cells.min_by_key(|&cell| transform(turn, cell)).expect("a piece has a cell"),
        }
    }

    /// The image of a placement of `pose`, which becomes `turned`.
    fn move_placement(&self, option: usize, pose: usize, turned: &Turned) -> u32 {
        let Placements { sites, poses, anchors, .. } = &*self.placements;
        let shift = self.placements.shift(&poses[pose], anchors[option]);
        let (site, images) =
            (sites.find(self.motion.apply(add(turned.first, shift))), &poses[turned.pose].options);
        let found = site.and_then(|site| anchors[images.clone()].binary_search(&(site as u32)).ok());
        (images.start + found.expect("the image of a placement is a placement")) as u32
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
