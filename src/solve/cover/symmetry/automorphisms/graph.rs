//! A cover as a structure to be permuted, and the refinement of a colouring of it.
//!
//! Its *points* are the items and the coloured items. A symmetry permutes those, and the options follow.

use crate::model::{Entry, Rows};
use crate::solve::cover::problem::Problem;
use crate::solve::random::mix;
use crate::solve::settings::Settings;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// A hash for each point. Points with different hashes are not exchanged by any symmetry that is sought.
pub type Colouring = Vec<u64>;

pub struct Graph {
    /// The sorted points of each option.
    options: Rows<u32>,
    /// For each point, its item. The items come first.
    items: Vec<u32>,
    bounds: Vec<(u32, u32)>,
    /// The options, sorted by a hash of their points. Filled when first needed.
    by_hash: Vec<(u64, u32)>,
    /// What is left of the budget.
    pub work: u64,
    settings: Settings,
}

impl Graph {
    pub fn new(problem: &Problem, work: u64, settings: &Settings) -> Self {
        let mut items: Vec<u32> = (0..problem.item_count() as u32).collect();
        let mut coloured = FxHashMap::<Entry, u32>::default();
        let (mut options, mut points) = (Rows::default(), Vec::new());
        for entries in problem.cover.options() {
            points.extend(entries.iter().map(|entry| match entry.colour {
                None => entry.item.0,
                Some(_) => *coloured.entry(*entry).or_insert_with(|| {
                    items.push(entry.item.0);
                    items.len() as u32 - 1
                }),
            }));
            points.sort_unstable();
            options.push(points.drain(..));
        }
        Self {
            options,
            items,
            bounds: problem.bounds.clone(),
            by_hash: Vec::new(),
            work,
            settings: settings.clone(),
        }
    }

    /// Colours by bounds. Items that the same options mention in the same way are told apart by their order,
    /// since exchanging them moves no option.
    pub fn first_colouring(&self) -> Colouring {
        let mut columns = vec![0u64; self.items.len()];
        for (option, points) in self.options.iter().enumerate() {
            points.iter().for_each(|&point| add(&mut columns[point as usize], mix(!(option as u64))));
        }
        for point in self.bounds.len()..self.items.len() {
            let colour = mix(columns[point]);
            add(&mut columns[self.items[point] as usize], colour);
        }
        let mut twins = FxHashMap::<_, u64>::default();
        let items = self.bounds.iter().zip(columns).map(|(&(min, max), column)| {
            let rank = twins.entry((min, max, column)).and_modify(|rank| *rank += 1).or_default();
            mix(mix(u64::from(min) << 32 | u64::from(max)) ^ *rank)
        });
        items.pad_using(self.items.len(), |_| 1).collect()
    }

    /// Splits the colours by their neighbours' until they settle. Returns a summary that symmetries keep, or
    /// nothing if the budget runs out.
    pub fn refine(&mut self, colouring: &mut Colouring) -> Option<u64> {
        let (mut classes, mut seen) = (0, FxHashSet::default());
        let mut sums = vec![0u64; colouring.len()];
        loop {
            self.spend(4 * self.options.values().len() + 24 * colouring.len())?;
            sums.fill(0);
            for points in self.options.iter() {
                let hash = mix(points
                    .iter()
                    .fold(0, |sum: u64, &point| sum.wrapping_add(colouring[point as usize])));
                points.iter().for_each(|&point| add(&mut sums[point as usize], hash));
            }
            for (point, &item) in self.items.iter().enumerate().skip(self.bounds.len()) {
                add(&mut sums[point], mix(!colouring[item as usize]));
                add(&mut sums[item as usize], mix(colouring[point].rotate_left(32)));
            }
            colouring
                .iter_mut()
                .zip(&sums)
                .for_each(|(colour, sum)| *colour = mix(mix(*colour).rotate_left(17) ^ sum));
            seen.clear();
            seen.extend(colouring.iter().copied());
            if std::mem::replace(&mut classes, seen.len()) >= seen.len() || classes == colouring.len() {
                return Some(colouring.iter().fold(0, |sum, &colour| sum.wrapping_add(colour)));
            }
        }
    }

    pub fn spend(&mut self, work: usize) -> Option<()> {
        self.work = if self.settings.limit().is_some() { 0 } else { self.work.saturating_sub(work as u64) };
        (self.work > 0).then_some(())
    }

    /// The permutation of the options that goes with one of the points, if that is a symmetry. Hashes only find
    /// the candidates: everything is compared in full.
    pub fn verify(&mut self, images: &[u32]) -> Option<Vec<u32>> {
        let keeps_structure = self.items.iter().zip(images).enumerate().all(|(point, (&item, &image))| {
            self.bounds.get(point) == self.bounds.get(image as usize)
                && self.items[image as usize] == images[item as usize]
        });
        self.spend(16 * self.options.values().len())
            .filter(|()| keeps_structure && images.iter().all_unique())?;
        let hash = |points: &[u32]| points.iter().fold(0, |hash, &point| mix(hash ^ !u64::from(point)));
        if self.by_hash.is_empty() {
            self.by_hash = self.options.iter().map(hash).zip(0..).sorted_unstable().collect();
        }
        let (mut permutation, mut image) = (vec![0; self.options.len()], Vec::new());
        let mut is_taken = vec![false; self.options.len()];
        // The k-th of some equal options goes to the k-th of their images.
        for twins in self.by_hash.chunk_by(|a, b| a.0 == b.0) {
            for (rank, &(_, option)) in twins.iter().enumerate() {
                image.clear();
                image.extend(self.options[option as usize].iter().map(|&point| images[point as usize]));
                image.sort_unstable();
                let wanted = hash(&image);
                let &(_, found) =
                    self.by_hash.get(self.by_hash.partition_point(|entry| entry.0 < wanted) + rank)?;
                if self.options[found as usize] != image[..]
                    || std::mem::replace(&mut is_taken[found as usize], true)
                {
                    return None;
                }
                permutation[option as usize] = found;
            }
        }
        Some(permutation)
    }
}

fn add(sum: &mut u64, hash: u64) {
    *sum = sum.wrapping_add(hash);
}
