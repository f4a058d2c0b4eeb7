//! Which pieces are copies, or mirror images, of each other.

use crate::geometry::{IDENTITY, Lattice, Matrix, Shape};
use crate::model::{Error, Meter, Packing, Piece};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Larger families are named in part.
const NAMES_SHOWN: usize = 6;

fn look(packing: &Packing, piece: &Piece, before: &Matrix) -> Shape {
    let lattice = Lattice::of(packing.grid);
    Shape::canonical(piece, before, &lattice.poses(piece), lattice)
}

/// For each piece, the one that a mirror turns it into, if there is one. A piece that is never used, or does not
/// rotate, is its own. No other has one unless the twins are under the same rules.
///
/// The k-th piece of a shape is paired with the k-th of its image, so mirroring twice changes nothing. They are taken in
/// the order of their ranges if that pairs equal ranges throughout.
pub fn mirror_twins(packing: &Packing, meter: &mut Meter) -> Result<Vec<Option<usize>>, Error> {
    let (mirror, pieces) = (&Lattice::of(packing.grid).reflections()[0], &packing.pieces);
    let mut families = BTreeMap::<_, Vec<usize>>::new();
    let is_own = |piece: &Piece| piece.max == 0 || !piece.rotate;
    for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| !is_own(piece)) {
        meter.spend(512 * piece.cells.len())?;
        let terms = (packing.groups_of(piece), piece.flip, piece.on_border);
        families.entry((look(packing, piece, &IDENTITY), terms)).or_default().push(index);
    }
    let range = |&piece: &usize| pieces[piece].range();
    let mut twins = (0..pieces.len()).map(|piece| is_own(&pieces[piece]).then_some(piece)).collect_vec();
    for (&(_, terms), family) in &families {
        meter.spend(512 * pieces[family[0]].cells.len())?;
        let Some(images) = families.get(&(look(packing, &pieces[family[0]], mirror), terms)) else {
            continue;
        };
        let [ours, theirs] =
            [family, images].map(|side| side.iter().copied().sorted_by_key(range).collect_vec());
        let is_alike = ours.iter().map(range).eq(theirs.iter().map(range));
        let (ours, theirs) = if is_alike { (&ours, &theirs) } else { (family, images) };
        ours.iter().zip(theirs).for_each(|(&piece, &twin)| twins[piece] = Some(twin));
    }
    let (contacts, ranges) = (&packing.rules.contacts, shared_ranges(packing, &twins));
    let is_mirrored = |(pair, must): (&[usize; 2], &bool)| match pair
        .map(|piece| twins[piece].filter(|_| ranges[piece].1 > 0))
    {
        [Some(one), Some(other)] => contacts.get(&[one.min(other), one.max(other)]) == Some(must),
        _ => true,
    };
    Ok(if contacts.iter().all(is_mirrored) { twins } else { vec![None; pieces.len()] })
}

/// For each piece, the copies that its twin's range allows too.
pub fn shared_ranges(packing: &Packing, twins: &[Option<usize>]) -> Vec<(u32, u32)> {
    let shared = |(piece, twin): (&Piece, &Option<usize>)| {
        let (min, max) = twin.map_or((0, 0), |twin| packing.pieces[twin].range());
        (piece.min.max(min), piece.max.min(max))
    };
    packing.pieces.iter().zip(twins).map(shared).collect()
}

/// Warns of pieces that look the same but have different names, since that multiplies the counts.
pub fn congruence_warnings(packing: &Packing) -> Vec<Error> {
    let mut families = BTreeMap::<_, Vec<usize>>::new();
    let is_free = |index: usize| packing.target.iter().all(|site| site.reserved_for != Some(index));
    for (index, piece) in packing.pieces.iter().enumerate().filter(|(_, piece)| piece.max > 0) {
        families.entry(look(packing, piece, &IDENTITY)).or_default().push(index);
    }
    let has_reserved = packing.target.iter().any(|site| site.reserved_for.is_some());
    let families = families.into_values().filter(|family| family.len() > 1).sorted();
    let families = families
        .map(|family| family.into_iter().filter(|&piece| !has_reserved || is_free(piece)).collect_vec());
    let warn = |family: Vec<usize>| {
        let mut names =
            family.iter().take(NAMES_SHOWN).map(|&piece| format!("`{}`", packing.pieces[piece].name));
        let last = if family.len() > NAMES_SHOWN {
            Some(format!("{} more", family.len() - NAMES_SHOWN))
        } else {
            names.next_back()
        };
        let message = format!(
            "pieces {} and {} are congruent, and exchanging them counts as a new solution",
            names.join(", "),
            last.unwrap_or_default()
        );
        Error::input(
            message,
            "if they are alike on purpose, make them copies of one piece; if not, check their shapes",
        )
    };
    families.filter(|family| family.len() > 1).map(warn).collect()
}
