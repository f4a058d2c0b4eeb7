//! The secondary items that state a packing's rules.

use super::super::placements::Target;
use crate::model::{Cell, CoverBuilder, Entry, Error, ItemId, Meter, limits};
use itertools::Itertools;
use std::collections::BTreeSet;

/// What an option covers: its piece, or none for a hole, and its cells.
pub type Covered = (Option<usize>, BTreeSet<Cell>);

fn name<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> String {
    cells.into_iter().sorted().map(|[x, y, z]| format!("{x},{y},{z}")).join(";")
}

fn item(cover: &mut CoverBuilder, name: String) -> Result<ItemId, Error> {
    cover.find(&name).map_or_else(|| cover.secondary(name), Ok)
}

/// The entries that each option gets from the rules.
pub fn entries(
    target: &Target,
    options: &[Covered],
    cover: &mut CoverBuilder,
    meter: &mut Meter,
) -> Result<Vec<BTreeSet<Entry>>, Error> {
    let (rules, mut entries) = (&target.packing.rules, vec![BTreeSet::new(); options.len()]);
    for (number, set) in rules.hole_sets.iter().enumerate() {
        let shared = cover.secondary(format!("(holes{number})"))?;
        for option in options.iter().positions(|(piece, cells)| piece.is_none() && cells.is_subset(set)) {
            entries[option].insert(shared.into());
        }
    }
    // All that lie on one orbit must agree in what lies on its least cell.
    for ((piece, cells), entries) in options.iter().zip(&mut entries) {
        for (cell, map) in
            cells.iter().filter_map(|cell| Some((cell, target.symmetry.iter().min_by_key(|map| map[cell])?)))
        {
            meter.spend(64 * cells.len())?;
            let image = piece.map_or("hole".into(), |_| name(cells.iter().map(|cell| &map[cell])));
            entries.insert(
                item(cover, format!("(orbit{})", name([&map[cell]])))?.coloured(cover.colour(&image)),
            );
        }
    }
    let (of_piece, mut added) = (|piece| options.iter().positions(move |option| option.0 == Some(piece)), 0);
    let ordered =
        rules.contacts.iter().flat_map(|(&[a, b], &must_touch)| [(a, b, must_touch), (b, a, must_touch)]);
    for (one, other, must_touch) in ordered.dedup() {
        let ([taken, ruled_out], rivals) =
            (["in", "out"].map(|name| cover.colour(name)), of_piece(other).collect_vec());
        limits::require_few_pairs(of_piece(one).count(), rivals.len())?;
        for option in of_piece(one) {
            let cells = &options[option].1;
            let around: BTreeSet<Cell> = target.neighbourhood.around(cells.iter().copied()).collect();
            let own = item(cover, format!("(piece{one}@{})", name(cells)))?;
            entries[option].insert(own.coloured(taken));
            for &rival in &rivals {
                meter.spend(4 * cells.len())?;
                if options[rival].1.is_disjoint(cells) && options[rival].1.is_disjoint(&around) == must_touch
                {
                    added += usize::from(entries[rival].insert(own.coloured(ruled_out)));
                }
            }
            meter.budget.require_room_for(3 * added * size_of::<Entry>())?;
        }
    }
    Ok(entries)
}
