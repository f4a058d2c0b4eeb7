//! The memo as a member. A sweep cannot pause, so it is tried with ever more work.

use super::method::{Event, Member, Method, Question};
use crate::solve::cover::memo::{self, Halt, Memo, Pace};
use crate::solve::cover::state::State;
use crate::solve::engine::Engine;
use crate::solve::settings::Settings;
use num_bigint::BigUint;
use std::sync::Arc;

/// Each try may take so many times the work of the last.
const GROWTH: u64 = 4;

pub struct Sweeper {
    question: Arc<Question>,
    budget: u64,
    work: u64,
    forecast: Option<u64>,
    /// It gives just one solution.
    is_done: bool,
}

impl Sweeper {
    pub fn new(question: Arc<Question>) -> Self {
        let is_done = State::new(Arc::clone(&question.problem)).first_lacking().is_some();
        Self {
            budget: memo::set_up_cost(&question.problem).max(1 << 10),
            question,
            work: 0,
            forecast: None,
            is_done,
        }
    }

    /// Sweeps until `go_on` declines. It only counts at first, since to keep every layer takes far more memory.
    fn sweep(&self, go_on: &mut dyn FnMut(Pace) -> bool) -> Result<Event, Halt> {
        let Question { problem, settings, .. } = &*self.question;
        let (memory, monitor) = (Method::Sweep.memory(settings) as u64, settings.monitor.for_trial());
        // The other threads are busy with the other members.
        let own = Settings { threads: 1, memory, monitor, spill: false, pause: None, ..settings.clone() };
        let Some(mut memo) = Memo::if_narrow(problem, &own).map_err(Halt::Limit)? else {
            return Ok(Event::Retired);
        };
        let event = if memo.count(go_on)? == BigUint::ZERO {
            Event::Exhausted
        } else {
            let layers = match memo.layers(&mut |_| true) {
                Err(Halt::Abandoned) => return Ok(Event::Retired),
                layers => layers?,
            };
            Event::Solution(memo.solutions(&layers, vec![BigUint::ZERO])?.remove(0))
        };
        drop(memo);
        settings.monitor.add_nodes(own.monitor.nodes());
        settings.monitor.note_engine(Engine::Memo);
        Ok(event)
    }
}

impl Member for Sweeper {
    fn take_turn(&mut self, _: u64, is_late: &(dyn Fn() -> bool + Sync)) -> Option<Event> {
        if self.is_done {
            return Some(Event::Retired);
        }
        let (budget, mut last) = (self.budget, None);
        let ended = self.sweep(&mut |pace| {
            let is_hopeless = pace.work > budget / 8 && pace.work_ahead / 4 > budget;
            last = Some(pace).filter(|_| pace.work > budget || is_hopeless);
            last.is_none() && !is_late()
        });
        if let Some(pace) = last {
            self.work += pace.work + memo::set_up_cost(&self.question.problem);
            let is_merging = pace.merged >= pace.added / 16 && pace.work_ahead > 0;
            self.forecast = is_merging.then_some(pace.work.saturating_add(pace.work_ahead));
            self.budget = budget.saturating_mul(GROWTH);
        }
        self.is_done = ended.is_ok();
        ended.ok()
    }

    fn work(&self) -> u64 {
        self.work
    }

    fn forecast(&self) -> Option<u64> {
        self.forecast
    }

    fn lump(&self) -> u64 {
        self.budget
    }
}
