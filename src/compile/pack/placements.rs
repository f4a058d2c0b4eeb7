//! Every way to put one piece into the target, numbered by piece, then pose, then position.

use crate::geometry::{Bounds, Lattice, Shape, SiteMap, Sites, add, subtract, wrapped};
use crate::model::{Cell, Entry, Error, Meter, Motion, NEUTRAL, Packing, Piece, limits};
use itertools::Itertools;
use rustc_hash::FxHashMap;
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

/// A position among the poses, and the site under its first cell.
type Anchored = (usize, u32);

pub struct Placements {
    pub packing: Arc<Packing>,
    pub sites: Sites,
    /// The group under which every solution must be symmetric, or nothing.
    pub symmetry: Vec<SiteMap>,
    pub poses: Vec<Pose>,
    /// For each placement, the site under its shape's first cell. They ascend within a pose.
    pub anchors: Vec<u32>,
    /// Round a cylinder, other poses and anchors may look just as a placement does. These give that one's.
    repeats: FxHashMap<Anchored, Anchored>,
}

/// For a cell's item in the matrix, with its name.
const BYTES_PER_SITE: usize = 80;
/// For a placement's anchor and its place in the matrix, without its entries.
const BYTES_PER_OPTION: usize = 8;

impl Placements {
    /// Fails if their matrix would be beyond the limits on size, or the budget.
    pub fn new(packing: &Arc<Packing>, meter: &mut Meter) -> Result<Self, Error> {
        let (sites, (no_poses, anchors, repeats)) = (Sites::new(packing), Default::default());
        let symmetry =
            sites.required_symmetry(packing).map_err(|_| Error::internal("the target is not symmetric"))?;
        let mut all =
            Self { packing: Arc::clone(packing), sites, symmetry, poses: no_poses, anchors, repeats };
        let mut poses = poses(packing, meter)?;
        all.check_size(&poses, meter)?;
        if packing.wraps() {
            all.repeats = all.find_repeats(&poses, meter)?;
        }
        let mut anchors = Vec::new();
        for (index, pose) in poses.iter_mut().enumerate() {
            let first = anchors.len();
            let is_new = |anchor: &u32| !all.repeats.contains_key(&(index, *anchor));
            all.each_anchor(pose, meter, |anchor| anchors.extend(Some(anchor).filter(is_new)))?;
            pose.options = first..anchors.len();
        }
        (all.poses, all.anchors) = (poses, anchors);
        Ok(all)
    }

    pub fn len(&self) -> usize {
        self.anchors.len()
    }

    /// The position of a placement's pose.
    pub fn pose_of(&self, option: usize) -> usize {
        self.poses.partition_point(|pose| pose.options.end <= option)
    }

    /// The piece of a placement, and the motion that takes it there.
    pub fn motion(&self, option: usize) -> (&Piece, Motion) {
        let pose = &self.poses[self.pose_of(option)];
        (&self.packing.pieces[pose.piece], pose.motion.shifted(self.shift(pose, self.anchors[option])))
    }

    /// Takes a pose's shape to where its first cell lies on `anchor`.
    pub fn shift(&self, pose: &Pose, anchor: u32) -> Cell {
        subtract(self.packing.target[anchor as usize].cell, pose.shape.cells[0].0)
    }

    /// The sites under a pose that fits there.
    pub fn under(&self, pose: &Pose, anchor: u32) -> impl Iterator<Item = u32> {
        let shift = self.shift(pose, anchor);
        pose.shape.cells.iter().filter_map(move |&(cell, _)| Some(self.sites.find(add(cell, shift))? as u32))
    }

    /// The number of the placement that looks as this pose does there.
    pub fn option(&self, pose: usize, anchor: u32) -> Option<usize> {
        let (pose, anchor) = self.repeats.get(&(pose, anchor)).copied().unwrap_or((pose, anchor));
        let options = &self.poses[pose].options;
        Some(options.start + self.anchors[options.clone()].binary_search(&anchor).ok()?)
    }

    /// Of those that look the same, the first in the order of proofs is kept.
    fn find_repeats(
        &self,
        poses: &[Pose],
        meter: &mut Meter,
    ) -> Result<FxHashMap<Anchored, Anchored>, Error> {
        let (mut looks, mut repeats) = (FxHashMap::default(), FxHashMap::default());
        for (index, pose) in poses.iter().enumerate().sorted_by_key(|&(_, pose)| (pose.piece, &pose.shape)) {
            let mut anchors = Vec::new();
            self.each_anchor(pose, meter, |anchor| anchors.push(anchor))?;
            for anchor in
                anchors.into_iter().sorted_by_key(|&anchor| self.packing.target[anchor as usize].cell)
            {
                let look = self.wrapped(&pose.shape, self.shift(pose, anchor));
                let first = *looks.entry((pose.piece, look)).or_insert((index, anchor));
                repeats.extend((first != (index, anchor)).then_some(((index, anchor), first)));
            }
            meter.budget.require_room_for(looks.len() * (128 + size_of_val(&pose.shape.cells[..])))?;
        }
        Ok(repeats)
    }

    fn wrapped(&self, shape: &Shape, shift: Cell) -> Shape {
        let to = |cell| wrapped(self.packing.wrap, add(cell, shift));
        Shape {
            cells: shape.cells.iter().map(|&(cell, colour)| (to(cell), colour)).sorted().collect(),
            marks: shape
                .marks
                .iter()
                .map(|&(cell, toward, label)| (to(cell), toward, label))
                .sorted()
                .collect(),
        }
    }

