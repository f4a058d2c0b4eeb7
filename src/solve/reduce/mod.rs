//! Removes options that can be in no solution, before the search meets them again and again.

mod blocking;
mod regions;

use super::state::{Choice, State};

/// Bans what the tests rule out within `budget`, at a root that has taken no option.
pub fn reduce(state: &mut State, mut budget: u64) {
    blocking::ban_blockers(state, &mut budget);
    if state.choose() != Choice::Dead && regions::ban_sealers(state, &mut budget) {
        blocking::ban_blockers(state, &mut budget);
    }
}

/// Takes `cost` from the budget, if it is there.
fn afford(budget: &mut u64, cost: usize) -> bool {
    budget.checked_sub(cost as u64).inspect(|&left| *budget = left).is_some()
}
