//! Groups: pieces that need not come apart from each other.

use crate::model::{Error, Meter, Piece};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Whether each of these pieces names just one group, and all the same. They may then stay together, however many.
pub fn are_one_group<'a>(pieces: impl Iterator<Item = &'a Piece>) -> bool {
    let mut only = pieces.map(|piece| piece.groups.keys().exactly_one().ok());
    only.next().flatten().is_some_and(|first| only.all(|group| group == Some(first)))
}

/// Whether each stuck set, given by its kinds of pieces, can get a group with room for all that get it.
pub fn can_assign(kinds: &[Piece], stuck: &[Vec<usize>], meter: &mut Meter) -> Result<bool, Error> {
    let (mut chosen, mut untried) = (Vec::<usize>::new(), 0);
    while let Some(set) = stuck.get(chosen.len()) {
        meter.spend(stuck.iter().map(Vec::len).sum())?;
        let group = |set: &[usize], choice: usize| kinds[set[0]].groups.keys().nth(choice);
        if group(set, untried).is_none() {
            let Some(last) = chosen.pop() else { return Ok(false) };
            untried = last + 1;
            continue;
        }
        let choices = stuck.iter().zip(chosen.iter().chain([&untried]));
        let members =
            choices.flat_map(|(set, &choice)| set.iter().map(move |&kind| (kind, group(set, choice))));
        let copies: FxHashMap<_, usize> = members.counts_with_hasher(Default::default());
        let has_room = |(&(kind, group), &copies): (&(usize, Option<&String>), &usize)| {
            group.and_then(|group| kinds[kind].groups.get(group)).is_some_and(|&most| copies <= most as usize)
        };
        if copies.iter().all(has_room) {
            chosen.push(std::mem::take(&mut untried));
        } else {
            untried += 1;
        }
    }
    Ok(true)
}
