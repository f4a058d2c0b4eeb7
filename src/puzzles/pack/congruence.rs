//! Which pieces are copies, or mirror images, of each other.

use crate::geometry::{IDENTITY, Lattice, Matrix, Shape};
use crate::model::{Error, Packing, Piece};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Larger families are named in part.
const NAMES_SHOWN: usize = 6;

fn look(packing: &Packing, piece: &Piece, before: &Matrix) -> Shape {
    let lattice = Lattice::of(packing.grid);
    Shape::canonical(piece, before, lattice.poses(packing.flip), lattice)
}

/// For each piece, the one that a mirror turns it into, if the set of pieces is its own mirror image.
///
/// The k-th piece of a shape and range is paired with the k-th of its image, so mirroring twice changes nothing.
pub fn mirror_twins(packing: &Packing) -> Option<Vec<usize>> {
    let mirror = &Lattice::of(packing.grid).reflections()[0];
    let mut families = BTreeMap::<_, Vec<usize>>::new();
    for (index, piece) in packing.pieces.iter().enumerate().filter(|(_, piece)| piece.max > 0) {
        families.entry((look(packing, piece, &IDENTITY), piece.min, piece.max)).or_default().push(index);
    }
    let mut twins: Vec<usize> = (0..packing.pieces.len()).collect();
    for (&(_, min, max), family) in &families {
        let image = look(packing, &packing.pieces[family[0]], mirror);
        let images = families.get(&(image, min, max)).filter(|images| images.len() == family.len())?;
        family.iter().zip(images).for_each(|(&piece, &twin)| twins[piece] = twin);
    }
    Some(twins)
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
