//! A matrix that the checker has built, with its symmetries and what its options mean.

use crate::model::fingerprint::{self, Fingerprint};
use crate::model::{Answer, Cover, CoverBuilder, Entry, Error, Objective, Puzzle, Rule};
use std::sync::Arc;

/// The image of each option.
pub type Permutation = Arc<Vec<u32>>;

pub struct Rebuilt {
    /// Its solutions are the puzzle's, one for one, unless it has a side rule. Entries are sorted by item.
    pub cover: Cover,
    /// The puzzle's symmetries, each once and without the identity. A bare matrix has none.
    pub symmetries: Vec<Permutation>,
    /// So many of them, at the front, are rotations.
    pub rotations: usize,
    /// Counting cells or colours shows that there is no solution.
    pub is_hopeless: bool,
    pub(super) meaning: Box<dyn Meaning>,
}

/// What the options stand for.
pub trait Meaning: Send + Sync {
    fn answer(&self, options: &[u32]) -> Answer;

    fn weight(&self, option: usize, objective: Objective) -> i64;
}

impl Rebuilt {
    /// Names what the reduced counts depend on beside the matrix: its symmetries, and any mirrorable part.
    pub fn symmetry_fingerprint(&self, part: Option<&Self>) -> Fingerprint {
        let own = fingerprint::of_symmetries(self.rotations, &self.symmetries);
        part.map_or(own, |part| {
            fingerprint::joined(&[own, part.cover.fingerprint(), part.symmetry_fingerprint(None)])
        })
    }

    /// What a proof calls the puzzle.
    pub fn proof_fingerprint(&self, puzzle: &Puzzle) -> Fingerprint {
        fingerprint::joined(&[puzzle.fingerprint(&self.cover), self.symmetry_fingerprint(None)])
    }

    /// Takes the rotations and the reflections with or without repeats and the identity.
    pub(super) fn new(
        cover: Cover,
        meaning: impl Meaning + 'static,
        [turns, mirrors]: [Vec<Vec<u32>>; 2],
    ) -> Self {
        let mut symmetries: Vec<Permutation> = Vec::new();
        let [rotations, _] = [turns, mirrors].map(|permutations| {
            for images in permutations.into_iter().map(Arc::new) {
                if !images.is_sorted() && !symmetries.contains(&images) {
                    symmetries.push(images);
                }
            }
            symmetries.len()
        });
        Self { cover, symmetries, rotations, is_hopeless: false, meaning: Box::new(meaning) }
    }

    /// The answer that a solution of the matrix stands for.
    pub fn answer(&self, options: &[u32]) -> Answer {
        self.meaning.answer(options)
    }

    /// What each option adds to the value of a solution.
    pub fn weights(&self, objective: Objective) -> Vec<i64> {
        (0..self.cover.options.len()).map(|option| self.meaning.weight(option, objective)).collect()
    }
}

pub fn matrix(cover: &Cover) -> Rebuilt {
    let options = Arc::new(cover.options().map(|entries| sorted(entries.iter().copied())).collect());
    Rebuilt::new(Cover { options, ..cover.clone() }, cover.clone(), Default::default())
}

impl Meaning for Cover {
    fn answer(&self, options: &[u32]) -> Answer {
        Answer::Options(options.iter().map(|&option| option as usize).collect())
    }

    fn weight(&self, option: usize, objective: Objective) -> i64 {
        let rules = self.options[option].iter().map(|entry| self.items[entry.item.index()].rule);
        let cost = self.costs.of(option);
        objective.weight(cost, rules.filter(|&rule| rule != Rule::Secondary).count())
    }
}

pub fn add_option<E: Into<Entry>>(
    cover: &mut CoverBuilder,
    row: impl IntoIterator<Item = E>,
) -> Result<(), Error> {
    cover.option(sorted(row.into_iter().map(Into::into))).map(drop)
}

pub fn sorted<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    values
}
