//! Guesses the sizes of subtrees, for far less than a probe would cost.

use crate::solve::cover::bits::{Simd, count_overlaps};
use crate::solve::cover::state::State;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::settings::Settings;
use itertools::Itertools;
use std::collections::BTreeMap;

/// A child may cost this many operations on words. Beyond that they are all taken to be alike.
const MOST_WORDS: usize = 1 << 16;

/// A node's *scarcity* is the sum over its `items` of their need divided by their live options. A subtree grows about as the
/// fourth power of its `live` options, over the third of its scarcity.
fn size(live: usize, items: impl Iterator<Item = (u32, u32)>) -> f64 {
    let needy = items.filter(|&(need, _)| need > 0);
    let scarcity = needy.fold(0.1, |sum, (need, count)| sum + f64::from(need) / (f64::from(count) + 0.01));
    // Products alone, since a library's powers may differ between machines.
    let (live, ratio) = ((live + 1) as f64, (live + 1) as f64 / scarcity);
    live * ratio * ratio * ratio
}

/// Turns guesses into sizes. Guesses compare only among nodes that have taken equally many options, so those share what
/// was known of them before. None of it is then left with a family whose members are all hopeless.
#[derive(Default)]
pub struct Scales(BTreeMap<usize, (f64, f64)>);

impl Scales {
    pub fn add(&mut self, taken: usize, known: f64, guess: f64) {
        let (all_known, guesses) = self.0.entry(taken).or_default();
        (*all_known, *guesses) = (*all_known + known, *guesses + guess);
    }

    pub fn size(&self, taken: usize, guess: f64) -> f64 {
        let (known, guesses) = self.0[&taken];
        guess / guesses * known
    }
}

/// The parts of the plain tree that lie below the starts.
pub fn guess_starts(starts: &[Start], state: &mut State, settings: &Settings) -> Vec<f64> {
    let mut scales = Scales::default();
    let guess = |start: &Start| {
        if settings.limit().is_none() {
            start.enter(state);
        }
        let items = (0..state.problem().item_count()).map(|item| (state.need(item), state.supply(item)));
        let guess = start.fraction * size(state.live_count(), items);
        scales.add(start.chosen.len(), start.fraction, guess);
        guess
    };
    let guesses = starts.iter().map(guess).collect_vec();
    starts.iter().zip(guesses).map(|(start, guess)| scales.size(start.chosen.len(), guess)).collect()
}

/// The sizes of some `children`, in a unit that holds for their depth, and the work that this took. Child k takes option k,
/// if there is one, and bans the earlier ones.
pub fn guess_children(state: &State, options: &[u32], children: usize, simd: Simd) -> (Vec<f64>, usize) {
    let (problem, live) = (state.problem(), state.live_options().collect_vec());
    let (items, words) = (problem.item_count(), live.len().div_ceil(64).max(1));
    if words * items > MOST_WORDS {
        return (vec![1.0; children], live.len() + children);
    }
    let mut columns = vec![0u64; words * items];
    let mut unbanned = vec![0u64; words];
    for (bit, &option) in live.iter().enumerate() {
        let (word, mask) = (bit / 64, 1 << (bit % 64));
        unbanned[word] |= mask;
        problem.entries(option).iter().for_each(|entry| columns[entry.item.index() * words + word] |= mask);
    }

    let needs_now = (0..items).map(|item| state.need(item)).collect_vec();
    let (mut left, mut needs, mut counts) = (unbanned.clone(), needs_now.clone(), vec![0; items]);
    let sizes = (0..children).map(|child| {
        let entries = options.get(child).map_or(&[][..], |&option| problem.entries(option));
        if let Some(bit) = options.get(child).and_then(|option| live.binary_search(option).ok()) {
            unbanned[bit / 64] &= !(1 << (bit % 64));
        }
        left.copy_from_slice(&unbanned);
        needs.copy_from_slice(&needs_now);
        // Colours are passed over, since it is only a guess.
        for item in entries.iter().filter(|entry| entry.colour.is_none()).map(|entry| entry.item.index()) {
            needs[item] = needs[item].saturating_sub(1);
            if state.room(item) == 1 {
                left.iter_mut().zip(&columns[item * words..]).for_each(|(left, column)| *left &= !column);
            }
        }
        count_overlaps(simd, &columns, &left, &mut counts);
        let live = left.iter().map(|word| word.count_ones() as usize).sum();
        size(live, needs.iter().copied().zip(counts.iter().copied()))
    });
    (sizes.collect(), 2 * live.len() * problem.longest_option + children * items * (6 + words / 4))
}
