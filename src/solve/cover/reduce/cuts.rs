//! What the tests of a reduction find, and what they may spend.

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

/// Takes `cost` from the budget, if it is there.
pub fn afford(budget: &mut u64, cost: usize) -> bool {
    budget.checked_sub(cost as u64).inspect(|&left| *budget = left).is_some()
}
