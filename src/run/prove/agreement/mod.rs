//! Holds the compiler's matrix against the checker's.

#[cfg(test)]
mod tests;

use crate::check::rebuild::{Rebuilt, rebuild};
use crate::compile::{Encoding, compile};
use crate::model::{Budget, Cover, Error, ItemId, Meter, Puzzle, Rule, UpTo};
use crate::run::symmetries::Symmetries;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// The checker's matrix of a puzzle, once the compiler has come to the same one.
pub fn agreed(puzzle: &Puzzle, budget: &dyn Budget) -> Result<Rebuilt, Error> {
    let (compiled, rebuilt) = (compile(puzzle, budget)?, rebuild(puzzle, budget)?);
    compare(&*compiled, &rebuilt, budget).map(|()| rebuilt)
}

fn differ(what: &str) -> Error {
    Error::internal(format!("the compiler and the checker differ in the puzzle's {what}"))
}

fn compare(compiled: &dyn Encoding, rebuilt: &Rebuilt, budget: &dyn Budget) -> Result<(), Error> {
    let same = |is_same: bool, what| if is_same { Ok(()) } else { Err(differ(what)) };
    let (ours, theirs, order) = (compiled.cover(), &rebuilt.cover, compiled.proof_order());
    let (items, meter) =
        (matching_items(ours, theirs).ok_or_else(|| differ("items"))?, &mut Meter::new(budget));
    same(order.len() == theirs.options.len(), "options")?;
    let (mut numbers, mut row) = (vec![0; order.len()], Vec::new());
    for ((&option, entries), number) in order.iter().zip(theirs.options()).zip(0..) {
        meter.spend(entries.len())?;
        numbers[option as usize] = number;
        let own = ours.options[option as usize].iter();
        row.clear();
        row.extend(own.map(|entry| (items[entry.item.index()], entry.colour.map(|c| ours.colour_name(c)))));
        row.sort_unstable();
        let entries = entries.iter().map(|entry| (entry.item, entry.colour.map(|c| theirs.colour_name(c))));
        same(entries.eq(row.iter().copied()), "options")?;
    }

    let symmetries = Symmetries::of(compiled, UpTo::Symmetry, budget)?;
    let (rotations, reflections) = symmetries.all.split_at(symmetries.rotations);
    let mut is_met = vec![false; rebuilt.symmetries.len()];
    for (half, known, what) in
        [(rotations, rebuilt.rotations, "rotations"), (reflections, is_met.len(), "reflections")]
    {
        for symmetry in half {
            let table = symmetry.table(meter)?;
            let images = order.iter().map(|&at| numbers[table[at as usize] as usize]).collect_vec();
            match rebuilt.symmetries[..known].iter().position(|theirs| **theirs == images) {
                Some(index) => is_met[index] = true,
                None => same(images.is_sorted(), what)?,
            }
        }
        same(!is_met[..known].contains(&false), what)?;
    }
    same(rebuilt.is_hopeless || !compiled.is_hopeless(), "arithmetic")
}

/// Their item for each of ours. Primary items keep their places, and secondary ones are known by name.
fn matching_items(ours: &Cover, theirs: &Cover) -> Option<Vec<ItemId>> {
    let secondary = theirs.items.iter().zip(0..).filter(|(item, _)| item.rule == Rule::Secondary);
    let named: FxHashMap<&str, u32> = secondary.map(|(item, place)| (item.name.as_str(), place)).collect();
    let matching = ours.items.iter().zip(0..).map(|(item, place)| match item.rule {
        Rule::Secondary => named.get(item.name.as_str()).copied(),
        rule => (theirs.items[place as usize].rule == rule).then_some(place),
    });
    (ours.items.len() == theirs.items.len()).then(|| matching.map(|place| place.map(ItemId)).collect())?
}
