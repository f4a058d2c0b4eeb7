//! What is known of the optimum, and how a search shares it.

use super::log::Log;
use crate::model::Limit;
use crate::model::proof::Weighting;

/// A cap that says nothing.
pub const NO_CAP: i128 = i128::MAX;
/// The cap of a node that has no solution.
pub const EMPTY: i128 = i128::MIN;

#[derive(Clone, Debug)]
pub struct Record {
    /// The best solution so far. Its score is one less than the goal.
    pub best: Option<Vec<i64>>,
    /// Only solutions that score this much are wanted.
    pub goal: Option<i128>,
    /// None of those scores more.
    pub cap: i128,
    /// The multipliers of the first relaxation.
    pub duals: Option<Weighting>,
}

impl Default for Record {
    fn default() -> Self {
        Self { best: None, goal: None, cap: NO_CAP, duals: None }
    }
}

impl Record {
    /// Keeps a solution if it reaches the goal.
    pub fn offer(&mut self, score: i128, values: impl FnOnce() -> Vec<i64>) -> bool {
        let is_better = !self.rules_out(score);
        if is_better {
            (self.best, self.goal) = (Some(values()), Some(score + 1));
        }
        is_better
    }

    pub fn score(&self) -> Option<i128> {
        self.best.as_ref().and(self.goal).map(|goal| goal - 1)
    }

    /// Whether nothing under this cap is wanted.
    pub fn rules_out(&self, cap: i128) -> bool {
        cap == EMPTY || self.goal.is_some_and(|goal| cap < goal)
    }

    pub fn is_settled(&self) -> bool {
        self.rules_out(self.cap)
    }

    /// No solution scores more. It is [`EMPTY`] if there is none.
    pub fn bound(&self) -> i128 {
        self.goal.map_or(self.cap, |goal| self.cap.max(goal - 1))
    }
}

/// Why a search has left its tree unfinished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Limit(Limit),
    /// Its host has asked for that, or its work is used up.
    Told,
    /// The root has been closed, which makes the rest of the tree needless.
    Settled,
    /// What is left has values beyond the limit on numbers.
    TooLarge,
}

/// Whoever runs a search. It takes the steps of the proof, and may look for solutions in its own way.
pub trait Host {
    /// Called now and then, with the work that the search has done since the last call.
    fn poll(&mut self, record: &mut Record, log: &mut Log, work: usize) -> Result<(), Stop>;
}

/// A host that only allows so much work.
pub struct Allowance(pub usize);

impl Host for Allowance {
    fn poll(&mut self, _: &mut Record, _: &mut Log, work: usize) -> Result<(), Stop> {
        self.0 = self.0.checked_sub(work).ok_or(Stop::Told)?;
        Ok(())
    }
}
