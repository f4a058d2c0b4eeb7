//! Starts each method, and makes members of those that work in steps of their own.

use super::backtracking::Backtracker;
use super::learning::Learning;
use super::method::{Event, Member, Method, Question};
use super::sweep::Sweeper;
use crate::solve::cover::learn::Learner;
use crate::solve::cover::memo;
use crate::solve::cover::pack::Packer;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::refute::{self, Congruences, Relaxation};
use crate::solve::settings::Settings;
use std::sync::Arc;

impl Method {
    pub fn is_allowed(self, settings: &Settings) -> bool {
        match self {
            Self::Backtracking => true,
            Self::Learning => settings.learning,
            Self::Relaxation | Self::Congruences => settings.reasons,
            Self::Beam => settings.beam,
            Self::Sweep => settings.memo,
        }
    }

    /// The work of starting.
    pub fn set_up(self, problem: &Problem) -> u64 {
        let entries = problem.entry_count() as u64;
        match self {
            Self::Backtracking => 0,
            Self::Learning => 30 * entries + 100 * problem.option_count() as u64,
            Self::Relaxation | Self::Congruences | Self::Beam => 4 * entries,
            Self::Sweep => memo::set_up_cost(problem),
        }
    }

    /// Its part of the memory. The parts are fixed, so that no member's course depends on another's.
    pub fn memory(self, settings: &Settings) -> usize {
        let sixteenths = match self {
            _ if !settings.engine.is_automatic() => 16,
            Self::Learning | Self::Beam => 5,
            Self::Relaxation | Self::Sweep => 2,
            Self::Backtracking | Self::Congruences => 1,
        };
        settings.memory_bytes() / 16 * sixteenths
    }

    /// None if the memory is too small for it, or it has nothing to do.
    pub fn start(self, question: &Arc<Question>) -> Option<Box<dyn Member>> {
        let Question { problem, settings, .. } = &**question;
        let room = |fixed: usize| self.memory(settings).checked_sub(fixed);
        Some(match self {
            Self::Backtracking => Box::new(Backtracker::new(Arc::clone(question))),
            Self::Learning => {
                Box::new(Learning::new(Arc::clone(question), room(Learner::fixed_bytes(problem))?))
            }
            Self::Relaxation => {
                room(Relaxation::fixed_bytes(problem)).map(|_| Box::new(Relaxation::new(problem)))?
            }
            Self::Congruences => {
                Box::new(Congruences::new(problem, room(Congruences::fixed_bytes(problem))?))
            }
            // It needs its tables only for the few patches that are nearly the whole.
            Self::Beam => Box::new(Packer::new(problem, room(Packer::fixed_bytes(problem) / 2)?)?),
            Self::Sweep => Box::new(Sweeper::new(Arc::clone(question))),
        })
    }
}

impl Member for Packer {
    fn take_turn(&mut self, work: u64, _: &(dyn Fn() -> bool + Sync)) -> Option<Event> {
        self.run(self.work + work).map(Event::Solution)
    }

    fn work(&self) -> u64 {
        self.work
    }
}

impl Member for Relaxation {
    fn take_turn(&mut self, work: u64, _: &(dyn Fn() -> bool + Sync)) -> Option<Event> {
        event_of(self.run(self.work + work))
    }

    fn work(&self) -> u64 {
        self.work
    }
}

impl Member for Congruences {
    fn take_turn(&mut self, work: u64, _: &(dyn Fn() -> bool + Sync)) -> Option<Event> {
        event_of(self.run(self.work + work))
    }

    fn work(&self) -> u64 {
        self.work
    }
}

fn event_of(progress: refute::Progress) -> Option<Event> {
    match progress {
        refute::Progress::Paused => None,
        refute::Progress::Refuted(weights) => Some(Event::Refuted(weights)),
        refute::Progress::Failed => Some(Event::Retired),
    }
}
