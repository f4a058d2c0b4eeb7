//! The learner as a member. Once it has run for a while, it breaks the symmetry of the problem.

use super::method::{Event, Member, Question};
use crate::solve::cover::learn::{Learner, Progress};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::symmetry::leaders::leaders;
use crate::solve::engine::Engine;
use std::sync::Arc;

pub struct Learning {
    question: Arc<Question>,
    learner: Learner,
    /// The work that went into symmetry, once that has been looked for.
    symmetry_work: Option<u64>,
}

/// The work that may go into looking for symmetry. The learner does as much first.
pub fn symmetry_budget(problem: &Problem) -> u64 {
    (1 << 23) + 2000 * problem.entry_count() as u64
}

impl Learning {
    pub fn new(question: Arc<Question>, room: usize) -> Self {
        // Symmetries of its own would hide further solutions.
        let symmetry_work = (question.wants_more || !question.settings.symmetry).then_some(0);
        Self { learner: Learner::new(&question.problem, room, false), question, symmetry_work }
    }
}

impl Member for Learning {
    fn take_turn(&mut self, work: u64, _: &(dyn Fn() -> bool + Sync)) -> Option<Event> {
        let (Question { problem, settings, .. }, learner) = (&*self.question, &mut self.learner);
        if self.symmetry_work.is_none() && (learner.work() >= symmetry_budget(problem) || settings.eager) {
            let (options, work) = leaders(problem, symmetry_budget(problem), settings, |_| {});
            learner.assume(&options);
            self.symmetry_work = Some(work);
        }
        let (before, progress) = (learner.conflicts, learner.run(learner.work() + work));
        settings.monitor.add_nodes(learner.conflicts - before);
        let event = match progress {
            Progress::Paused => return None,
            Progress::Full => return Some(Event::Retired),
            Progress::Solved(options) => Event::Solution(options),
            Progress::Exhausted => Event::Exhausted,
        };
        settings.monitor.note_engine(Engine::Learn);
        Some(event)
    }

    fn work(&self) -> u64 {
        self.learner.work() + self.symmetry_work.unwrap_or(0)
    }
}