    /// Whether a shape that reaches round a cylinder runs into itself, or meets a mark of its own that does not match.
    fn meets_itself(&self, shape: &Shape) -> bool {
        let Shape { cells, marks } = self.wrapped(shape, [0; 3]);
        let clashes = |[one, other]: [&(Cell, Cell, usize); 2]| {
            (wrapped(self.packing.wrap, add(one.0, one.1)), add(one.1, other.1)) == (other.0, [0; 3])
                && self.packing.partners[one.2] != other.2
        };
        cells.iter().tuple_windows().any(|(a, b)| a.0 == b.0)
            || marks.iter().array_combinations().any(clashes)
    }

    fn each_anchor(&self, pose: &Pose, meter: &mut Meter, mut visit: impl FnMut(u32)) -> Result<(), Error> {
        let (size, room, wrap) = (pose.bounds.size(), self.sites.bounds().size(), self.packing.wrap);
        if (0..3).any(|axis| wrap[axis] == 0 && size[axis] > room[axis])
            || self.packing.wraps() && self.meets_itself(&pose.shape)
        {
            return Ok(());
        }
        let lattice = Lattice::of(self.packing.grid);
        for anchor in 0..self.packing.target.len() as u32 {
            meter.spend(pose.shape.cells.len())?;
            if self.fits(pose, anchor, lattice) {
                visit(anchor);
            }
        }
        Ok(())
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
            && (self.packing.wraps()
                || [pose.bounds.low, pose.bounds.high]
                    .iter()
                    .all(|&end| self.sites.bounds().contains(add(end, shift))))
            && reserved_for.is_none_or(|piece| piece == pose.piece)
            && pose.shape.cells.iter().all(cell_fits)
            && pose.shape.marks.iter().all(mark_fits)
            && self.keeps_rules(pose, anchor)
    }

    /// It lies on the border or off it, as it must. Each image that symmetry calls for is itself, or clear of it.
    fn keeps_rules(&self, pose: &Pose, anchor: u32) -> bool {
        let is_outer = |site: u32| self.sites.around(&self.packing, site as usize).contains(&None);
        let is_own = |site: u32| self.under(pose, anchor).contains(&site);
        self.packing.pieces[pose.piece]
            .on_border
            .is_none_or(|must| self.under(pose, anchor).any(is_outer) == must)
            && self
                .symmetry
                .iter()
                .all(|map| self.under(pose, anchor).map(|site| is_own(map[site as usize])).all_equal())
    }

    /// Refuses a matrix beyond the limits, or beyond the memory, before any of it is stored.
    fn check_size(&self, poses: &[Pose], meter: &mut Meter) -> Result<(), Error> {
        let Packing { target, border, grid, .. } = &*self.packing;
        let size = |pose: &Pose, count: usize| {
            (count, count * (pose.shape.cells.len() + pose.shape.marks.len() + 1))
        };
        let sum = |a: (usize, usize), b: (usize, usize)| (a.0.saturating_add(b.0), a.1.saturating_add(b.1));
        let is_allowed = |(options, entries)| options <= limits::OPTIONS && entries <= limits::ENTRIES;
        let bytes = |(options, entries): (usize, usize)| {
            BYTES_PER_SITE * target.len() + BYTES_PER_OPTION * options + size_of::<Entry>() * entries
        };
        let at_most = poses.iter().map(|pose| size(pose, target.len())).fold((0, 0), sum);
        if is_allowed(at_most) && meter.budget.has_room_for(bytes(at_most)) {
            return Ok(());
        }

        let room = self.sites.bounds().size();
        let is_plain_box = target.len() as u128 == room.iter().map(|&side| side as u128).product::<u128>()
            && border.is_none()
            && self.packing.is_plain()
            && Lattice::of(*grid).home([1; 3]) == [0; 3]
            && target.iter().all(|site| site.colour == NEUTRAL && site.reserved_for.is_none());
        let mut exact = (0, 0);
        for pose in poses {
            let slack = |axis: usize| (room[axis] - pose.bounds.size()[axis] + 1).max(0) as usize;
            let mut count = 0;
            if is_plain_box {
                count = (0..3).map(slack).product();
            } else {
                self.each_anchor(pose, meter, |_| count += 1)?;
            }
            exact = sum(exact, size(pose, count));
            if !is_allowed(exact) {
                let message = format!(
                    "the pieces have more than {} placements, or {} cells in all their placements",
                    limits::OPTIONS,
                    limits::ENTRIES
                );
                return Err(Error::input(message, "use a smaller target or fewer pieces"));
            }
        }
        meter.budget.require_room_for(bytes(exact))
    }
}

fn poses(packing: &Packing, meter: &mut Meter) -> Result<Vec<Pose>, Error> {
    let (lattice, mut poses, mut bytes) = (Lattice::of(packing.grid), Vec::<Pose>::new(), 0);
    for (index, piece) in packing.pieces.iter().enumerate().filter(|(_, piece)| piece.max > 0) {
        let first = poses.len();
        for rotation in &lattice.poses(piece) {
            meter.spend(16 * piece.cells.len())?;
            let Some((shape, motion)) = Shape::posed(piece, rotation, lattice) else { continue };
            if poses[first..].iter().all(|pose| pose.shape != shape) {
                bytes += size_of::<Pose>() + size_of_val(&shape.cells[..]) + size_of_val(&shape.marks[..]);
                meter.budget.require_room_for(bytes)?;
                let bounds = Bounds::of(shape.cells.iter().map(|&(cell, _)| cell));
                poses.push(Pose { piece: index, shape, motion, bounds, options: 0..0 });
            }
        }
    }
    Ok(poses)
}
