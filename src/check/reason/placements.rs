//! Every way to put one piece into the target, by brute force.

use super::super::motion;
use crate::model::{Cell, Motion, NEUTRAL, Packing, Piece};
use rustc_hash::FxHashMap;

/// Shows `visit` each piece that may be used and the sites under it, once for every motion that is allowed.
pub fn each_placement(packing: &Packing, mut visit: impl FnMut(usize, &[usize])) {
    let site_at: FxHashMap<Cell, usize> = packing.target.iter().map(|site| site.cell).zip(0..).collect();
    let rotations = motion::rotations(packing);
    let mut sites = Vec::new();
    for (index, piece) in packing.pieces.iter().enumerate().filter(|(_, piece)| piece.max > 0) {
        for &rotation in &rotations {
            for anchor in &packing.target {
                let motion = motion::aligning(rotation, &piece.cells[..1], &[anchor.cell]);
                let Some(motion) = motion else { continue };
                let site_under = |cell: &Cell| site_at.get(&motion::apply(&motion, *cell)?).copied();
                sites.clear();
                sites.extend(piece.cells.iter().map_while(site_under));
                if sites.len() == piece.cells.len()
                    && motion::check(packing, &motion).is_ok()
                    && suits_sites(packing, index, &sites)
                    && suits_border(packing, piece, &motion, &site_at)
                {
                    visit(index, &sites);
                }
            }
        }
    }
}

/// The colours agree, and the sites are all free or all reserved for this piece.
fn suits_sites(packing: &Packing, piece: usize, sites: &[usize]) -> bool {
    let sites = sites.iter().map(|&site| &packing.target[site]);
    let all_reserved_for = |holder| sites.clone().all(|site| site.reserved_for == holder);
    (all_reserved_for(None) || all_reserved_for(Some(piece)))
        && sites.clone().zip(&packing.pieces[piece].colours).all(|(site, &colour)| {
            colour == NEUTRAL
                || site.colour == NEUTRAL
                || packing.colour_fits.contains(&(colour, site.colour))
        })
}

fn suits_border(packing: &Packing, piece: &Piece, motion: &Motion, site_at: &FxHashMap<Cell, usize>) -> bool {
    let Some(border) = packing.border else { return true };
    piece.marks.iter().filter(|mark| mark.label != border).all(|mark| {
        let across = [0, 1, 2].map(|axis| piece.cells[mark.cell][axis] + mark.toward[axis]);
        motion::apply(motion, across).is_some_and(|across| site_at.contains_key(&across))
    })
}
