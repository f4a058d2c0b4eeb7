//! The motions that keep a packing's target, as permutations of its options.

use super::super::motion::{self, minus, moved, plus, wrapped};
use super::super::placements::{Pose, Target};
use super::super::rules::CellMap;
use super::twins::twins;
use crate::model::{Cell, Error, Meter, Motion, Site};
use itertools::iproduct;
use std::collections::BTreeMap;

/// For a pose and a shift that look as an earlier placement does, the number of that.
pub type Repeats = BTreeMap<(usize, Cell), usize>;

/// The poses, the placements as a pose and a shift, and the holes, each sorted.
type Options<'a> = (&'a [Pose], &'a [(usize, Cell)], &'a [Cell], &'a Repeats);

/// The rotations, and the reflections if the set of pieces is its own mirror image. `bytes` are in use already.
pub fn all(
    target: &Target,
    options @ (_, placements, holes, _): Options,
    mut bytes: usize,
    meter: &mut Meter,
) -> Result<[Vec<Vec<u32>>; 2], Error> {
    let pieces = &target.packing.pieces;
    let is_alike = |(piece, twin): (usize, Option<usize>)| {
        twin.filter(|&twin| pieces[twin].range() == pieces[piece].range())
    };
    let twins: Option<Vec<usize>> =
        twins(target.packing, meter)?.into_iter().enumerate().map(is_alike).collect();
    let images = [Some(Vec::from_iter(0..pieces.len())), twins];
    let mut halves = [Vec::new(), Vec::new()];
    for ((half, matrices), images) in
        halves.iter_mut().zip(motion::turns_and_mirrors(target.packing.grid)).zip(images)
    {
        let Some(images) = images else { continue };
        // Where ends are joined, the least cell may go anywhere.
        let ends = target.cells.chunks(if target.packing.wraps() { 1 } else { target.cells.len().max(1) });
        for (matrix, end) in iproduct!(matrices, ends) {
            meter.spend(target.cells.len())?;
            let Some(motion) = motion::aligning(matrix, &target.cells, end) else { continue };
            if !keeps_target(target, &motion, &images) || !keeps_rules(target, &motion) {
                continue;
            }
            bytes += size_of::<u32>() * (placements.len() + holes.len());
            meter.budget.require_room_for(bytes)?;
            half.extend(permutation(target, options, &motion, &images, meter)?);
        }
    }
    Ok(halves)
}

/// Whether a motion takes each site to one of its kind.
fn keeps_target(target: &Target, motion: &Motion, twins: &[usize]) -> bool {
    let (packing, sites) = (target.packing, &target.packing.target);
    let is_kept = |site: &Site| {
        let Some(cell) = motion::apply(motion, site.cell).map(|cell| wrapped(packing, cell)) else {
            return false;
        };
        let reserved_for = site.reserved_for.map(|piece| twins[piece]);
        target.site_at.get(&cell).is_some_and(|&found| sites[found] == Site { cell, reserved_for, ..*site })
    };
    motion::keeps_cells(packing.grid, motion.shift)
        && motion::keeps_wrap(packing, &motion.rotation)
        && sites.iter().all(is_kept)
}

/// Whether one that keeps the target also keeps its sets of holes, and the group that solutions must have.
fn keeps_rules(target: &Target, motion: &Motion) -> bool {
    let (sets, to) =
        (&target.packing.rules.hole_sets, |&cell: &Cell| wrapped(target.packing, moved(motion, cell)));
    let conjugate = |map: &CellMap| map.iter().map(|(cell, image)| (to(cell), to(image))).collect();
    sets.iter().all(|set| sets.contains(&set.iter().map(to).collect()))
        && target.symmetry.iter().all(|map| target.symmetry.contains(&conjugate(map)))
}

/// The image of each option, if each has one.
fn permutation(
    target: &Target,
    (poses, placements, holes, repeats): Options,
    motion: &Motion,
    twins: &[usize],
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>, Error> {
    let (packing, mut images) = (target.packing, Vec::with_capacity(placements.len() + holes.len()));
    let turned = |Pose { piece, look, .. }: &Pose| {
        let (look, home) = look.turned(packing.grid, motion.rotation)?;
        Some((
            poses.binary_search_by_key(&(twins[*piece], &look), |pose| (pose.piece, &pose.look)).ok()?,
            home,
        ))
    };
    if poses.iter().any(|pose| !packing.pieces[pose.piece].rotate && turned(pose).is_none()) {
        return Ok(None);
    }
    for own in placements.chunk_by(|a, b| a.0 == b.0) {
        meter.spend(16 * poses[own[0].0].look.cells.len())?;
        // A pose that is turned comes to lie as another pose does, a step away.
        let Some((pose, home)) = turned(&poses[own[0].0]) else { return Ok(None) };
        let [first_cell, new_first] = [own[0].0, pose].map(|pose| poses[pose].look.cells[0].0);
        let first = placements.partition_point(|other| other.0 < pose);
        let theirs = &placements[first..placements.partition_point(|other| other.0 <= pose)];
        for &(_, shift) in own {
            meter.spend(4)?;
            let shift = minus(moved(motion, plus(first_cell, shift)), moved(&home, first_cell));
            let image = (pose, minus(wrapped(packing, plus(new_first, shift)), new_first));
            let found = theirs.binary_search(&image).ok().map(|found| first + found);
            let Some(found) = found.or(repeats.get(&image).copied()) else { return Ok(None) };
            images.push(found as u32);
        }
    }
    for &cell in holes {
        meter.spend(4)?;
        let Ok(found) = holes.binary_search(&wrapped(packing, moved(motion, cell))) else { return Ok(None) };
        images.push((placements.len() + found) as u32);
    }
    Ok(Some(images))
}
