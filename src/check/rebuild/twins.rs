//! What a mirror makes of a packing's pieces.

use super::super::motion;
use super::super::placements::Look;
use super::rebuilt::sorted;
use crate::model::{Error, Meter, Motion, Packing};
use std::collections::BTreeMap;

/// For each piece its twin, if it has one. A piece that is never used, or does not rotate, is its own. None has
/// one if the rules on touching are not their own mirror image.
///
/// The k-th piece of a shape is paired with the k-th of the mirrored shape. They are taken in the order of their ranges
/// if both shapes have the same ranges, and else in the order of the puzzle.
pub fn twins(packing: &Packing, meter: &mut Meter) -> Result<Vec<Option<usize>>, Error> {
    let (grid, pieces) = (packing.grid, &packing.pieces);
    let (rotations, [_, mirrors]) = (motion::rotations(grid), motion::turns_and_mirrors(grid));
    let is_whole = |&rotation: &_| Motion { rotation, shift: [0; 3] }.divisor() == 1;
    let mirror = mirrors.into_iter().find(is_whole).expect("every grid has a mirror");
    let shape = |piece: usize, look: &Look| {
        let turns = motion::allowed(packing, &pieces[piece], &rotations);
        (
            turns.filter_map(|turn| Some(look.turned(grid, turn)?.0)).min(),
            packing.groups_of(&pieces[piece]),
            pieces[piece].flip,
            pieces[piece].on_border,
        )
    };
    let mut families = BTreeMap::<_, Vec<usize>>::new();
    for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.max > 0 && piece.rotate) {
        meter.spend(512 * piece.cells.len())?;
        families.entry(shape(index, &Look::of(piece))).or_default().push(index);
    }
    let by_range = |family: &[usize]| sorted(family.iter().map(|&piece| (pieces[piece].range(), piece)));
    let mut twins: Vec<_> = (0..pieces.len())
        .map(|piece| (pieces[piece].max == 0 || !pieces[piece].rotate).then_some(piece))
        .collect();
    for family in families.values() {
        meter.spend(512 * pieces[family[0]].cells.len())?;
        let Some((mirrored, _)) = Look::of(&pieces[family[0]]).turned(grid, mirror) else { continue };
        let Some(images) = families.get(&shape(family[0], &mirrored)) else { continue };
        let (ours, theirs) = (by_range(family), by_range(images));
        if ours.iter().map(|one| one.0).eq(theirs.iter().map(|one| one.0)) {
            ours.iter().zip(theirs).for_each(|(&(_, piece), (_, twin))| twins[piece] = Some(twin));
        } else {
            family.iter().zip(images).for_each(|(&piece, &twin)| twins[piece] = Some(twin));
        }
    }
    let used_twin = |piece: usize| twins[piece].filter(|&twin| pieces[twin].max > 0 && pieces[piece].max > 0);
    let is_mirrored = packing.rules.contacts.iter().all(|(&[a, b], must)| {
        used_twin(a)
            .zip(used_twin(b))
            .is_none_or(|(a, b)| packing.rules.contacts.get(&[a.min(b), a.max(b)]) == Some(must))
    });
    Ok(twins.iter().map(|twin| twin.filter(|_| is_mirrored)).collect())
}

/// The packing of just those solutions whose mirror images are solutions too: each range is cut down to what the twin
/// allows. None if that cuts nothing, or leaves a range empty.
pub fn mirrorable(packing: &Packing, meter: &mut Meter) -> Result<Option<Packing>, Error> {
    let mut pieces = packing.pieces.clone();
    for (piece, twin) in pieces.iter_mut().zip(twins(packing, meter)?) {
        let (min, max) = twin.map_or((0, 0), |twin| packing.pieces[twin].range());
        (piece.min, piece.max) = (piece.min.max(min), piece.max.min(max));
    }
    let is_part = pieces != packing.pieces && pieces.iter().all(|piece| piece.min <= piece.max);
    Ok(is_part.then(|| Packing { pieces, ..packing.clone() }))
}
