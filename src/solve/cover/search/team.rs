//! Runs a search on any number of threads, with the result of a single one.
//!
//! The calling thread begins alone, so a tiny search starts no thread. After that, a busy thread that sees an
//! idle one pauses and gives away the end of its work.

use super::agenda::{Agenda, Batch, Leftover, Work};
use super::shared::{Goal, Shared};
use super::worker::{Drain, POLLS_ALONE, Role, Worker};
use crate::model::Limit;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::settings::Settings;
use num_bigint::BigUint;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex};
use std::thread::JoinHandle;

pub struct Team {
    shared: Arc<Shared>,
    /// The calling thread's own worker, until threads take over.
    own: Option<Worker>,
    threads: Vec<JoinHandle<()>>,
}

/// What a team has done, and exactly what it has not.
pub struct Yield {
    /// The solutions, each weighted as its start says.
    pub count: BigUint,
    pub left: Vec<Work>,
    pub work: u64,
}

impl Team {
    pub fn new(problem: Arc<Problem>, starts: Arc<Vec<Start>>, settings: &Settings, goal: Goal) -> Self {
        let whole = Work::whole(starts.len());
        Self::resume(problem, starts, whole, settings, goal)
    }

    /// A team for what is `left` of a search, in the order of the tree.
    pub fn resume(
        problem: Arc<Problem>,
        starts: Arc<Vec<Start>>,
        left: Vec<impl Into<Leftover>>,
        settings: &Settings,
        goal: Goal,
    ) -> Self {
        let shared = Arc::new(Shared {
            agenda: Mutex::new(Agenda::new(left.into_iter().map(Into::into).collect(), settings.threads)),
            problem,
            starts,
            settings: settings.clone(),
            goal,
            changed: Condvar::new(),
            attention: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            work: AtomicU64::new(0),
            pause_at_work: AtomicU64::new(u64::MAX),
            panicked: AtomicBool::new(false),
        });
        Self { own: Some(Worker::new(&shared)), shared, threads: Vec::new() }
    }

    pub fn problem(&self) -> &Arc<Problem> {
        &self.shared.problem
    }

    pub fn is_finished(&self) -> bool {
        self.shared.lock().is_finished()
    }

    pub fn work(&self) -> u64 {
        self.shared.work.load(Relaxed)
    }

    /// The solutions so far, each weighted as its start says, up to `u64::MAX`.
    pub fn count(&self) -> u64 {
        (&self.shared.lock().count).try_into().unwrap_or(u64::MAX)
    }

    /// Ends the search wherever it is.
    pub fn disband(&mut self) -> Yield {
        self.join_intact();
        let mut agenda = self.shared.lock();
        let count = std::mem::take(&mut agenda.count);
        Yield { count, left: agenda.unfinished(), work: self.shared.work.load(Relaxed) }
    }

    /// Ends a listing wherever it is, and returns all that has not been read.
    pub fn leftovers(&mut self) -> Vec<Leftover> {
        self.join_intact();
        self.shared.lock().take_leftovers()
    }

    /// Has the threads pause once so much work is done in all.
    pub fn pause_at_work(&self, work: u64) {
        let agenda = self.shared.lock();
        self.shared.pause_at_work.store(work, Relaxed);
        self.shared.announce(&agenda);
    }

    /// Works or waits until the next solutions are there, or the search is over or paused.
    pub fn next_batch(&mut self) -> Result<Option<Batch>, Limit> {
        self.next_batch_beyond(&mut |_, _| false)
    }

    /// As [`Self::next_batch`]. While the calling thread works alone, `drain` is offered its trace as that grows.
    pub fn next_batch_beyond(&mut self, drain: Drain) -> Result<Option<Batch>, Limit> {
        let shared = Arc::clone(&self.shared);
        let mut agenda = shared.lock();
        loop {
            assert!(!shared.panicked.load(Relaxed), "a search thread panicked");
            if let Some(batch) = agenda.next_batch() {
                shared.announce(&agenda);
                return Ok(Some(batch));
            }
            if agenda.is_finished() {
                return Ok(None);
            }
            if let Some(limit) = agenda.stopped {
                return Err(limit);
            }
            if shared.is_paused() {
                return Ok(None);
            }
            let Some(worker) = &mut self.own else {
                agenda = shared.wait(agenda);
                continue;
            };
            let (id, work) = agenda.claim().expect("alone, the first part is always ready");
            drop(agenda);
            let wants_company = shared.settings.threads > 1 && self.threads.capacity() == 0;
            worker.work(&shared, id, work, Role::Reader { wants_company }, drain);
            if wants_company && worker.polls >= POLLS_ALONE {
                self.start_threads();
            }
            agenda = shared.lock();
        }
    }

    /// Starts as many threads as the system allows. If it allows none, the calling thread goes on alone.
    fn start_threads(&mut self) {
        self.threads.reserve(self.shared.settings.threads);
        for _ in 0..self.shared.settings.threads {
            let shared = Arc::clone(&self.shared);
            let Ok(thread) = std::thread::Builder::new().spawn(move || serve(&shared)) else { break };
            self.threads.push(thread);
            self.own = None;
        }
    }

    /// What a thread that died leaves behind is not exact, and must never be saved.
    fn join_intact(&mut self) {
        self.join();
        assert!(!self.shared.panicked.load(Relaxed), "a search thread panicked");
    }

    fn join(&mut self) {
        let mut agenda = self.shared.lock();
        agenda.stopped.get_or_insert(Limit::Interrupt);
        self.shared.announce(&agenda);
        if agenda.is_finished() {
            self.shared.settings.monitor.forecast(None);
        }
        drop(agenda);
        // A panic has been reported already, or no longer matters.
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        self.join();
    }
}

/// Wakes the reader if a thread dies, so that a bug cannot become a hang or a short count.
struct PanicAlarm<'a>(&'a Shared);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let agenda = self.0.lock();
            self.0.panicked.store(true, Relaxed);
            self.0.announce(&agenda);
        }
    }
}

fn serve(shared: &Shared) {
    let _alarm = PanicAlarm(shared);
    let mut worker = Worker::new(shared);
    let mut agenda = shared.lock();
    while agenda.stopped.is_none() && !agenda.is_finished() {
        if !shared.is_paused()
            && let Some((id, work)) = agenda.claim()
        {
            drop(agenda);
            worker.work(shared, id, work, Role::Helper, &mut |_, _| false);
            agenda = shared.lock();
        } else {
            agenda.idle += 1;
            shared.update_attention(&agenda);
            agenda = shared.wait(agenda);
            agenda.idle -= 1;
            shared.update_attention(&agenda);
        }
    }
}
