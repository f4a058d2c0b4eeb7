//! Options that a solution may be taken to have, since symmetries map every other option of their item to them.
//!
//! In a graph's colouring these give the first colours to a clique. Learning cannot find that by itself, and would
//! refute every renaming of the colours anew.

use super::automorphisms;
use super::group::Permutation;
use crate::solve::cover::partition::Partition;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::residue::residue;
use crate::solve::cover::state::State;
use crate::solve::settings::Settings;
use itertools::Itertools;
use std::sync::Arc;

/// In a proof each is a step within the one before.
const MOST_LEADERS: usize = 64;

/// One such option, in the numbers of what the earlier ones leave.
pub struct Leader<'a> {
    /// At the root. It may be changed.
    pub state: &'a mut State,
    pub generators: &'a [Permutation],
    pub item: usize,
    pub option: u32,
}

/// Options that some solution has all of, if there is any, and the work that it took. It shows each to `visit`.
pub fn leaders(
    problem: &Arc<Problem>,
    budget: u64,
    settings: &Settings,
    mut visit: impl FnMut(Leader),
) -> (Vec<u32>, u64) {
    let (mut state, mut numbers) =
        (State::new(Arc::clone(problem)), (0..problem.option_count() as u32).collect_vec());
    let (mut leaders, mut work) = (Vec::new(), 0);
    while leaders.len() < MOST_LEADERS && work < budget && state.first_lacking().is_none() {
        numbers = state.live_options().map(|option| numbers[option as usize]).collect();
        let rest =
            if leaders.is_empty() { Arc::clone(problem) } else { Arc::new(Problem::new(&residue(&state))) };
        let found = automorphisms::find(&rest, budget - work, settings);
        work += found.work + 32 * rest.entry_count() as u64;
        let Some(item) = transitive_item(&rest, &found.permutations) else { break };
        let option = rest.columns[item][0];
        leaders.push(numbers[option as usize]);
        state = State::new(rest);
        visit(Leader { state: &mut state, generators: &found.permutations, item, option });
        state.restart(&[option]);
    }
    (leaders, work)
}

/// An item whose options are all in one orbit. Of several, that with the longest options constrains the most.
fn transitive_item(problem: &Problem, generators: &[Permutation]) -> Option<usize> {
    let mut orbits = Partition::new(problem.option_count());
    generators.iter().for_each(|permutation| orbits.join_cycles(permutation));
    let items = (0..problem.item_count()).filter(|&item| {
        let column = &problem.columns[item];
        let is_choice = problem.bounds[item] == (1, 1) && column.len() > 1;
        is_choice && column.iter().map(|&option| orbits.root(option as usize)).all_equal()
    });
    items.max_by_key(|&item| problem.entries(problem.columns[item][0]).len())
}
