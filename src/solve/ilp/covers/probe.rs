//! Asks the portfolio for a solution that reaches a goal. Within a shortlist, that is a plain cover.

use super::prices::{Prices, lift};
use crate::model::Cover;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::{Finder, Finding, Group};
use crate::solve::{Engine, Settings};
use std::sync::Arc;

pub struct Probe {
    pub prices: Prices,
    /// The sum of scores that it asks for, and the loss above which its shortlist counts an option.
    pub needed: i128,
    pub cheap: i128,
    /// What the first options of the shortlist stand for.
    options: Vec<u32>,
    finder: Finder,
    /// Its work so far, and what it took to make it.
    pub work: usize,
    pub set_up_work: usize,
}

impl Probe {
    pub fn new(cover: &Cover, prices: Prices, needed: i128, settings: &Settings) -> Self {
        // With threads, what a turn has found would depend on their number.
        let settings =
            Settings { threads: 1, engine: Engine::Auto, memory: settings.memory / 4, ..settings.clone() };
        let cheap = prices.cheap(needed);
        let (shortlist, options) = prices.shortlist(cover, prices.slack(needed).max(0), cheap);
        let set_up_work =
            40 * shortlist.options.values().len() + 20 * (cover.options.len() + cover.items.len());
        let finder = Finder::new(Arc::new(Problem::new(&shortlist)), &Group::default(), false, &settings);
        Self { prices, needed, cheap, options, finder, work: 0, set_up_work }
    }

    /// Searches for about so much work. The shortlist may have solutions that fall short, and only one is given.
    pub fn run(&mut self, work: usize) -> Option<Finding> {
        self.work += work;
        Some(match self.finder.next_within(self.work as u64).ok()?? {
            Finding::Solution(listed) => Finding::Solution(lift(&self.options, &listed)),
            exhausted => exhausted,
        })
    }
}
