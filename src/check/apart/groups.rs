//! Which pieces may stay together.

use crate::model::Piece;
use itertools::Itertools;

/// The choices of groups that are tried before the sets are given up.
const MOST_CHOICES: usize = 10_000_000;

/// Whether the pieces each name exactly one group, and the same one.
pub fn is_one_group(set: &[&Piece]) -> bool {
    set.iter().all(|piece| piece.groups.len() == 1 && piece.groups.keys().eq(set[0].groups.keys()))
}

/// Whether all these sets may stay as they are. None if there are too many ways to try.
///
/// A set that is not one piece or one group gets one of its groups, and no group may get too many copies of a piece.
pub fn may_stay(sets: &[Vec<&Piece>]) -> Option<bool> {
    let sets = sets.iter().filter(|set| set.len() > 1 && !is_one_group(set)).collect_vec();
    let fits = |groups: &Vec<&String>| {
        let members =
            sets.iter().zip(groups).flat_map(|(set, &group)| set.iter().map(move |&piece| (piece, group)));
        members.clone().all(|(piece, group)| {
            let copies =
                members.clone().filter(|other| other.0.name == piece.name && other.1 == group).count();
            piece.groups.get(group).is_some_and(|&most| copies <= most as usize)
        })
    };
    let mut choices = sets.iter().map(|set| set[0].groups.keys()).multi_cartesian_product();
    let is_found = choices.by_ref().take(MOST_CHOICES).any(|groups| fits(&groups));
    (is_found || choices.next().is_none()).then_some(is_found)
}
