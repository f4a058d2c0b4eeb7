//! Holds the compiler's matrix against the checker's.

#[cfg(test)]
mod tests;

use crate::check::rebuild::{Rebuilt, rebuild};
use crate::model::{Cover, Error, ItemId, Puzzle, Rule, Unlimited};
use crate::puzzles::{Encoding, compile};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// The checker's matrix of a puzzle, once the compiler has come to the same one.
pub fn agreed(puzzle: &Puzzle) -> Result<Rebuilt, Error> {
    Ok(agreed_with_map(puzzle)?.0)
}

/// As [`agreed`], with the checker's number for each of the compiler's options.
pub fn agreed_with_map(puzzle: &Puzzle) -> Result<(Rebuilt, Vec<u32>), Error> {
    let compiled = compile(puzzle, &Unlimited)?;
    let rebuilt = rebuild(puzzle)?;
    let differ =
        |what| Error::internal(format!("the compiler and the checker differ in the puzzle's {what}"));
    let numbers = compare(&*compiled, &rebuilt).map_err(differ)?;
    Ok((rebuilt, numbers))
}

/// The checker's number for each compiled option, or else what differs.
fn compare(compiled: &dyn Encoding, rebuilt: &Rebuilt) -> Result<Vec<u32>, &'static str> {
    let same = |is_same: bool, what| if is_same { Ok(()) } else { Err(what) };
    let (ours, theirs, order) = (compiled.cover(), &rebuilt.cover, compiled.proof_order());
    let items = matching_items(ours, theirs).ok_or("items")?;
    same(order.len() == theirs.options.len(), "options")?;
    let (mut numbers, mut row) = (vec![0; order.len()], Vec::new());
    for ((&option, entries), number) in order.iter().zip(theirs.options()).zip(0..) {
        numbers[option as usize] = number;
        let own = ours.options[option as usize].iter();
        row.clear();
        row.extend(own.map(|entry| (items[entry.item.index()], entry.colour.map(|c| ours.colour_name(c)))));
        row.sort_unstable();
        let entries = entries.iter().map(|entry| (entry.item, entry.colour.map(|c| theirs.colour_name(c))));
        same(entries.eq(row.iter().copied()), "options")?;
    }

    let mut group = FxHashSet::default();
    let mut grows_to = |more: Vec<Vec<u32>>, size: usize| {
        let renumbered =
            |images: Vec<u32>| order.iter().map(|&at| numbers[images[at as usize] as usize]).collect_vec();
        group.extend(more.into_iter().map(renumbered).filter(|images| !images.is_sorted()));
        group.len() == size && rebuilt.symmetries[..size].iter().all(|images| group.contains(&**images))
    };
    same(grows_to(compiled.rotations().unwrap_or_default(), rebuilt.rotations), "rotations")?;
    same(grows_to(compiled.reflections(), rebuilt.symmetries.len()), "reflections")?;
    same(rebuilt.is_hopeless || !compiled.is_hopeless(), "arithmetic")?;
    same(rebuilt.has_side_rule() == compiled.has_side_rule(), "rule on loops")?;
    Ok(numbers)
}

/// Their item for each of ours. Primary items keep their places, and secondary ones are known by name.
pub fn matching_items(ours: &Cover, theirs: &Cover) -> Option<Vec<ItemId>> {
    let secondary = theirs.items.iter().zip(0..).filter(|(item, _)| item.rule == Rule::Secondary);
    let named: FxHashMap<&str, u32> = secondary.map(|(item, place)| (item.name.as_str(), place)).collect();
    let matching = ours.items.iter().zip(0..).map(|(item, place)| match item.rule {
        Rule::Secondary => named.get(item.name.as_str()).copied(),
        rule => (theirs.items[place as usize].rule == rule).then_some(place),
    });
    (ours.items.len() == theirs.items.len()).then(|| matching.map(|place| place.map(ItemId)).collect())?
}
