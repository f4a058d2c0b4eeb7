//! Finds one solution of a cover or a few, or that there is none, by a portfolio of methods that take turns.
//!
//! `docs/internals/finding.md` says what wins where.

mod backtracking;
mod learning;
mod members;
mod method;
mod rival;
mod schedule;
mod shares;
mod sweep;

pub use learning::symmetry_budget;
pub use method::Method;
pub use rival::Rival;

use super::problem::Problem;
use super::symmetry::group::Group;
use crate::model::Limit;
use crate::solve::settings::Settings;
use method::{Event, Question};
use rustc_hash::FxHashSet;
use schedule::Schedule;
use std::sync::Arc;

/// In the order that breaks ties.
const METHODS: [Method; 6] = [
    Method::Backtracking,
    Method::Relaxation,
    Method::Congruences,
    Method::Learning,
    Method::Beam,
    Method::Sweep,
];

/// How it was shown that there is no solution, or no other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refutation {
    pub method: Method,
    /// Of the items, if the method gives any.
    pub weights: Option<Vec<i64>>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Finding {
    /// A sorted set of options.
    Solution(Vec<u32>),
    Exhausted(Refutation),
}

impl Refutation {
    pub fn by(method: Method) -> Self {
        Self { method, weights: None }
    }
}

impl Finding {
    pub fn solution(self) -> Option<Vec<u32>> {
        if let Self::Solution(options) = self { Some(options) } else { None }
    }
}

pub struct Finder {
    question: Arc<Question>,
    schedule: Schedule,
    /// The least member of each class that has been given.
    given: FxHashSet<Vec<u32>>,
}

impl Finder {
    /// The portfolio of the automatic engine, or else the learner alone. The problem must have no repeats.
    ///
    /// Unless it `wants_more`, only its first finding holds.
    pub fn new(problem: Arc<Problem>, group: &Group, wants_more: bool, settings: &Settings) -> Self {
        let is_used = |method: &Method| match settings.engine.is_automatic() {
            true => method.is_allowed(settings),
            false => *method == Method::Learning,
        };
        let question = Question { problem, group: group.clone(), wants_more, settings: settings.clone() };
        Self::of(question, METHODS.into_iter().filter(is_used))
    }

    /// One method alone, to test it or to hear its reason.
    pub fn by(method: Method, problem: Arc<Problem>, wants_more: bool, settings: &Settings) -> Self {
        let question = Question { problem, group: Group::default(), wants_more, settings: settings.clone() };
        Self::of(question, [method].into_iter())
    }

    fn of(question: Question, methods: impl Iterator<Item = Method>) -> Self {
        let question = Arc::new(question);
        Self {
            schedule: Schedule::new(Arc::clone(&question), methods),
            question,
            given: FxHashSet::default(),
        }
    }

    /// A solution of a class that has not been given, or that there is none.
    pub fn next(&mut self) -> Result<Finding, Limit> {
        // Only the lack of memory retires a complete method.
        self.next_within(u64::MAX)?.ok_or(Limit::Memory)
    }

    /// As [`Self::next`], unless every member retires or the work in all reaches `until` first.
    pub fn next_within(&mut self, until: u64) -> Result<Option<Finding>, Limit> {
        while let Some((method, event)) = self.schedule.next(until)? {
            let weights = match event {
                Event::Retired => continue,
                Event::Exhausted => None,
                Event::Refuted(weights) => Some(weights),
                Event::Solution(mut options) => {
                    options.sort_unstable();
                    self.schedule
                        .retain(|method| !matches!(method, Method::Relaxation | Method::Congruences));
                    if self.given.insert(self.question.group.least_image(&options)) {
                        return Ok(Some(Finding::Solution(options)));
                    }
                    continue;
                }
            };
            return Ok(Some(Finding::Exhausted(Refutation { method, weights })));
        }
        Ok(None)
    }
}
