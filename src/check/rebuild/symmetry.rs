//! The motions that keep a packing's target, as permutations of its options.

use super::super::motion::{self, Matrix, minus, moved, plus};
use super::super::placements::{Pose, Target};
use super::twins::twins;
use crate::model::{Cell, Error, Meter, Motion, Site};

/// The poses, the placements as a pose and a shift, and the holes, each sorted.
type Options<'a> = (&'a [Pose], &'a [(usize, Cell)], &'a [Cell]);

/// The rotations, and the reflections if the set of pieces is its own mirror image. `bytes` are in use already.
pub fn all(
    target: &Target,
    options @ (_, placements, holes): Options,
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
        for matrix in matrices {
            meter.spend(target.cells.len())?;
            let Some(motion) = keeping(target, matrix, &images) else { continue };
            bytes += size_of::<u32>() * (placements.len() + holes.len());
            meter.budget.require_room_for(bytes)?;
            half.extend(permutation(target, options, &motion, &images, meter)?);
        }
    }
    Ok(halves)
}

/// The motion with this matrix that takes each site to one of its kind, if there is one.
fn keeping(target: &Target, matrix: Matrix, twins: &[usize]) -> Option<Motion> {
    let (motion, sites) = (motion::aligning(matrix, &target.cells, &target.cells)?, &target.packing.target);
    let is_kept = |site: &Site| {
        let (Some(cell), reserved_for) =
            (motion::apply(&motion, site.cell), site.reserved_for.map(|piece| twins[piece]))
        else {
            return false;
        };
        target.site_at.get(&cell).is_some_and(|&found| sites[found] == Site { cell, reserved_for, ..*site })
    };
    (motion::keeps_cells(target.packing.grid, motion.shift) && sites.iter().all(is_kept)).then_some(motion)
}

/// The image of each option, if each has one.
fn permutation(
    target: &Target,
    (poses, placements, holes): Options,
    motion: &Motion,
    twins: &[usize],
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>, Error> {
    let mut images = Vec::with_capacity(placements.len() + holes.len());
    for own in placements.chunk_by(|a, b| a.0 == b.0) {
        let Pose { piece, look, .. } = &poses[own[0].0];
        meter.spend(16 * look.cells.len())?;
        // A pose that is turned comes to lie as another pose does, a step away.
        let first_cell = look.cells[0].0;
        let Some((look, home)) = look.turned(target.packing.grid, motion.rotation) else { return Ok(None) };
        let Ok(pose) = poses.binary_search_by_key(&(twins[*piece], &look), |pose| (pose.piece, &pose.look))
        else {
            return Ok(None);
        };
        let first = placements.partition_point(|other| other.0 < pose);
        let theirs = &placements[first..placements.partition_point(|other| other.0 <= pose)];
        for &(_, shift) in own {
            meter.spend(4)?;
            let image = (pose, minus(moved(motion, plus(first_cell, shift)), moved(&home, first_cell)));
            let Ok(found) = theirs.binary_search(&image) else { return Ok(None) };
            images.push((first + found) as u32);
        }
    }
    for &cell in holes {
        meter.spend(4)?;
        let Ok(found) = holes.binary_search(&moved(motion, cell)) else { return Ok(None) };
        images.push((placements.len() + found) as u32);
    }
    Ok(Some(images))
}
