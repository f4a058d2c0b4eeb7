//! One node of the search tree, in a form that suits a matrix of any size and can be undone.

use super::problem::Problem;
use super::search::tournament::Tournament;
use std::sync::Arc;

/// Added to the score of an item that needs no more options, to put it behind all those that do.
const SATISFIED: i32 = 1 << 30;

/// What to do at a node. Every engine follows this rule, so all walk the same tree in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Some item can no longer get the options that it needs.
    Dead,
    /// No item needs an option. Those still live may be added, for further solutions.
    Solved,
    /// The first of the items with the fewest live options beyond their need, weighted by the problem's factors.
    Item { item: usize, spare: u32 },
}

/// A point to which a [`State`] can return.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    removed: usize,
    path: usize,
}

pub struct State {
    problem: Arc<Problem>,
    live: Vec<u64>,
    used: Vec<u32>,
    /// For each item: its uses plus its live options, less its minimum.
    spare: Tournament,
    needy_count: usize,
    removed: Vec<u32>,
    path: Vec<u32>,
    /// The state after each option of the last [`Self::restart`], as far as none has been undone.
    entered: Vec<Mark>,
    /// List entries looked at since [`Self::take_work`].
    work: usize,
}

impl State {
    pub fn new(problem: Arc<Problem>) -> Self {
        let options = problem.option_count();
        let mut live = vec![!0; options.div_ceil(64)];
        if let Some(last) = live.last_mut() {
            *last >>= options.next_multiple_of(64) - options;
        }
        let spare = problem.bounds.iter().zip(problem.columns.iter());
        let spare = spare
            .map(|(&(min, _), column)| column.len() as i32 - min as i32 + i32::from(min == 0) * SATISFIED);
        Self {
            live,
            used: vec![0; problem.item_count()],
            spare: Tournament::new(spare.collect()),
            needy_count: problem.bounds.iter().filter(|&&(min, _)| min > 0).count(),
            removed: Vec::new(),
            path: Vec::new(),
            entered: Vec::new(),
            work: 0,
            problem,
        }
    }

    pub fn problem(&self) -> &Arc<Problem> {
        &self.problem
    }

    /// The options taken so far, in order.
    pub fn path(&self) -> &[u32] {
        &self.path
    }

    pub fn is_live(&self, option: u32) -> bool {
        is_live(&self.live, option)
    }

    pub fn live_count(&self) -> usize {
        self.problem.option_count() - self.removed.len()
    }

    pub fn live_options(&self) -> impl Iterator<Item = u32> {
        self.live.iter().zip((0..).step_by(64)).flat_map(|(&word, base)| {
            let rest = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
            rest.take_while(|&rest| rest != 0).map(move |rest| base + rest.trailing_zeros())
        })
    }

    /// The live options of an item, in order.
    pub fn live_options_of(&self, item: usize) -> impl Iterator<Item = u32> {
        let runs = self.problem.columns[item].chunk_by(|a, b| a == b);
        runs.map(|run| run[0]).filter(|&option| self.is_live(option))
    }

    /// A bound on the items and coloured items that live options mention.
    pub fn live_keys_at_most(&self) -> usize {
        self.problem.key_count.min(self.live_count() * 2 * self.problem.longest_option)
    }

    /// The number of items that need more options.
    pub fn needy_count(&self) -> usize {
        self.needy_count
    }

    pub fn need(&self, item: usize) -> u32 {
        self.problem.bounds[item].0.saturating_sub(self.used[item])
    }

    /// The uses that live options offer to an item that needs more.
    pub fn supply(&self, item: usize) -> u32 {
        self.need(item).saturating_add_signed(self.spare.score(item))
    }

    pub fn room(&self, item: usize) -> u32 {
        self.problem.bounds[item].1.saturating_sub(self.used[item])
    }

    pub fn is_used(&self, item: usize) -> bool {
        self.used[item] > 0
    }

    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    pub fn choose(&mut self) -> Choice {
        match self.spare.least() {
            (..0, _) => Choice::Dead,
            (SATISFIED.., _) => Choice::Solved,
            (spare, _) if spare > 0 && self.problem.is_weighted() => self.choose_by_weight(),
            (spare, item) => Choice::Item { item, spare: spare as u32 },
        }
    }

