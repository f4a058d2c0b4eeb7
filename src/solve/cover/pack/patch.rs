//! Takes a patch out of a stuck packing, to be filled anew.
//!
//! It works from the options that are taken. To undo and redo their removals would cost more than most passes.

use crate::model::{Colour, Cover, Entry, Item, ItemId, Rule};
use crate::solve::cover::problem::Problem;
use crate::solve::random::Random;
use std::sync::Arc;

/// The options of an open item that tell which items are near it.
const SAMPLE: usize = 32;
/// The patch grows in so many rings.
const RINGS: usize = 32;

/// What some options leave of a problem.
pub struct Patch {
    pub problem: Arc<Problem>,
    /// The number in the whole problem of each item, and of each option.
    pub items: Vec<usize>,
    pub options: Vec<u32>,
}

/// For each item, its uses and its colour.
fn uses(problem: &Problem, taken: &[u32]) -> Vec<(u32, Option<Colour>)> {
    let mut uses = vec![(0, None); problem.item_count()];
    for entry in taken.iter().flat_map(|&option| problem.entries(option)) {
        uses[entry.item.index()] = (uses[entry.item.index()].0 + 1, entry.colour);
    }
    uses
}

impl Patch {
    pub fn left_by(kept: &[u32], whole: &Arc<Problem>) -> Self {
        let (all_items, all_options) = (0..whole.item_count(), 0..whole.option_count() as u32);
        if kept.is_empty() {
            return Self {
                problem: Arc::clone(whole),
                items: all_items.collect(),
                options: all_options.collect(),
            };
        }
        let uses = uses(whole, kept);
        let items: Vec<usize> = all_items.filter(|&item| uses[item].0 < whole.bounds[item].1).collect();
        let mut numbers = vec![None; whole.item_count()];
        items.iter().zip(0..).for_each(|(&item, number)| numbers[item] = Some(ItemId(number)));
        let fits = |entry: &Entry| {
            numbers[entry.item.index()].is_some()
                || (entry.colour.is_some() && entry.colour == uses[entry.item.index()].1)
        };
        let mut is_kept = vec![false; whole.option_count()];
        kept.iter().for_each(|&option| is_kept[option as usize] = true);
        let is_live = |&option: &u32| whole.entries(option).iter().all(fits) && !is_kept[option as usize];
        let options: Vec<u32> = all_options.filter(is_live).collect();

        let item = |&item: &usize| {
            let ((min, max), used) = (whole.bounds[item], uses[item].0);
            let rule = match whole.cover.items[item].rule {
                Rule::Secondary => Rule::Secondary,
                _ => Rule::Primary { min: min.saturating_sub(used), max: max - used },
            };
            Item { name: String::new(), rule }
        };
        let renumber = |entry: &Entry| numbers[entry.item.index()].map(|item| Entry { item, ..*entry });
        let rows = options.iter().map(|&option| whole.entries(option).iter().filter_map(renumber));
        let (rules, rows) = (Arc::new(items.iter().map(item).collect()), Arc::new(rows.collect()));
        let cover = Cover { items: rules, options: rows, costs: Arc::default(), ..whole.cover.clone() };
        Self { problem: Arc::new(Problem::new(&cover)), items, options }
    }
}

/// Takes `count` options out of a packing that is no dead end: those that lie around its needy cells.
///
/// Items are near each other if many options have both. Pieces are near everything, so they are left out.
pub fn take_out(
    taken: &mut Vec<u32>,
    count: usize,
    problem: &Problem,
    pieces: &[Option<u32>],
    random: &mut Random,
) {
    if count == taken.len() {
        return taken.clear();
    }
    let (is_cell, uses) = (|item: &usize| pieces[*item].is_none(), uses(problem, taken));
    let cells = |option: u32| problem.entries(option).iter().map(|entry| entry.item.index()).filter(is_cell);
    let needy = (0..problem.item_count()).filter(|&item| uses[item].0 < problem.bounds[item].0);
    let (mut opened, mut nearness) =
        (needy.filter(is_cell).collect::<Vec<_>>(), vec![0u64; problem.item_count()]);
    // Nearness adds up from ring to ring, so that the patch grows evenly on all sides. Ties go to the latest.
    let mut kept: Vec<(u64, usize, u32)> =
        taken.iter().enumerate().map(|(at, &option)| (0, at, option)).collect();
    for ring in 1..=RINGS {
        for column in opened.drain(..).map(|item| &problem.columns[item]) {
            for _ in 0..SAMPLE {
                cells(column[random.below(column.len())]).for_each(|item| nearness[item] += 1);
            }
        }
        kept.iter_mut()
            .for_each(|(sum, _, option)| *sum += cells(*option).map(|item| nearness[item]).sum::<u64>());
        kept.sort_unstable();
        opened
            .extend(kept.drain(taken.len() - count * ring / RINGS..).flat_map(|(.., option)| cells(option)));
    }
    kept.sort_unstable_by_key(|&(_, at, _)| at);
    *taken = kept.into_iter().map(|(.., option)| option).collect();
}
