//! Removes options that can be in no solution, before the search meets them again and again.

mod blocking;
mod cuts;
mod implied;
mod presolve;
mod regions;

pub use cuts::{Cuts, Obstacle};
pub use presolve::presolve;

use super::state::{Choice, State};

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
