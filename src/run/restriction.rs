//! What is left of a matrix when some options are assumed and some are banned.

use crate::model::Cover;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::residue::residue;
use crate::solve::cover::state::State;
use itertools::Itertools;
use std::sync::Arc;

pub struct Restriction {
    pub cover: Cover,
    assumed: Vec<u32>,
    /// The number in the whole matrix of each option of `cover`.
    options: Vec<u32>,
}

impl Restriction {
    /// None if it is plain at once that nothing is left.
    pub fn new(problem: &Arc<Problem>, assumed: &[u32], banned: &[u32]) -> Option<Self> {
        let (mut state, assumed) =
            (State::new(Arc::clone(problem)), assumed.iter().copied().sorted().dedup().collect_vec());
        for &option in banned {
            if state.is_live(option) {
                state.ban(option);
            }
        }
        for &option in &assumed {
            state.is_live(option).then(|| state.take(option))?;
        }
        let is_dead = state.first_lacking().is_some();
        (!is_dead).then(|| Self { cover: residue(&state), assumed, options: state.live_options().collect() })
    }

    /// The sorted options of the whole matrix that a solution of this one stands for.
    pub fn lift(&self, solution: &[u32]) -> Vec<u32> {
        let chosen = solution.iter().map(|&option| self.options[option as usize]);
        chosen.chain(self.assumed.iter().copied()).sorted_unstable().collect()
    }
}
