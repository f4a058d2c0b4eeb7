//! Removes options that can be in no solution, before the search meets them again and again.

mod blocking;
mod regions;

use super::state::{Choice, State};

/// Why a node has no solution.
pub enum Obstacle {
    /// This item has no option.
    Blocked(usize),
    /// Each option covers a multiple of so many of these items, but their number is none.
    Sealed { multiple: usize, region: Vec<usize> },
}

/// The options that were banned, in order, each with what stands in the way once it is taken.
#[derive(Default)]
pub struct Cuts {
    pub banned: Vec<(u32, Obstacle)>,
    /// What stands in the way of all the others, if anything does.
    pub last: Option<Obstacle>,
}

/// Bans what the tests rule out within `budget`, at a root that has taken no option.
pub fn reduce(state: &mut State, mut budget: u64) -> Cuts {
    let mut cuts = Cuts::default();
    blocking::ban_blockers(state, &mut budget, &mut cuts);
    if state.choose() != Choice::Dead && regions::ban_sealers(state, &mut budget, &mut cuts) {
        blocking::ban_blockers(state, &mut budget, &mut cuts);
    }
    cuts.last = cuts.last.or_else(|| state.first_lacking().map(Obstacle::Blocked));
    cuts
}

/// Takes `cost` from the budget, if it is there.
fn afford(budget: &mut u64, cost: usize) -> bool {
    budget.checked_sub(cost as u64).inspect(|&left| *budget = left).is_some()
}
