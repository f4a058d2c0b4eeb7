//! A smaller cover with the same solutions, for a listing whose order is not fixed.

use super::blocking::ban_blockers;
use super::cuts::Cuts;
use super::implied::without_implied_items;
use crate::model::Cover;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::residue::residue;
use crate::solve::cover::state::State;
use crate::solve::cover::symmetry::group::Permutation;
use std::sync::Arc;

/// Some hundredths of a second.
const BUDGET: u64 = 1 << 27;

/// The smaller cover, and the number that each of its options had. The symmetries keep that set.
pub fn presolve(cover: &Cover, symmetries: &[Permutation]) -> (Cover, Vec<u32>) {
    let lean = without_implied_items(&Problem::new(cover));
    let (mut state, mut cuts) = (State::new(Arc::new(Problem::new(&lean))), Cuts::default());
    ban_blockers(&mut state, &mut { BUDGET }, &mut cuts);
    for (&(option, _), symmetry) in itertools::iproduct!(&cuts.banned, symmetries) {
        if state.is_live(symmetry[option as usize]) {
            state.ban(symmetry[option as usize]);
        }
    }
    if cuts.banned.is_empty() || state.first_lacking().is_some() {
        return (lean, (0..cover.options.len() as u32).collect());
    }
    (without_implied_items(&Problem::new(&residue(&state))), state.live_options().collect())
}
