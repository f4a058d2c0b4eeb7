//! The weight of any solution, added up in two ways.

use crate::model::reason::{Share, Span, Totals};
use crate::model::{Cover, Packing, Piece, Rule};

/// Whether no possible total is a needed one.
pub fn conflict(totals: &Totals) -> bool {
    let Totals { needed: (low, high), possible: Span { least, most, step } } = *totals;
    let nearest = if least >= low || step == 0 { least } else { low + (least - low).rem_euclid(step) };
    nearest < low || nearest > high.min(most)
}

/// With every cell weighing 1.
pub fn of_volume(packing: &Packing) -> Totals {
    let volumes =
        packing.pieces.iter().map(|piece| Span::only(size(piece)).times(stated_copies(packing, piece)));
    let cells = packing.target.len() as i64;
    Totals {
        needed: (cells - most_holes(packing) as i64, cells),
        possible: volumes.fold(Span::only(0), Span::plus),
    }
}

/// With a weight for each site, and for each piece the weights under its placements, if it has any.
pub fn of_colouring(packing: &Packing, weights: &[i64], covers: &[Option<Span>]) -> (Vec<Share>, Totals) {
    let pieces = packing.pieces.iter().zip(copies(packing)).zip(covers);
    let shares: Vec<Share> = pieces
        .filter_map(|((piece, copies), &covers)| {
            Some(Share { piece: piece.name.clone(), copies, covers: covers? })
        })
        .collect();
    let possible =
        shares.iter().map(|share| share.covers.times(share.copies)).fold(Span::only(0), Span::plus);

    let optional = packing.target.iter().zip(weights).filter(|(site, _)| site.optional);
    let mut optional: Vec<i64> = optional.map(|(_, &weight)| weight).collect();
    optional.sort_unstable();
    let (whole, holes): (i64, _) = (weights.iter().sum(), most_holes(packing));
    let lightest: i64 = optional.iter().take(holes).filter(|&&weight| weight < 0).sum();
    let heaviest: i64 = optional.iter().rev().take(holes).filter(|&&weight| weight > 0).sum();
    (shares, Totals { needed: (whole - heaviest, whole - lightest), possible })
}

/// With a weight for each item. Entries with a colour weigh nothing, since any number may share an item.
pub fn of_weighting(cover: &Cover, weights: &[i64]) -> Totals {
    let by_items = uses(cover).into_iter().zip(weights).map(|(uses, &weight)| Span::only(weight).times(uses));
    let by_options = cover.options().map(|entries| {
        let plain = entries.iter().filter(|entry| entry.colour.is_none());
        Span::only(plain.map(|entry| weights[entry.item.index()]).sum()).times((0, 1))
    });
    let needed = by_items.fold(Span::only(0), Span::plus);
    Totals { needed: (needed.least, needed.most), possible: by_options.fold(Span::only(0), Span::plus) }
}

/// The fewest and the most options of a solution that can have each item without a colour.
pub fn uses(cover: &Cover) -> Vec<(i64, i64)> {
    let mut options = vec![0; cover.items.len()];
    let plain = cover.options.values().iter().filter(|entry| entry.colour.is_none());
    plain.for_each(|entry| options[entry.item.index()] += 1);
    let bounds = cover.items.iter().map(|item| item.rule).map(Rule::bounds);
    bounds
        .zip(options)
        .map(|((min, max), options)| (min.min(options).into(), max.min(options).into()))
        .collect()
}

/// The fewest and the most copies of each piece, given the cells that the others must and can take.
pub fn copies(packing: &Packing) -> Vec<(i64, i64)> {
    let Totals { needed: (low, high), possible } = of_volume(packing);
    let narrowed = |piece: &Piece| {
        let (size, (min, max)) = (size(piece), stated_copies(packing, piece));
        let (others_least, others_most) = (possible.least - min * size, possible.most - max * size);
        let most = ((high - others_least) / size).clamp(0, max);
        ((low - others_most + size - 1).div_euclid(size).max(min).min(most), most)
    };
    packing.pieces.iter().map(narrowed).collect()
}

pub fn most_holes(packing: &Packing) -> usize {
    let optional = packing.target.iter().filter(|site| site.optional).count();
    packing.holes.map_or(optional, |cap| optional.min(cap as usize))
}

fn size(piece: &Piece) -> i64 {
    piece.cells.len() as i64
}

/// The piece's own range, without the optional copies for which the target is too small.
fn stated_copies(packing: &Packing, piece: &Piece) -> (i64, i64) {
    let room = packing.target.len() as i64 / size(piece);
    (piece.min.into(), room.clamp(piece.min.into(), piece.max.max(piece.min).into()))
}
