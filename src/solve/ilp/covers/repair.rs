//! Takes a patch out of a solution, and has the kernel look for a better way to fill it.

use super::prices::{Prices, lift};
use crate::model::{Cover, Rows};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::residue::residue;
use crate::solve::cover::search::output::{Flow, SearchOutput};
use crate::solve::cover::search::walker::Walker;
use crate::solve::cover::state::State;
use crate::solve::{Engine, Random, Settings};
use itertools::Itertools;
use std::sync::Arc;

/// The work allowed for one search of a patch.
const PATCH_WORK: usize = 400_000;
/// An item in more than this many options of a solution, such as a piece with copies, says nothing of nearness.
const MOST_NEIGHBOURS: usize = 8;

pub struct Repair {
    state: State,
    random: Random,
    /// The options to take out. It grows while patches are searched in full, and shrinks while they are not.
    patch_size: usize,
}

impl Repair {
    pub fn new(cover: &Cover) -> Self {
        Self { state: State::new(Arc::new(Problem::new(cover))), random: Random::new(2), patch_size: 8 }
    }

    /// Changes one patch of a solution, which gets no worse. Returns the work.
    pub fn run(&mut self, solution: &mut Vec<u32>, scores: &[i64], settings: &Settings) -> usize {
        let is_freed = self.patch(solution);
        let (freed, kept): (Vec<_>, Vec<_>) = solution.iter().zip(is_freed).partition(|own| own.1);
        let mut kept = kept.into_iter().map(|own| *own.0).collect_vec();
        self.state.restart(&kept);
        let (whole, mut order) = (residue(&self.state), self.state.live_options().enumerate().collect_vec());
        // In another order, a filling that is just as good is seldom the old one.
        (1..order.len()).for_each(|index| order.swap(index, self.random.below(index + 1)));
        let options = Arc::new(order.iter().map(|own| whole.options[own.0].iter().copied()).collect());
        let (cover, own_scores) =
            (Cover { options, ..whole }, order.iter().map(|own| scores[own.1 as usize]).collect_vec());
        let mut work = 2 * self.state.take_work()
            + 20 * self.state.problem().item_count()
            + 60 * cover.options.values().len();
        let Some([prices, _]) = Prices::by_sharing(&cover, &own_scores) else { return work };

        let old: i128 = freed.iter().map(|own| i128::from(scores[*own.0 as usize])).sum();
        // A filling that is just as good moves the waste about, until enough of it meets in one patch.
        for needed in [old + 1, old].into_iter().filter(|&needed| needed <= prices.cap()) {
            let (shortlist, options) = prices.shortlist(&cover, prices.slack(needed), prices.cheap(needed));
            let reaches = |listed: &[u32]| {
                let own = listed.iter().filter_map(|&option| options.get(option as usize));
                own.map(|&option| i128::from(own_scores[option as usize])).sum::<i128>() >= needed
            };
            let ended = first_that(reaches, &shortlist, &mut work, settings);
            let size = if ended.is_some() {
                solution.len().min(self.patch_size + 1)
            } else {
                self.patch_size.saturating_sub(4)
            };
            self.patch_size = size.max(3);
            if let Some(Some(listed)) = ended {
                kept.extend(lift(&options, &listed).into_iter().map(|option| order[option as usize].1));
                *solution = kept;
                break;
            }
        }
        work
    }

    /// Which options of a solution to take out. Two are near if a third option has an item of each.
    fn patch(&mut self, solution: &[u32]) -> Vec<bool> {
        let (problem, random) = (self.state.problem(), &mut self.random);
        let items = |option: u32| problem.entries(option).iter().map(|entry| entry.item.index());
        let uses =
            solution.iter().enumerate().flat_map(|(at, &option)| items(option).map(move |item| (item, at)));
        let users = Rows::grouped(problem.item_count(), uses);
        let is_local = |item: &usize| users[*item].len() <= MOST_NEIGHBOURS;
        let near = |option: u32| items(option).filter(is_local).flat_map(|item| &users[item]).copied();

        // A patch begins beside an unused item, if a few draws find one.
        let draws = (0..64).map(|_| random.below(problem.item_count())).collect_vec();
        let unused =
            draws.into_iter().find(|&item| users[item].is_empty() && !problem.columns[item].is_empty());
        let beside = unused
            .and_then(|item| near(problem.columns[item][random.below(problem.columns[item].len())]).next());
        let seed = beside.unwrap_or_else(|| random.below(solution.len()));
        let (mut patch, mut is_freed) = (vec![seed], vec![false; solution.len()]);
        is_freed[seed] = true;
        let size = self.patch_size.min(solution.len());
        for attempt in 0..16 * size {
            if patch.len() >= size {
                break;
            }
            // The earliest members are drawn most, which keeps the patch round.
            let entries = problem.entries(solution[patch[random.below(patch.len().min(1 + attempt / 4))]]);
            let item = Some(entries[random.below(entries.len())].item.index()).filter(is_local);
            let bridge = item.map(|item| problem.columns[item][random.below(problem.columns[item].len())]);
            let far = (attempt > 12 * size).then(|| random.below(solution.len()));
            for at in bridge.into_iter().flat_map(near).chain(far) {
                if patch.len() < size && !std::mem::replace(&mut is_freed[at], true) {
                    patch.push(at);
                }
            }
        }
        is_freed
    }
}

/// The first solution that passes a test, or that there is none, unless the work for a patch runs out.
fn first_that(
    passes: impl Fn(&[u32]) -> bool,
    cover: &Cover,
    work: &mut usize,
    settings: &Settings,
) -> Option<Option<Vec<u32>>> {
    let mut walker =
        Walker::new(Arc::new(Problem::new(cover)), &Settings { engine: Engine::Auto, ..settings.clone() });
    *work += 40 * (cover.options.values().len() + cover.items.len());
    let (last_work, mut room) = (*work + PATCH_WORK, 1);
    while *work < last_work {
        let mut pause = |_, _| true;
        let mut output = SearchOutput::new(Some(room), last_work - *work, &mut pause);
        let flow = walker.run(&mut output);
        *work += 100 + output.work as usize + 8 * output.found.values().len();
        let found = output.found.iter().find(|listed| passes(listed));
        if found.is_some() || flow == Flow::Finished {
            return Some(found.map(<[u32]>::to_vec));
        }
        room = (2 * room).min(256);
    }
    None
}
