//! Finds the options that leave some item with none.

use super::cuts::{Cuts, Obstacle, afford};
use crate::solve::cover::state::State;
use itertools::Itertools;

const MOST_BYTES: usize = 16 << 20;

pub fn ban_blockers(state: &mut State, budget: &mut u64, cuts: &mut Cuts) {
    let problem = std::sync::Arc::clone(state.problem());
    let words = problem.option_count().div_ceil(64);
    let round = problem.entry_count() * (2 + words / 2) + 4 * problem.option_count() * problem.item_count();
    if words * problem.item_count() * 8 > MOST_BYTES || words == 0 || *budget < round as u64 {
        return;
    }
    let mut columns = vec![0u64; words * problem.item_count()];
    for (column, options) in columns.chunks_mut(words).zip(problem.columns.iter()) {
        options.iter().for_each(|&option| column[option as usize / 64] |= 1 << (option % 64));
    }
    let mut live = vec![0u64; words];
    state.live_options().for_each(|option| live[option as usize / 64] |= 1 << (option % 64));
    // For each item that needs an option, the word in which it last had one.
    let mut witnesses =
        (0..problem.item_count()).filter(|&item| state.need(item) > 0).map(|item| (item, 0)).collect_vec();
    let mut left = live.clone();

    let mut banned = usize::MAX;
    // A round that finds little is seldom followed by one that repays itself.
    while banned > state.live_count() / 64 && afford(budget, round) {
        banned = 0;
        for option in state.live_options().collect_vec() {
            left.copy_from_slice(&live);
            for entry in problem.entries(option) {
                let item = entry.item.index();
                if entry.colour.is_some() {
                    let others = problem.columns[item].iter().zip(&problem.column_colours[item]);
                    let clashing = others.filter(|&(_, &colour)| colour != entry.colour);
                    clashing.for_each(|(&other, _)| left[other as usize / 64] &= !(1 << (other % 64)));
                    *budget = budget.saturating_sub(2 * problem.columns[item].len() as u64);
                } else if state.room(item) == 1 {
                    left.iter_mut().zip(&columns[item * words..]).for_each(|(left, column)| *left &= !column);
                }
            }
            left[option as usize / 64] |= 1 << (option % 64);
            let is_blocked = |(item, witness): &mut (usize, usize)| {
                let has_option = |&word: &usize| columns[*item * words + word] & left[word] != 0;
                !has_option(witness)
                    && (*witness..words)
                        .chain(0..*witness)
                        .find(has_option)
                        .map(|word| *witness = word)
                        .is_none()
            };
            if let Some(blocked) = witnesses.iter_mut().position(is_blocked) {
                cuts.banned.push((option, Obstacle::Blocked(witnesses[blocked].0)));
                live[option as usize / 64] &= !(1 << (option % 64));
                state.ban(option);
                banned += 1;
            }
            if *budget == 0 {
                return;
            }
        }
    }
}
