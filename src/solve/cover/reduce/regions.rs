//! Finds the options that seal off a region which cannot be filled.
//!
//! Take any set of exactly-once items as the cells. If every option covers a multiple of m cells, then so does
//! a solution within each group of cells that the live options connect.

use super::cuts::{Cuts, Obstacle, afford};
use crate::model::Rule;
use crate::solve::cover::partition::Partition;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::state::State;
use itertools::Itertools;

/// The search finds most sealed regions quickly by itself, so the test is charged this many times its cost.
const RARITY: usize = 8;

struct Cells {
    is_cell: Vec<bool>,
    multiple: usize,
}

/// Says whether it banned any. If the root is sealed off already, it only notes that.
pub fn ban_sealers(state: &mut State, budget: &mut u64, cuts: &mut Cuts) -> bool {
    let (problem, live) = (state.problem(), state.live_count());
    let test = 12 * problem.entry_count();
    let Some(cells) = afford(budget, test + problem.entry_count() * problem.longest_option)
        .then(|| Cells::find(problem))
        .flatten()
    else {
        return false;
    };
    let options = state.live_options().collect_vec();
    cuts.last = cells.bad_region(state);
    if cuts.last.is_none() && afford(budget, RARITY * test * live) {
        for option in options {
            let mark = state.mark();
            state.take(option);
            let sealed = cells.bad_region(state);
            state.undo(mark);
            if let Some(sealed) = sealed {
                cuts.banned.push((option, sealed));
                state.ban(option);
            }
        }
    }
    state.live_count() < live
}

impl Cells {
    /// All the exactly-once items, unless that leaves out the pieces: items of which each option has exactly one.
    fn find(problem: &Problem) -> Option<Self> {
        let all: Vec<bool> = problem.cover.items().iter().map(|item| item.rule == Rule::ONCE).collect();
        let (mut is_cell, mut has_piece) = (all.clone(), vec![false; problem.option_count()]);
        let reach = problem.neighbour_counts().collect::<Vec<_>>();
        for item in (0..problem.item_count()).sorted_by_key(|&item| std::cmp::Reverse(reach[item])) {
            if problem.columns[item].iter().all(|&option| !has_piece[option as usize]) {
                problem.columns[item].iter().for_each(|&option| has_piece[option as usize] = true);
                is_cell[item] = false;
            }
        }
        [is_cell, all].into_iter().find_map(|is_cell| {
            let sizes = problem
                .cover
                .options()
                .map(|entries| entries.iter().filter(|entry| is_cell[entry.item.index()]).count());
            let sizes = sizes.unique().collect_vec();
            let smallest = sizes.iter().copied().filter(|&size| size > 0).min()?;
            let multiple = (2..=smallest).rfind(|multiple| sizes.iter().all(|size| size % multiple == 0))?;
            Some(Self { is_cell, multiple })
        })
    }

    fn bad_region(&self, state: &State) -> Option<Obstacle> {
        let mut regions = Partition::new(self.is_cell.len());
        for option in state.live_options() {
            let items = state.problem().entries(option).iter().map(|entry| entry.item.index());
            items.filter(|&item| self.is_cell[item]).tuple_windows().for_each(|(a, b)| regions.join(a, b));
        }
        let mut sizes = vec![0; self.is_cell.len()];
        let open = (0..sizes.len()).filter(|&item| self.is_cell[item] && state.need(item) == 1);
        open.clone().for_each(|cell| sizes[regions.root(cell)] += 1);
        let bad = sizes.iter().positions(|size| size % self.multiple != 0).min_by_key(|&root| sizes[root])?;
        let region = open.filter(|&cell| regions.root(cell) == bad).collect();
        Some(Obstacle::Sealed { multiple: self.multiple, region })
    }
}
