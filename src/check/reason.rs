//! Arguments that a puzzle has no solution. Every number in one is derived again from the puzzle.

pub(crate) mod totals;

use super::flaw::{Flaw, require};
use super::placements::each_placement;
use crate::model::reason::{Argument, HEAVIEST, Reason, Span, Totals};
use crate::model::{Cover, Packing, Puzzle};

pub fn check(puzzle: &Puzzle, reason: &Reason) -> Result<(), Flaw> {
    let is_one_sided = matches!(puzzle, Puzzle::Packing(packing) if packing.is_one_sided());
    require!(is_one_sided || !reason.one_sided, "the pieces are not one-sided");
    if let Puzzle::Cover(cover) = puzzle {
        return check_cover(cover, &reason.argument);
    }
    let Puzzle::Packing(packing) = puzzle else { return Err(wrong_kind()) };
    check_packing(packing, &reason.argument)
}

fn check_packing(packing: &Packing, argument: &Argument) -> Result<(), Flaw> {
    match argument {
        Argument::Volume { cells, ranged, totals } => {
            let has_ranges = packing.pieces.iter().any(|piece| piece.min < piece.max);
            require!(*ranged == has_ranges, "the numbers of copies are misstated");
            require!(*cells == packing.target.len(), "the target does not have {cells} cells");
            check_totals(totals, &totals::of_volume(packing))
        }
        Argument::Misfit { piece: name } => {
            let index = packing.pieces.iter().position(|piece| piece.name == *name && piece.min > 0);
            require!(index.is_some(), "no piece `{name}` is required");
            let mut fits = false;
            each_placement(packing, |piece, _| fits |= Some(piece) == index);
            require!(!fits, "piece `{name}` fits in the target");
            Ok(())
        }
        Argument::Uncovered { cell } => {
            let site = packing.target.iter().position(|site| site.cell == *cell);
            let Some(site) = site.filter(|&site| !packing.target[site].optional || packing.holes == Some(0))
            else {
                return Err(Flaw::new(format!("the cell {cell:?} need not be covered")));
            };
            let mut is_covered = false;
            each_placement(packing, |_, sites| is_covered |= sites.contains(&site));
            require!(!is_covered, "a piece can cover the cell {cell:?}");
            Ok(())
        }
        Argument::Colouring { weights, shares, totals } => {
            let weights = values(weights, packing.target.iter().map(|site| &site.cell))?;
            let mut covers: Vec<Option<Span>> = vec![None; packing.pieces.len()];
            each_placement(packing, |piece, sites| {
                let weight = sites.iter().map(|&site| weights[site]).sum();
                covers[piece] = Some(covers[piece].map_or(Span::only(weight), |span| span.with(weight)));
            });
            let (true_shares, true_totals) = totals::of_colouring(packing, &weights, &covers);
            require!(*shares == true_shares, "the pieces cover other weights than those stated");
            check_totals(totals, &true_totals)
        }
        Argument::Scarce { .. } | Argument::Weighting { .. } => Err(wrong_kind()),
    }
}

fn check_cover(cover: &Cover, argument: &Argument) -> Result<(), Flaw> {
    match argument {
        Argument::Scarce { item: name, options, needed } => {
            let item =
                cover.items.iter().position(|item| item.name == *name && item.rule.bounds().0 == *needed);
            require!(item.is_some(), "no item `{name}` needs {needed} options");
            let found =
                cover.options.values().iter().filter(|entry| Some(entry.item.index()) == item).count();
            require!(found == *options, "item `{name}` is in {found} options, not {options}");
            require!(found < *needed as usize, "item `{name}` is in enough options");
            Ok(())
        }
        Argument::Weighting { weights, totals } => {
            let weights = values(weights, cover.items.iter().map(|item| &item.name))?;
            check_totals(totals, &totals::of_weighting(cover, &weights))
        }
        _ => Err(wrong_kind()),
    }
}

/// The weights alone, if they are small and belong to `keys` in order.
fn values<'a, Key: PartialEq>(
    weights: &'a [(Key, i64)],
    keys: impl Iterator<Item = &'a Key>,
) -> Result<Vec<i64>, Flaw> {
    require!(weights.iter().map(|(key, _)| key).eq(keys), "the weights belong to another puzzle");
    let values: Vec<i64> = weights.iter().map(|&(_, weight)| weight).collect();
    require!(values.iter().all(|weight| (-HEAVIEST..=HEAVIEST).contains(weight)), "a weight is too large");
    Ok(values)
}

fn check_totals(stated: &Totals, derived: &Totals) -> Result<(), Flaw> {
    require!(stated == derived, "the totals are not those stated");
    require!(totals::conflict(derived), "the totals can agree");
    Ok(())
}

fn wrong_kind() -> Flaw {
    Flaw::new("the argument is about another kind of puzzle")
}
