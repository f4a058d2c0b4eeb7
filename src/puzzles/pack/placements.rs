//! Every way to put one piece into the target, numbered by piece, then pose, then position.

use crate::geometry::{Bounds, CellIndex, Lattice, Shape, add, subtract};
use crate::model::{Budget, Cell, Error, Motion, NEUTRAL, Packing, Piece, limits};
use itertools::Itertools;
use std::ops::Range;
use std::sync::Arc;

/// One of the different looks of a piece.
pub struct Pose {
    pub piece: usize,
    pub shape: Shape,
    /// Takes the piece's cells to the shape's, by the first rotation that does.
    pub motion: Motion,
    bounds: Bounds,
    /// Its placements.
    pub options: Range<usize>,
}

pub struct Placements {
    pub packing: Arc<Packing>,
    pub sites: CellIndex,
    pub poses: Vec<Pose>,
    /// For each placement, the site under its shape's first cell. They ascend within a pose.
    pub anchors: Vec<u32>,
}

impl Placements {
    pub fn new(packing: &Arc<Packing>, budget: &dyn Budget) -> Result<Self, Error> {
        let sites = CellIndex::new(packing.target.iter().map(|site| site.cell));
        let mut all = Self { packing: Arc::clone(packing), sites, poses: Vec::new(), anchors: Vec::new() };
        let mut poses = poses(packing);
        all.check_size(&poses)?;
        let mut anchors = Vec::new();
        for pose in &mut poses {
            if anchors.len() > 1 << 16 {
                budget.poll()?;
            }
            let first = anchors.len();
            anchors.extend(all.anchors_of(pose));
            pose.options = first..anchors.len();
        }
        (all.poses, all.anchors) = (poses, anchors);
        Ok(all)
    }

    pub fn len(&self) -> usize {
        self.anchors.len()
    }

    /// The piece of a placement, and the motion that takes it there.
    pub fn motion(&self, option: usize) -> (&Piece, Motion) {
        let pose = &self.poses[self.poses.partition_point(|pose| pose.options.end <= option)];
        let shift = add(pose.motion.shift, self.shift(pose, self.anchors[option]));
        (&self.packing.pieces[pose.piece], Motion { shift, ..pose.motion })
    }

    /// Takes a pose's shape to where its first cell lies on `anchor`.
    pub fn shift(&self, pose: &Pose, anchor: u32) -> Cell {
        subtract(self.packing.target[anchor as usize].cell, pose.shape.cells[0].0)
    }

    fn anchors_of(&self, pose: &Pose) -> impl Iterator<Item = u32> {
        let (size, room) = (pose.bounds.size(), self.sites.bounds().size());
        let candidates =
            if (0..3).all(|axis| size[axis] <= room[axis]) { self.packing.target.len() } else { 0 };
        let lattice = Lattice::of(self.packing.grid);
        (0..candidates as u32).filter(move |&anchor| self.fits(pose, anchor, lattice))
    }

    fn fits(&self, pose: &Pose, anchor: u32, lattice: &Lattice) -> bool {
        let Packing { target, colour_fits, border, .. } = &*self.packing;
        let shift = self.shift(pose, anchor);
        let reserved_for = target[anchor as usize].reserved_for;
        let cell_fits = |&(cell, colour): &(Cell, u32)| {
            self.sites.find(add(cell, shift)).map(|site| &target[site]).is_some_and(|site| {
                let is_neutral = colour == NEUTRAL || site.colour == NEUTRAL;
                site.reserved_for == reserved_for
                    && (is_neutral || colour_fits.contains(&(colour, site.colour)))
            })
        };
        let mark_fits = |&(cell, toward, label): &(Cell, Cell, usize)| {
            border.is_none_or(|border| {
                label == border || self.sites.find(add(add(cell, toward), shift)).is_some()
            })
        };
        lattice.home(shift) == [0; 3]
            && [pose.bounds.low, pose.bounds.high]
                .iter()
                .all(|&end| self.sites.bounds().contains(add(end, shift)))
            && reserved_for.is_none_or(|piece| piece == pose.piece)
            && pose.shape.cells.iter().all(cell_fits)
            && pose.shape.marks.iter().all(mark_fits)
    }

    /// Refuses a matrix beyond the limits before any of it is stored.
    fn check_size(&self, poses: &[Pose]) -> Result<(), Error> {
        let within_limits = |placements: &dyn Fn(&Pose) -> usize| {
            let (mut options, mut entries) = (0, 0);
            poses.iter().all(|pose| {
                let count = placements(pose);
                options += count;
                entries += count * (pose.shape.cells.len() + pose.shape.marks.len() + 1);
                options <= limits::OPTIONS && entries <= limits::ENTRIES
            })
        };
        let Packing { target, border, grid, .. } = &*self.packing;
        let room = self.sites.bounds().size();
        let is_plain_box = target.len() as u128 == room.iter().map(|&side| side as u128).product::<u128>()
            && border.is_none()
            && Lattice::of(*grid).home([1; 3]) == [0; 3]
            && target.iter().all(|site| site.colour == NEUTRAL && site.reserved_for.is_none());
        let exact = |pose: &Pose| {
            let slack = |axis: usize| (room[axis] - pose.bounds.size()[axis] + 1).max(0) as usize;
            let too_many = limits::ENTRIES / pose.shape.cells.len() + 1;
            if is_plain_box {
                (0..3).map(slack).product()
            } else {
                self.anchors_of(pose).take(too_many).count()
            }
        };
        if within_limits(&|_| target.len()) || within_limits(&exact) {
            return Ok(());
        }
        let message = format!(
            "the pieces have more than {} placements, or {} cells in all their placements",
            limits::OPTIONS,
            limits::ENTRIES
        );
        Err(Error::input(message, "use a smaller target or fewer pieces"))
    }
}

fn poses(packing: &Packing) -> Vec<Pose> {
    let lattice = Lattice::of(packing.grid);
    let usable = packing.pieces.iter().enumerate().filter(|(_, piece)| piece.max > 0);
    let poses = usable.flat_map(|(index, piece)| {
        let posed = lattice.poses(packing.flip).iter().map(|rotation| Shape::posed(piece, rotation, lattice));
        posed.unique_by(|(shape, _)| shape.clone()).map(move |(shape, motion)| {
            let bounds = Bounds::of(shape.cells.iter().map(|&(cell, _)| cell));
            Pose { piece: index, shape, motion, bounds, options: 0..0 }
        })
    });
    poses.collect()
}
