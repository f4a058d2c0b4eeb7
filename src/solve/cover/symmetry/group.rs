//! A group of symmetries of a cover, as permutations of its options.

use crate::model::{Cover, Entry, Rows, Rule};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::sync::Arc;

/// The image of each option.
pub type Permutation = Arc<Vec<u32>>;

/// Every element of a group, each once, with the identity left out.
#[derive(Clone, Default)]
pub struct Group(Vec<Permutation>);

impl Group {
    /// Takes all the elements of a group, with or without the identity and repeats.
    pub fn new(elements: impl IntoIterator<Item = Permutation>) -> Self {
        let moves_something =
            |element: &Permutation| element.iter().zip(0..).any(|(&image, option)| image != option);
        Self(elements.into_iter().filter(moves_something).unique_with_hasher(FxBuildHasher).collect())
    }

    /// The group of as many of the generators, from the last back, as keep its order within `room`.
    pub fn generated_by(generators: &[Permutation], room: usize) -> Self {
        let (mut used, mut group) = (Vec::new(), Self::default());
        for generator in generators.iter().rev() {
            used.push(Arc::clone(generator));
            match closure(&used, room) {
                Some(elements) => group = Self::new(elements),
                None => drop(used.pop()),
            }
        }
        group
    }

    /// A few elements that generate the group.
    pub fn generators(&self) -> Vec<Permutation> {
        let (mut generators, mut reached) = (Vec::new(), Vec::new());
        while let Some(element) = self.0.iter().find(|&element| !reached.contains(element)) {
            generators.push(Arc::clone(element));
            reached = closure(&generators, usize::MAX).unwrap_or_default();
        }
        generators
    }

    /// The elements that keep a sorted set of options, as permutations of its positions.
    pub fn restricted_to(&self, kept: &[u32]) -> Self {
        let mut positions = vec![None; self.0.first().map_or(0, |element| element.len())];
        kept.iter()
            .zip(0..)
            .take(positions.len())
            .for_each(|(&option, place)| positions[option as usize] = Some(place));
        let restrict = |element: &Permutation| {
            kept.iter()
                .map(|&option| positions[element[option as usize] as usize])
                .collect::<Option<Vec<u32>>>()
        };
        Self::new(self.0.iter().filter_map(restrict).map(Arc::new))
    }

    pub fn order(&self) -> usize {
        self.0.len() + 1
    }

    /// The elements other than the identity.
    pub fn elements(&self) -> &[Permutation] {
        &self.0
    }

    /// Whether some element turns one symmetry into another. Such conjugates fix equally many solutions.
    pub fn has_bridge(&self, from: &[u32], to: &[u32]) -> bool {
        self.0.iter().any(|bridge| {
            (0..from.len()).all(|option| bridge[from[option] as usize] == to[bridge[option] as usize])
        })
    }

    /// The subgroup that maps a sorted set of options to itself.
    pub fn stabiliser(&self, set: &[u32]) -> Self {
        let fixes = |element: &&Permutation| {
            set.iter().all(|&option| set.binary_search(&element[option as usize]).is_ok())
        };
        Self(self.0.iter().filter(fixes).cloned().collect())
    }

    /// The number of different images of a sorted set of options.
    pub fn orbit_size(&self, set: &[u32]) -> u64 {
        (self.order() / self.stabiliser(set).order()) as u64
    }

    /// The first of the images of a sorted set of options.
    pub fn least_image(&self, set: &[u32]) -> Vec<u32> {
        let image = |element: &Permutation| {
            set.iter().map(|&option| element[option as usize]).sorted_unstable().collect()
        };
        self.0.iter().map(image).fold(set.to_vec(), Vec::min)
    }

    /// Whether a sorted set of options comes before all its other images.
    pub fn is_least(&self, set: &[u32]) -> bool {
        let mut image = Vec::new();
        self.0.iter().all(|element| {
            let least = set.iter().map(|&option| element[option as usize]).min();
            if least != set.first().copied() {
                return least > set.first().copied();
            }
            image.clear();
            image.extend(set.iter().map(|&option| element[option as usize]));
            image.sort_unstable();
            set <= image.as_slice()
        })
    }
}

/// Every product of the generators, unless there are more than `room`.
fn closure(generators: &[Permutation], room: usize) -> Option<Vec<Permutation>> {
    let mut elements = vec![Arc::clone(generators.first()?)];
    let mut known = FxHashSet::from_iter(elements.clone());
    let mut done = 0;
    while let Some(element) = elements.get(done).cloned() {
        for generator in generators {
            let product: Permutation =
                Arc::new(element.iter().map(|&option| generator[option as usize]).collect());
            elements.extend(known.insert(Arc::clone(&product)).then_some(product));
        }
        done += 1;
        if elements.len() > room {
            return None;
        }
    }
    Some(elements)
}

/// The cover whose solutions are those of `cover` that `symmetry` maps to themselves.
///
/// Such a solution holds each cycle of options whole or not at all, so each cycle becomes one option.
pub fn fold(cover: &Cover, symmetry: &[u32]) -> Cover {
    let mut options = Rows::default();
    let mut seen = vec![false; symmetry.len()];
    let mut entries: Vec<Entry> = Vec::new();
    for first in 0..symmetry.len() {
        entries.clear();
        let mut option = first;
        while !std::mem::replace(&mut seen[option], true) {
            entries.extend(&cover.options[option]);
            option = symmetry[option] as usize;
        }
        entries.sort_unstable();
        entries.dedup_by(|a, b| a == b && a.colour.is_some());
        let fits = entries.chunk_by(|a, b| a.item == b.item).all(|uses| {
            let rule: Rule = cover.items()[uses[0].item.index()].rule;
            uses.len() <= rule.bounds().1 as usize
        });
        if fits && !entries.is_empty() {
            options.push(entries.iter().copied());
        }
    }
    Cover { options: Arc::new(options), costs: Arc::default(), ..cover.clone() }
}
