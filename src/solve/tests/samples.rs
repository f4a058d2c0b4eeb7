//! Seeded covers, and the plainest ways to solve them.

use crate::model::{Cover, Entry, Rule};
use crate::solve::Random;
use itertools::Itertools;

#[derive(Clone, Copy)]
pub struct Recipe {
    pub items: usize,
    pub options: usize,
    pub longest: usize,
    pub colours: bool,
    pub multiplicities: bool,
}

impl Recipe {
    /// Few enough options to try every subset.
    pub fn tiny(seed: u64) -> Self {
        let mut random = Random::new(!seed);
        let (items, options) = (1 + random.below(7), random.below(12));
        Self { items, options, longest: 3, colours: seed % 2 == 1, multiplicities: seed % 4 >= 2 }
    }

    /// Enough options for several words, and so for smaller matrices further down.
    pub fn wide(seed: u64) -> Self {
        let options = [60, 64, 65, 128, 129, 200, 257, 400, 600, 1100][seed as usize % 10];
        Self {
            items: 14 + options / 120,
            options,
            longest: 6,
            colours: seed % 3 == 1,
            multiplicities: seed % 7 < 2,
        }
    }

    pub fn cover(self, seed: u64) -> Cover {
        let mut random = Random::new(seed);
        let mut cover = Cover::builder();
        let primaries = self.items - random.below(self.items.div_ceil(3));
        let items = (0..self.items).map(|item| {
            let rule = if item >= primaries {
                Rule::Secondary
            } else if self.multiplicities && random.below(self.items.div_ceil(3)) == 0 {
                let min = random.below(3) as u32;
                Rule::Primary { min, max: (min + random.below(3) as u32).max(1) }
            } else {
                Rule::ONCE
            };
            cover.item(item.to_string(), rule).unwrap()
        });
        let items = items.collect_vec();
        let colours = ["red", "blue"].map(|name| cover.colour(name));
        for _ in 0..self.options {
            let length = self.longest - random.below(3);
            let mut chosen = vec![random.below(primaries)];
            while chosen.len() < length.min(self.items) {
                chosen.push(random.below(self.items));
                chosen = chosen.into_iter().unique().collect();
            }
            let entries = chosen.into_iter().map(|item| match random.below(3) {
                colour @ 0..2 if self.colours && item >= primaries => items[item].coloured(colours[colour]),
                _ => items[item].into(),
            });
            cover.option(entries).unwrap();
        }
        cover.build()
    }
}

fn uses(cover: &Cover, chosen: &[u32], item: usize) -> Vec<Entry> {
    let entries = chosen.iter().flat_map(|&option| &cover.options[option as usize]);
    entries.filter(|entry| entry.item.index() == item).copied().collect()
}

fn is_overused(cover: &Cover, chosen: &[u32], item: usize) -> bool {
    let uses = uses(cover, chosen, item);
    let shared = uses.iter().all(|entry| entry.colour.is_some()) && uses.iter().all_equal();
    uses.len() > cover.items()[item].rule.bounds().1 as usize && !shared
}

fn is_solution(cover: &Cover, chosen: &[u32]) -> bool {
    cover.items().iter().enumerate().all(|(index, item)| {
        uses(cover, chosen, index).len() >= item.rule.bounds().0 as usize
            && !is_overused(cover, chosen, index)
    })
}

pub fn solutions_by_trying_every_subset(cover: &Cover) -> Vec<Vec<u32>> {
    (0..cover.options.len() as u32).powerset().filter(|chosen| is_solution(cover, chosen)).sorted().collect()
}

/// Tries every subset that overuses no item, in ascending order.
pub fn solutions_by_growing_subsets(cover: &Cover) -> Vec<Vec<u32>> {
    fn grow(cover: &Cover, chosen: &mut Vec<u32>, candidates: &[u32], found: &mut Vec<Vec<u32>>) {
        if is_solution(cover, chosen) {
            found.push(chosen.clone());
        }
        for (position, &option) in candidates.iter().enumerate() {
            chosen.push(option);
            let mut still_fits = |&later: &u32| {
                let (ours, theirs) = (&cover.options[option as usize], &cover.options[later as usize]);
                let mut shared = theirs.iter().filter(|entry| ours.iter().any(|our| our.item == entry.item));
                chosen.push(later);
                let fits = shared.all(|entry| {
                    cover.items()[entry.item.index()].rule != Rule::ONCE
                        && !is_overused(cover, chosen, entry.item.index())
                });
                chosen.pop();
                fits
            };
            let later = candidates[position + 1..].iter().copied().filter(&mut still_fits).collect_vec();
            grow(cover, chosen, &later, found);
            chosen.pop();
        }
    }
    let mut found = Vec::new();
    grow(cover, &mut Vec::new(), &(0..cover.options.len() as u32).collect_vec(), &mut found);
    found
}
