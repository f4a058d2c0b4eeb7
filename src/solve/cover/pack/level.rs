//! The nodes of a beam at one depth. Each has its own copy of the live options, so nothing is ever undone.

use super::score::log;
use crate::solve::cover::problem::Problem;

/// Added to the slack of an item that needs no more options.
const SATISFIED: i32 = 1 << 30;

/// A piece with more slack than this is not branched on: it would be put anywhere, and at once.
const SCARCE: i32 = 16;

/// What a node leaves open.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The sum of [`Level::term`] over the items.
    pub score: i64,
    /// The item to branch on, or none at a solution.
    pub item: Option<usize>,
}

#[derive(Clone)]
pub struct Level {
    live: Vec<u64>,
    /// For each item, one more than the live options that it can spare. Then its uses, if any item has several.
    slack: Vec<i32>,
    /// What one node has of each.
    widths: (usize, usize),
    /// The mean logarithm of the slack at the root.
    baseline: i32,
    pub work: u64,
}

impl Level {
    /// The root alone.
    pub fn new(problem: &Problem) -> Self {
        let first = |(&(min, _), column): (&(u32, u32), &[u32])| {
            column.len() as i32 + 1 - min as i32 + i32::from(min == 0) * SATISFIED
        };
        let mut slack: Vec<i32> = problem.bounds.iter().zip(problem.columns.iter()).map(first).collect();
        let logs =
            slack.iter().filter(|&&slack| slack < SATISFIED).map(|&slack| i64::from(log(slack as f32)));
        let baseline = (logs.clone().sum::<i64>() / logs.count().max(1) as i64) as i32;
        slack.resize(slack.len() * (1 + usize::from(problem.has_multiplicities)), 0);
        let live = vec![!0; problem.option_count().div_ceil(64)];
        Self { widths: (live.len(), slack.len()), live, slack, baseline, work: 0 }
    }

    pub fn bytes_per_node(&self) -> usize {
        8 * self.widths.0 + 4 * self.widths.1
    }

    /// Keeps the first so many nodes.
    pub fn truncate(&mut self, nodes: usize) {
        self.live.truncate(nodes * self.widths.0);
        self.slack.truncate(nodes * self.widths.1);
    }

    pub fn live_options<'a>(&'a self, node: usize, column: &'a [u32]) -> impl Iterator<Item = u32> {
        let live = &self.live[node * self.widths.0..][..self.widths.0];
        column.iter().copied().filter(|&option| is_live(live, option))
    }

    pub fn is_needy(&self, node: usize, item: usize) -> bool {
        self.slack[node * self.widths.1 + item] < SATISFIED
    }

    /// What an item adds to the score. It is against the baseline, so that to cover many is neither good nor bad.
    #[inline(always)]
    pub fn term(&self, node: usize, item: usize) -> i64 {
        term(self.slack[node * self.widths.1 + item], self.baseline).into()
    }

    /// Adds a child of a node of another level.
    pub fn push(&mut self, problem: &Problem, parents: &Self, parent: usize, option: u32) {
        let ((words, cells), starts) = (self.widths, (self.live.len(), self.slack.len()));
        self.live.extend_from_slice(&parents.live[parent * words..][..words]);
        self.slack.extend_from_slice(&parents.slack[parent * cells..][..cells]);
        let (slack, uses) = self.slack[starts.1..].split_at_mut(problem.item_count());
        self.work += (words + cells) as u64 + take(problem, option, &mut self.live[starts.0..], slack, uses);
    }

    /// None for a dead end.
    pub fn outlook(&self, pieces: &[Option<u32>], node: usize) -> Option<Outlook> {
        let slack = &self.slack[node * self.widths.1..][..pieces.len()];
        let least = Some(slack.iter().fold(SATISFIED, |least, &slack| least.min(slack)))
            .filter(|&least| least > 0)?;
        // Short sums fit in 32 bits, which makes twice as many to a vector.
        let sum = |run: &[i32]| i64::from(run.iter().map(|&slack| term(slack, self.baseline)).sum::<i32>());
        let item = slack.iter().position(|&slack| slack == least).filter(|_| least < SATISFIED);
        let cells = || (0..slack.len()).filter(|&cell| pieces[cell].is_none() && slack[cell] < SATISFIED);
        let item = item.map(|item| match pieces[item] {
            Some(_) if least > SCARCE => cells().min_by_key(|&cell| slack[cell]).unwrap_or(item),
            _ => item,
        });
        Some(Outlook { score: slack.chunks(1 << 16).map(sum).sum(), item })
    }
}

#[inline(always)]
fn term(slack: i32, baseline: i32) -> i32 {
    if slack < SATISFIED { log(slack as f32) - baseline } else { 0 }
}

#[inline(always)]
fn is_live(live: &[u64], option: u32) -> bool {
    live[option as usize / 64] >> (option % 64) & 1 == 1
}

/// Takes an option, and returns the work.
fn take(problem: &Problem, option: u32, live: &mut [u64], slack: &mut [i32], uses: &mut [i32]) -> u64 {
    let (mut scanned, mut removed) = (0, 0);
    let mut remove = |other: u32, slack: &mut [i32]| {
        if is_live(live, other) {
            live[other as usize / 64] &= !(1 << (other % 64));
            problem.entries(other).iter().for_each(|entry| slack[entry.item.index()] -= 1);
            removed += 12 + problem.entries(other).len();
        }
    };
    remove(option, slack);
    for entry in problem.entries(option) {
        let item = entry.item.index();
        let (column, (min, max)) = (&problem.columns[item], problem.bounds[item]);
        let used = uses.get_mut(item).map_or(1, |uses| {
            *uses += 1;
            *uses as u32
        });
        slack[item] += 1 + i32::from(used == min) * SATISFIED;
        if entry.colour.is_some() {
            let others = column.iter().zip(&problem.column_colours[item]);
            others
                .filter(|&(_, &colour)| colour != entry.colour)
                .for_each(|(&other, _)| remove(other, slack));
        } else if used == max {
            column.iter().for_each(|&other| remove(other, slack));
        } else {
            continue;
        }
        scanned += column.len();
    }
    (scanned + removed) as u64
}
