//! What the checker calls the items and the options of a problem that the solver has cut down.

use crate::model::Cover;
use crate::solve::cover::residue::is_kept;
use crate::solve::cover::state::State;
use crate::solve::cover::symmetry::group::Permutation;
use std::sync::Arc;

#[derive(Clone)]
pub struct Names<'a> {
    pub items: Arc<Vec<u32>>,
    options: Arc<Vec<u32>>,
    /// The symmetries that the checker has of its own, in its numbering.
    known: &'a [Permutation],
}

impl<'a> Names<'a> {
    /// For a matrix that the checker has as it is.
    pub fn of(cover: &Cover, known: &'a [Permutation]) -> Self {
        let numbers = |count: usize| Arc::new((0..count as u32).collect());
        Self { items: numbers(cover.items.len()), options: numbers(cover.options.len()), known }
    }

    pub fn in_residue(&self, state: &State) -> Self {
        let items = (0..self.items.len()).filter(|&item| is_kept(state, item)).map(|item| self.items[item]);
        let options = state.live_options().map(|option| self.options[option as usize]);
        Self { items: Arc::new(items.collect()), options: Arc::new(options.collect()), known: self.known }
    }

    pub fn item(&self, item: usize) -> usize {
        self.items[item] as usize
    }

    pub fn option(&self, option: u32) -> usize {
        self.options[option as usize] as usize
    }

    /// Which of the checker's own symmetries this is, if any.
    pub fn symmetry(&self, images: &[u32]) -> Option<usize> {
        let pairs = || {
            self.options.iter().zip(images).map(|(&option, &image)| (option, self.options[image as usize]))
        };
        self.known.iter().position(|known| pairs().all(|(option, image)| known[option as usize] == image))
    }

    /// The names for a node whose options taken are not in the problem, so that the checker's symmetries may move them.
    pub fn without_symmetries(self) -> Self {
        Self { known: &[], ..self }
    }
}
