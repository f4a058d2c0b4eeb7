//! Finds good solutions early: takes a patch out of the best one, and searches for a better way to fill it.

use super::dive::{Dive, DiveStop};
use super::duals::Duals;
use super::record::Record;
use super::relaxation::{Relaxation, SCALE};
use crate::solve::Random;

/// The work allowed for one patch.
const PATCH_WORK: usize = 300_000;
/// An item in more than this many options of a solution, such as a piece with copies, says nothing of nearness.
const MOST_NEIGHBOURS: usize = 8;

pub struct Repair {
    dive: Dive,
    random: Random,
    /// The options to take out. It grows while patches are searched in full, and shrinks while they are not.
    patch_size: usize,
    /// The work left for the present patch, and the most that a new filling may make the solution cost.
    attempt: Option<(usize, i128)>,
    fresh_starts: usize,
}

impl Repair {
    pub fn new(relaxation: &Relaxation) -> Self {
        let dive = Dive::new(relaxation, Some(Random::new(1)));
        Self { dive, random: Random::new(2), patch_size: 8, attempt: None, fresh_starts: 0 }
    }

    /// Drops the present patch, whose lower bounds rest on old duals.
    pub fn drop_patch(&mut self) {
        self.attempt = None;
    }

    pub fn run(&mut self, relaxation: &Relaxation, duals: &Duals, record: &mut Record, mut work: usize) {
        while work > 0 && !record.is_settled() {
            let (allowance, mut cutoff) =
                self.attempt.take().unwrap_or_else(|| self.begin(relaxation, duals, record));
            let granted = allowance.min(work);
            let mut left = granted;
            let stop = self.dive.advance(relaxation, duals, cutoff, &mut left);
            let spent = granted - left;
            work -= spent;
            match stop {
                DiveStop::Solution(cost) => {
                    // One that is just as good moves the waste about, until enough of it meets in one patch.
                    if cost <= record.cost {
                        (record.best, record.cost) = (Some(self.dive.path().to_vec()), cost);
                    }
                    cutoff = (cost - 1) * SCALE;
                    self.attempt = Some((allowance - spent, cutoff));
                }
                DiveStop::Paused if spent < allowance => self.attempt = Some((allowance - spent, cutoff)),
                DiveStop::Paused => self.patch_size = (self.patch_size - 1).max(3),
                DiveStop::Exhausted => {
                    self.patch_size = (self.patch_size + 1).min(relaxation.columns.len().max(3))
                }
            }
        }
    }

    fn begin(&mut self, relaxation: &Relaxation, duals: &Duals, record: &Record) -> (usize, i128) {
        let setting_up = 6 * relaxation.columns.values().len();
        let Some(best) = record.best.as_ref().filter(|best| !best.is_empty()) else {
            self.dive.restart(relaxation, duals, std::iter::empty());
            self.fresh_starts += 1;
            // Mostly short runs, and now and then one twice as long as any before.
            return ((PATCH_WORK + setting_up) << self.fresh_starts.trailing_zeros(), record.cutoff());
        };
        let is_freed = self.patch(relaxation, duals, best);
        let kept = best.iter().zip(is_freed).filter(|&(_, is_freed)| !is_freed).map(|(&option, _)| option);
        // Every filler goes too: those beside the patch make room, and the others come straight back.
        let kept = kept.filter(|&option| (option as usize) < relaxation.real_options);
        self.dive.restart(relaxation, duals, kept);
        (PATCH_WORK + setting_up, record.cost * SCALE)
    }

    /// Which options of a solution to take out. Two are near if a third option has an item of each.
    fn patch(&mut self, relaxation: &Relaxation, duals: &Duals, solution: &[u32]) -> Vec<bool> {
        let problem = &relaxation.problem;
        let items = |option: u32| problem.entries(option).iter().map(|entry| entry.item.index());
        let uses =
            solution.iter().enumerate().flat_map(|(at, &option)| items(option).map(move |item| (item, at)));
        let users = crate::model::Rows::grouped(problem.item_count(), uses);
        let is_local = |item: &usize| users[*item].len() <= MOST_NEIGHBOURS;
        let random = &mut self.random;
        let draws = (0..1 + random.below(16)).map(|_| random.below(solution.len()));
        let seed = draws.max_by_key(|&at| duals.reduced[solution[at] as usize]).unwrap_or(0);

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
            let near = bridge.into_iter().flat_map(items).filter(is_local).flat_map(|item| &users[item]);
            let far = (attempt > 12 * size).then(|| random.below(solution.len()));
            for at in near.copied().chain(far) {
                if patch.len() < size && !std::mem::replace(&mut is_freed[at], true) {
                    patch.push(at);
                }
            }
        }
        is_freed
    }
}
