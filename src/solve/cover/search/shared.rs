//! What the threads of one search have in common.

use super::agenda::Agenda;
use crate::model::Limit;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::settings::Settings;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

#[derive(PartialEq, Eq)]
pub enum Goal {
    Count,
    List,
    /// A count with its trace, in which the items have these numbers.
    Trace(Arc<Vec<u32>>),
}

pub struct Shared {
    pub problem: Arc<Problem>,
    pub starts: Arc<Vec<Start>>,
    pub settings: Settings,
    pub goal: Goal,
    pub agenda: Mutex<Agenda>,
    pub changed: Condvar,
    /// Some thread is idle or the search is over, so the agenda is worth a look.
    pub attention: AtomicBool,
    pub nodes: AtomicU64,
    pub work: AtomicU64,
    /// The threads pause, and the calling one returns, once this much work is done.
    pub pause_at_work: AtomicU64,
    pub panicked: AtomicBool,
}

impl Shared {
    pub fn lock(&self) -> MutexGuard<'_, Agenda> {
        self.agenda.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn wait<'a>(&self, agenda: MutexGuard<'a, Agenda>) -> MutexGuard<'a, Agenda> {
        self.changed.wait(agenda).unwrap_or_else(PoisonError::into_inner)
    }

    pub fn update_attention(&self, agenda: &Agenda) {
        self.attention.store(agenda.idle > 0 || agenda.stopped.is_some(), Relaxed);
    }

    pub fn announce(&self, agenda: &Agenda) {
        self.update_attention(agenda);
        self.changed.notify_all();
    }

    pub fn limit(&self) -> Option<Limit> {
        let spent = self.settings.node_limit.is_some_and(|limit| self.nodes.load(Relaxed) >= limit);
        self.settings.limit_or_pause().or(spent.then_some(Limit::Nodes))
    }

    pub fn is_paused(&self) -> bool {
        self.work.load(Relaxed) >= self.pause_at_work.load(Relaxed)
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.settings.monitor.add_nodes(nodes);
    }

    pub fn is_calling(&self, id: u64) -> bool {
        self.attention.load(Relaxed) && {
            let agenda = self.lock();
            agenda.stopped.is_some() || agenda.wants_split_of(id)
        }
    }
}
