//! Backtracking that adds up the losses as it goes, and bans the options that no longer fit in the slack. Unlike a
//! probe it weighs each option exactly, so it suits costs that differ.

use super::prices::Prices;
use crate::model::Cover;
use crate::model::proof_writer::push_number;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::state::{Choice, Mark, State};
use itertools::Itertools;
use std::cmp::Reverse;
use std::sync::Arc;

/// The work of a node, besides its list entries.
const NODE_WORK: usize = 100;

#[derive(Clone, Copy, Default)]
struct Totals {
    lost: i128,
    score: i128,
    /// So many of the options that lose most have been ruled out.
    banned: usize,
    /// The share of the whole tree that lies under the node, if all choices are taken as equal.
    share: f64,
}

pub enum Step {
    /// With these options, of which those beyond the cover's own leave an item unused.
    Solution(Vec<u32>),
    Paused,
    Exhausted,
}

pub struct Dive {
    pub prices: Prices,
    state: State,
    /// The loss and the score of each option.
    options: Vec<(i128, i64)>,
    by_loss: Vec<u32>,
    /// For each option that has been taken: the node that bans it instead.
    frames: Vec<(Mark, Totals, u32)>,
    totals: Totals,
    closed_share: f64,
    /// A number for each node, if a proof is wanted.
    pub trace: Option<Vec<u8>>,
    pub nodes: u64,
    pub work: usize,
}

impl Dive {
    pub fn new(cover: &Cover, scores: &[i64], prices: Prices, is_traced: bool) -> Self {
        let whole = prices.shortlist(cover, i128::MAX, i128::MAX);
        let options = prices.losses().zip(scores.iter().copied().chain(std::iter::repeat(0))).collect_vec();
        let lossy = (0..options.len() as u32).filter(|&option| options[option as usize].0 > 0);
        Self {
            by_loss: lossy.sorted_by_key(|&option| Reverse(options[option as usize].0)).collect(),
            work: 40 * whole.0.options.values().len(),
            state: State::new(Arc::new(Problem::new(&whole.0))),
            frames: Vec::new(),
            totals: Totals { share: 1.0, ..Totals::default() },
            closed_share: 0.0,
            trace: is_traced.then(Vec::new),
            nodes: 0,
            prices,
            options,
        }
    }

    /// The work that the whole tree would take at the pace so far. The best choices come first, so it is too high.
    pub fn forecast(&self) -> f64 {
        self.work as f64 / self.closed_share
    }

    /// Goes on to the next solution that scores at least `needed`, which must never fall.
    pub fn advance(&mut self, needed: i128, last_work: usize) -> Step {
        let (slack, items) = (self.prices.slack(needed), self.state.problem().item_count());
        while self.work < last_work {
            self.nodes += 1;
            self.work += NODE_WORK + 3 * self.state.take_work();
            let (option, choices) = match self.choose(slack) {
                Choice::Dead => (None, 1),
                Choice::Item { item, spare } => {
                    self.work += 2 * self.state.problem().columns[item].len();
                    (
                        self.state.live_options_of(item).min_by_key(|&at| self.options[at as usize].0),
                        spare + 1,
                    )
                }
                Choice::Solved if self.totals.score >= needed => {
                    return Step::Solution(self.state.path().to_vec());
                }
                Choice::Solved => {
                    self.work += self.options.len() / 64 + 4 * self.state.live_count();
                    let gainful = self.state.live_options().filter(|&at| self.options[at as usize].1 > 0);
                    (gainful.min_by_key(|&at| self.options[at as usize].0), 2)
                }
            };
            if let Some(trace) = &mut self.trace {
                let code =
                    option.map(|option| items + 1 + option as usize).or_else(|| self.state.first_lacking());
                push_number(trace, code.unwrap_or(items) as u128);
            }
            if let Some(option) = option {
                let (Totals { lost, score, banned, share }, own) =
                    (self.totals, self.options[option as usize]);
                let part = share / f64::from(choices);
                self.frames.push((self.state.mark(), Totals { share: share - part, ..self.totals }, option));
                self.totals =
                    Totals { lost: lost + own.0, score: score + i128::from(own.1), banned, share: part };
                self.state.take(option);
                continue;
            }
            self.closed_share += self.totals.share;
            let Some((mark, totals, option)) = self.frames.pop() else { return Step::Exhausted };
            self.state.undo(mark);
            self.state.ban(option);
            self.totals = totals;
        }
        Step::Paused
    }

    /// Bans the options that lose too much, and says what to do with the rest.
    fn choose(&mut self, slack: i128) -> Choice {
        let left = slack - self.totals.lost;
        if left < 0 || self.state.choose() == Choice::Dead {
            return Choice::Dead;
        }
        for &option in
            self.by_loss[self.totals.banned..].iter().take_while(|&&at| self.options[at as usize].0 > left)
        {
            if self.state.is_live(option) {
                self.state.ban(option);
            }
            (self.totals.banned, self.work) = (self.totals.banned + 1, self.work + 2);
        }
        self.state.choose()
    }
}
