//! Finds the items whose rules follow from another's. Long pieces that have few places leave many of those.

use crate::model::{Cover, Entry, ItemId, Rule};
use crate::solve::cover::problem::Problem;
use std::sync::Arc;

/// The same options with the same solutions, but without the items that add no rule.
///
/// An item that allows one use is such if all its options share another like it, and it either needs no use or has just
/// the options of one that does.
pub fn without_implied_items(problem: &Problem) -> Cover {
    let is_coloured =
        |item: usize| problem.has_colours && problem.column_colours[item].iter().any(Option::is_some);
    let is_single = |item: usize| problem.bounds[item].1 == 1 && !problem.has_repeats && !is_coloured(item);
    let is_single: Vec<bool> = (0..problem.item_count()).map(is_single).collect();
    let (mut is_kept, mut shared) = (vec![true; is_single.len()], Vec::<Entry>::new());
    let mut seen_in = vec![u32::MAX; is_single.len()];
    for item in (0..is_single.len()).rev().filter(|&item| is_single[item]) {
        let (column, need) = (&problem.columns[item], problem.bounds[item].0);
        let may_imply = |entry: &&Entry| {
            let other = entry.item.index();
            let is_alike = problem.bounds[other].0 == 1 && problem.columns[other].len() == column.len();
            other != item && is_single[other] && is_kept[other] && (is_alike || need == 0)
        };
        shared.clear();
        shared.extend(
            column.first().map_or(&[][..], |&option| problem.entries(option)).iter().filter(may_imply),
        );
        for &option in column.iter().rev() {
            if shared.is_empty() {
                break;
            }
            problem.entries(option).iter().for_each(|entry| seen_in[entry.item.index()] = option);
            shared.retain(|entry| seen_in[entry.item.index()] == option);
        }
        // An option must keep a primary item.
        let is_spare = need > 0 || problem.cover.items[item].rule == Rule::Secondary;
        is_kept[item] = shared.is_empty() || !is_spare;
    }
    let mut items = Vec::new();
    let numbers = problem.cover.items.iter().zip(is_kept).map(|(item, is_kept)| {
        items.extend(is_kept.then(|| item.clone()));
        is_kept.then(|| ItemId(items.len() as u32 - 1))
    });
    let numbers: Vec<_> = numbers.collect();
    let renumber = |entry: &Entry| numbers[entry.item.index()].map(|item| Entry { item, ..*entry });
    let options = problem.cover.options().map(|entries| entries.iter().filter_map(renumber)).collect();
    Cover { items: Arc::new(items), options: Arc::new(options), ..problem.cover.clone() }
}
