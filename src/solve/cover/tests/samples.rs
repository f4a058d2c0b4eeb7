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
        let longest = 5 + options / 200;
        Self {
            items: 13 + options / 120,
            options,
            longest,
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

/// Takes or bans one option at a time, from the first item that is short of uses.
pub fn solutions_by_backtracking(cover: &Cover) -> Vec<Vec<u32>> {
    fn grow(cover: &Cover, chosen: &mut Vec<u32>, mut candidates: Vec<u32>, found: &mut Vec<Vec<u32>>) {
        let is_short =
            |&item: &usize| uses(cover, chosen, item).len() < cover.items()[item].rule.bounds().0 as usize;
        let short = (0..cover.items().len()).find(is_short);
        if short.is_none() {
            found.push(chosen.iter().copied().sorted().collect());
        }
        let items = |option: u32| cover.options[option as usize].iter().map(|entry| entry.item.index());
        let helps = |&option: &u32| short.is_none_or(|short| items(option).contains(&short));
        while let Some(position) = candidates.iter().position(helps) {
            let option = candidates.remove(position);
            chosen.push(option);
            let fits = |&later: &u32| {
                let mut shared = items(later).filter(|item| items(option).contains(item));
                shared.all(|item| {
                    cover.items()[item].rule != Rule::ONCE
                        && !is_overused(cover, &[&chosen[..], &[later]].concat(), item)
                })
            };
            let rest = candidates.iter().copied().filter(fits).collect();
            grow(cover, chosen, rest, found);
            chosen.pop();
        }
    }
    let mut found = Vec::new();
    grow(cover, &mut Vec::new(), (0..cover.options.len() as u32).collect(), &mut found);
    found.sort();
    found
}
