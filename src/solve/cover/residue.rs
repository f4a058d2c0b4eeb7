//! Smaller covers made from a larger one: what a node leaves of it, and its independent parts.

use super::partition::Partition;
use super::problem::Problem;
use super::state::State;
use crate::model::{Cover, Entry, Item, ItemId, Rows, Rule};
use itertools::Itertools;
use std::sync::Arc;

/// The cover whose solutions complete a node that is no dead end. The live options keep their order.
pub fn residue(state: &State) -> Cover {
    let problem = state.problem();
    let mut items = Vec::new();
    let numbers = problem.cover.items().iter().enumerate().map(|(index, item)| {
        let rule = match item.rule {
            _ if !is_kept(state, index) => return None,
            Rule::Secondary => Rule::Secondary,
            _ => Rule::Primary { min: state.need(index), max: state.room(index) },
        };
        items.push(Item { name: String::new(), rule });
        Some(ItemId(items.len() as u32 - 1))
    });
    let numbers: Vec<_> = numbers.collect();
    let renumber = |entry: &Entry| numbers[entry.item.index()].map(|item| Entry { item, ..*entry });
    let options =
        state.live_options().map(|option| problem.entries(option).iter().filter_map(renumber)).collect();
    nameless(problem, items, options)
}

/// Takes an option at the root, and gives the cover that is left, or else an item that lacks options.
pub fn residue_after(state: &mut State, option: u32) -> Result<Cover, usize> {
    state.restart(&[option]);
    state.first_lacking().map_or_else(|| Ok(residue(state)), Err)
}

/// Whether the residue has an item. A secondary one that is in use has its colour, and every live option agrees.
pub fn is_kept(state: &State, item: usize) -> bool {
    state.room(item) > 0 && state.live_options_of(item).next().is_some()
}

/// Some of a problem's items and their options, in the same order.
pub struct Part {
    pub cover: Cover,
    /// One of those items, by its number in the problem.
    pub item: usize,
}

/// Parts that share no item, smallest first, if there are several. Their counts multiply.
pub fn independent_parts(problem: &Problem) -> Option<Vec<Part>> {
    let mut linked = Partition::new(problem.item_count());
    for entries in problem.cover.options() {
        entries[1..].iter().for_each(|entry| linked.join(entries[0].item.index(), entry.item.index()));
    }
    let matters = |&item: &usize| problem.bounds[item].0 > 0 || !problem.columns[item].is_empty();
    let roots: Vec<usize> =
        (0..problem.item_count()).filter(matters).filter(|&item| linked.root(item) == item).collect();
    if roots.len() < 2 {
        return None;
    }
    let mut parts = vec![(Vec::new(), Rows::default()); roots.len()];
    let mut places = vec![(0, ItemId(0)); problem.item_count()];
    for item in (0..problem.item_count()).filter(matters) {
        let part = roots.partition_point(|&root| root < linked.root(item));
        places[item] = (part, ItemId(parts[part].0.len() as u32));
        parts[part].0.push(Item { name: String::new(), rule: problem.cover.items()[item].rule });
    }
    for entries in problem.cover.options() {
        let renumbered = entries.iter().map(|entry| Entry { item: places[entry.item.index()].1, ..*entry });
        parts[places[entries[0].item.index()].0].1.push(renumbered);
    }
    let parts = parts.into_iter().zip(roots);
    let parts = parts.map(|((items, options), item)| Part { cover: nameless(problem, items, options), item });
    Some(parts.sorted_by_key(|part| part.cover.options.len()).collect())
}

fn nameless(problem: &Problem, items: Vec<Item>, options: Rows<Entry>) -> Cover {
    let colours = Arc::clone(&problem.cover.colours);
    Cover { items: Arc::new(items), options: Arc::new(options), colours, costs: Arc::default() }
}