    fn choose_by_weight(&self) -> Choice {
        let needy = (0..self.used.len()).filter(|&item| self.spare.score(item) < SATISFIED);
        let ranks = needy.map(|item| {
            let spare = self.spare.score(item) as u32;
            (u64::from(spare) * u64::from(self.problem.factors[item]), spare, item)
        });
        ranks.min().map_or(Choice::Solved, |(_, spare, item)| Choice::Item { item, spare })
    }

    /// The first item that can no longer get the options that it needs.
    pub fn first_lacking(&mut self) -> Option<usize> {
        self.spare.first_negative()
    }

    /// Rules out a live option.
    pub fn ban(&mut self, option: u32) {
        let Self { problem, live, spare, removed, .. } = self;
        remove(problem, (live, spare, removed), option);
    }

    /// Chooses a live option, and removes those that clash with it.
    pub fn take(&mut self, option: u32) {
        self.ban(option);
        self.path.push(option);
        let Self { problem, live, used, spare, needy_count, removed, work, .. } = self;
        for entry in problem.entries(option) {
            let item = entry.item.index();
            let (min, max) = problem.bounds[item];
            used[item] += 1;
            spare.add(item, 1 + i32::from(used[item] == min) * SATISFIED);
            *needy_count -= usize::from(used[item] == min);

            let column = &problem.columns[item];
            let mut remove_if_live = |other: u32| {
                if is_live(live, other) {
                    remove(problem, (live, spare, removed), other);
                }
            };
            if entry.colour.is_some() && used[item] == 1 {
                let others = column.iter().zip(&problem.column_colours[item]);
                others
                    .filter(|&(_, &colour)| colour != entry.colour)
                    .for_each(|(&other, _)| remove_if_live(other));
            } else if entry.colour.is_none() && used[item] == max {
                column.iter().for_each(|&other| remove_if_live(other));
            } else if entry.colour.is_none() && problem.has_repeats {
                let too_heavy =
                    column.chunk_by(|a, b| a == b).filter(|run| run.len() as u32 > max - used[item]);
                too_heavy.for_each(|run| remove_if_live(run[0]));
            } else {
                continue;
            }
            *work += column.len();
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { removed: self.removed.len(), path: self.path.len() }
    }

    /// Undoes every take and ban since `mark`. The default mark is the root.
    pub fn undo(&mut self, mark: Mark) {
        self.entered.truncate(mark.path);
        let problem = &*self.problem;
        for entry in self.path.drain(mark.path..).flat_map(|option| problem.entries(option)) {
            let item = entry.item.index();
            let was_just_satisfied = self.used[item] == problem.bounds[item].0;
            self.spare.add(item, -1 - i32::from(was_just_satisfied) * SATISFIED);
            self.needy_count += usize::from(was_just_satisfied);
            self.used[item] -= 1;
        }
        for option in self.removed.drain(mark.removed..) {
            self.live[option as usize / 64] |= 1 << (option % 64);
            let entries = problem.entries(option);
            entries.iter().for_each(|entry| self.spare.add(entry.item.index(), 1));
            self.work += 2 * entries.len();
        }
    }

    /// Returns to the root, and takes these options. What they share with the last ones is not done again.
    pub fn restart(&mut self, options: &[u32]) {
        let shared = options.iter().zip(&self.path[..self.entered.len()]).take_while(|(a, b)| a == b).count();
        self.undo(self.entered[..shared].last().copied().unwrap_or_default());
        for &option in &options[shared..] {
            self.take(option);
            self.entered.push(self.mark());
        }
    }
}

#[inline(always)]
fn is_live(live: &[u64], option: u32) -> bool {
    live[option as usize / 64] >> (option % 64) & 1 == 1
}

#[inline(always)]
fn remove(
    problem: &Problem,
    (live, spare, removed): (&mut [u64], &mut Tournament, &mut Vec<u32>),
    option: u32,
) {
    live[option as usize / 64] &= !(1 << (option % 64));
    removed.push(option);
    for entry in problem.entries(option) {
        spare.add(entry.item.index(), -1);
    }
}
