//! How to search, and when to give up.

use super::cover::bits::Simd;
use super::cover::search::output::WORK_BETWEEN_POLLS;
use super::engine::Engine;
use super::monitor::Monitor;
use crate::model::{Backend, Budget, Limit};
use std::time::{Duration, Instant};

/// The settings of one call, with its clock already running.
#[derive(Clone, Debug)]
pub struct Settings {
    pub threads: usize,
    pub engine: Engine,
    pub backend: Backend,
    pub simd: Simd,
    /// Let the kernel move to smaller matrices.
    pub shrink: bool,
    /// Let it move to the narrow kernel.
    pub narrow: bool,
    /// Search one of each set of symmetric subtrees.
    pub symmetry: bool,
    /// Let the automatic engine drop useless options and split a problem into independent parts.
    pub reduce: bool,
    /// Let it use the memo.
    pub memo: bool,
    /// Let it learn from conflicts, look for weights that refute, and run a beam search.
    pub learning: bool,
    pub reasons: bool,
    pub beam: bool,
    /// Let the branch and cut use these.
    pub cuts: bool,
    pub heuristics: bool,
    pub strong_branching: bool,
    /// Picks the one solution that is found.
    pub seed: u64,
    /// Let the memo use a temporary file.
    pub spill: bool,
    /// Tests set this, to have it use its speed-ups on problems too small to repay them.
    pub eager: bool,
    /// Every step has to be one that a proof can hold.
    pub proving: bool,
    /// How many more searches like this one the caller has to make, for the forecast.
    pub parts_ahead: f64,
    pub deadline: Option<Instant>,
    /// A count that can be resumed returns at its first chance after this, as if the time were up.
    pub pause: Option<Instant>,
    /// Applies to each search by itself, and is repeatable on one thread.
    pub node_limit: Option<u64>,
    /// Bytes for the tables that grow as the work goes on.
    pub memory: u64,
    /// A sweep may use this much whatever the cap, since it cannot spill in smaller runs. Tests lower it.
    pub least_sweep_memory: usize,
    pub monitor: Monitor,
    /// Tests lower this, to pause and split tiny searches.
    pub work_between_polls: usize,
    /// Has the sparse engine choose other items, as another release might.
    #[cfg(test)]
    pub other_rule: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            engine: Engine::Auto,
            backend: Backend::Auto,
            simd: Simd::Avx512,
            shrink: true,
            narrow: true,
            symmetry: true,
            reduce: true,
            memo: true,
            learning: true,
            reasons: true,
            beam: true,
            cuts: true,
            heuristics: true,
            strong_branching: true,
            seed: 0,
            spill: true,
            eager: false,
            proving: false,
            parts_ahead: 0.0,
            deadline: None,
            pause: None,
            node_limit: None,
            memory: 1 << 30,
            least_sweep_memory: 4 << 20,
            monitor: Monitor::private(),
            work_between_polls: WORK_BETWEEN_POLLS,
            #[cfg(test)]
            other_rule: false,
        }
    }
}

impl Budget for Settings {
    fn limit(&self) -> Option<Limit> {
        Settings::limit(self)
    }

    fn memory_bytes(&self) -> usize {
        Settings::memory_bytes(self)
    }
}

impl Settings {
    /// The limit on time, or the interrupt, that has been reached.
    pub fn limit(&self) -> Option<Limit> {
        if self.monitor.poll() {
            return Some(Limit::Interrupt);
        }
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline).then_some(Limit::Time)
    }

    pub fn limit_or_pause(&self) -> Option<Limit> {
        self.limit()
            .or_else(|| self.pause.is_some_and(|pause| Instant::now() >= pause).then_some(Limit::Time))
    }

    /// Whether a time limit or an interrupt can come. Only then does code that never looks for one need its own thread.
    pub fn may_be_stopped(&self) -> bool {
        self.deadline.is_some() || !self.monitor.is_private()
    }

    /// Lifts the time limit if the run will be resumed, since short runs would otherwise never get past their plan.
    pub fn for_planning(&self) -> Self {
        Self { deadline: self.deadline.filter(|_| self.pause.is_none()), ..self.clone() }
    }

    pub fn memory_bytes(&self) -> usize {
        usize::try_from(self.memory).unwrap_or(usize::MAX)
    }

    pub fn sweep_bytes(&self) -> usize {
        self.memory_bytes().max(self.least_sweep_memory)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
