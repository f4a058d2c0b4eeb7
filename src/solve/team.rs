//! Runs a search on any number of threads, with the result of a single one.
//!
//! The calling thread begins alone, so a tiny search starts no thread. After that, a busy thread that sees an
//! idle one pauses and gives away the end of its work.

use super::agenda::{Agenda, BACKLOG_LIMIT, Batch, Work};
use super::harvest::{Flow, Harvest};
use super::orbits::Start;
use super::problem::Problem;
use super::settings::Settings;
use super::walker::{Cursor, Share, Walker};
use crate::model::{Limit, Outcome};
use num_bigint::BigUint;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

/// Polls that the calling thread makes alone before it starts others.
const POLLS_ALONE: u32 = 2;
/// Polls after which a listing hands over its solutions, however few.
const POLLS_BEFORE_FLUSH: u32 = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Count,
    List,
}

struct Shared {
    problem: Arc<Problem>,
    starts: Arc<Vec<Start>>,
    settings: Settings,
    goal: Goal,
    agenda: Mutex<Agenda>,
    changed: Condvar,
    /// Some thread is idle or the search is over, so the agenda is worth a look.
    attention: AtomicBool,
    nodes: AtomicU64,
    panicked: AtomicBool,
}

pub struct Team {
    shared: Arc<Shared>,
    /// The calling thread's own worker, until threads take over.
    own: Option<Worker>,
    threads: Vec<JoinHandle<()>>,
}

impl Team {
    pub fn new(problem: Arc<Problem>, starts: Arc<Vec<Start>>, settings: &Settings, goal: Goal) -> Self {
        let shared = Arc::new(Shared {
            agenda: Mutex::new(Agenda::new(starts.len(), settings.threads)),
            problem,
            starts,
            settings: settings.clone(),
            goal,
            changed: Condvar::new(),
            attention: AtomicBool::new(false),
            nodes: AtomicU64::new(0),
            panicked: AtomicBool::new(false),
        });
        Self { own: Some(Worker::new(&shared)), shared, threads: Vec::new() }
    }

    /// The number of solutions, each weighted as its start says.
    pub fn count(mut self) -> Outcome<BigUint> {
        let end = self.next_batch();
        self.join();
        let so_far = std::mem::take(&mut self.shared.lock().count);
        match end {
            Ok(_) => Outcome::Complete(so_far),
            Err(limit) => Outcome::Stopped { so_far, limit },
        }
    }

    /// Works or waits until the next solutions are there, or the search is over.
    pub fn next_batch(&mut self) -> Result<Option<Batch>, Limit> {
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
            let Some(worker) = &mut self.own else {
                agenda = shared.wait(agenda);
                continue;
            };
            let (id, work) = agenda.claim().expect("alone, the first part is always ready");
            drop(agenda);
            let wants_company = shared.settings.threads > 1 && self.threads.capacity() == 0;
            worker.work(&shared, id, work, Role::Reader { wants_company });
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

    fn join(&mut self) {
        let mut agenda = self.shared.lock();
        agenda.stopped.get_or_insert(Limit::Interrupt);
        self.shared.announce(&agenda);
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

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Agenda> {
        self.agenda.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, agenda: MutexGuard<'a, Agenda>) -> MutexGuard<'a, Agenda> {
        self.changed.wait(agenda).unwrap_or_else(PoisonError::into_inner)
    }

    fn update_attention(&self, agenda: &Agenda) {
        self.attention.store(agenda.idle > 0 || agenda.stopped.is_some(), Relaxed);
    }

    fn announce(&self, agenda: &Agenda) {
        self.update_attention(agenda);
        self.changed.notify_all();
    }

    fn limit(&self) -> Option<Limit> {
        let spent = self.settings.node_limit.is_some_and(|limit| self.nodes.load(Relaxed) >= limit);
        self.settings.limit().or(spent.then_some(Limit::Nodes))
    }

    fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.settings.monitor.add_nodes(nodes);
    }

    fn is_calling(&self, id: u64) -> bool {
        self.attention.load(Relaxed) && {
            let agenda = self.lock();
            agenda.stopped.is_some() || agenda.wants_split_of(id)
        }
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
        if let Some((id, work)) = agenda.claim() {
            drop(agenda);
            worker.work(shared, id, work, Role::Helper);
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// The calling thread, which returns as soon as it has solutions to read.
    Reader {
        wants_company: bool,
    },
    Helper,
}

struct Worker {
    walker: Walker,
    /// The start and cursor at which the walker was left, to save seeking them again.
    resting_at: Option<(usize, Cursor)>,
    /// Solutions per batch. It begins at one and doubles, so the first solution never waits for a second.
    batch_size: usize,
    polls: u32,
}

impl Worker {
    fn new(shared: &Shared) -> Self {
        let walker = Walker::new(Arc::clone(&shared.problem), &shared.settings);
        Self { walker, resting_at: None, batch_size: 1, polls: 0 }
    }

    /// Works on a part until it is finished, or has to be given back.
    fn work(&mut self, shared: &Shared, id: u64, Work { mut starts, cursor }: Work, role: Role) {
        if self.resting_at.take().is_none_or(|(start, rest)| start != starts.start || rest != cursor) {
            self.walker.seek(&shared.starts[starts.start].chosen, &cursor);
        }
        loop {
            let start = starts.start;
            let (flow, solutions, batch) = self.run(shared, id, start, role);
            let has_news = !batch.solutions.is_empty();

            let mut agenda = shared.lock();
            agenda.count += u128::from(solutions) * u128::from(shared.starts[start].weight);
            let has_room = agenda.deliver(id, batch);
            agenda.stopped = agenda.stopped.or(shared.limit());
            starts.start += usize::from(flow == Flow::Finished);
            let must_return = match role {
                Role::Reader { wants_company } => has_news || (wants_company && self.polls >= POLLS_ALONE),
                Role::Helper => !has_room,
            };
            if starts.is_empty() || must_return || agenda.stopped.is_some() {
                let cursor = if flow == Flow::Paused { self.walker.cursor() } else { Cursor::new() };
                self.resting_at = (flow == Flow::Paused).then(|| (start, cursor.clone()));
                agenda.release(id, (!starts.is_empty()).then_some(Work { starts, cursor }));
                return shared.announce(&agenda);
            }
            let mut has_split = false;
            while agenda.wants_split_of(id) {
                let Some(work) = self.split(&mut starts, flow, shared.goal) else { break };
                agenda.insert_after(id, work);
                has_split = true;
            }
            if has_news || has_split {
                shared.announce(&agenda);
            }
            drop(agenda);
            if flow == Flow::Finished {
                self.walker.seek(&shared.starts[starts.start].chosen, &Cursor::new());
            }
        }
    }

    /// Runs the walker until it finishes or is needed elsewhere.
    fn run(&mut self, shared: &Shared, id: u64, start: usize, role: Role) -> (Flow, u64, Batch) {
        let (mut reported, mut polls_with_solutions) = (0, 0);
        let mut poll = |nodes: u64, solutions: u64| {
            shared.add_nodes(nodes - std::mem::replace(&mut reported, nodes));
            self.polls = self.polls.saturating_add(1);
            polls_with_solutions += u32::from(shared.goal == Goal::List && solutions > 0);
            polls_with_solutions >= POLLS_BEFORE_FLUSH
                || (role == Role::Reader { wants_company: true } && self.polls >= POLLS_ALONE)
                || shared.limit().is_some()
                || shared.is_calling(id)
        };
        let room = (shared.goal == Goal::List).then_some(self.batch_size);
        let mut harvest = Harvest::new(room, shared.settings.work_between_polls, &mut poll);
        let flow = self.walker.run(&mut harvest);
        let Harvest { nodes, solutions, found, .. } = harvest;
        shared.add_nodes(nodes - reported);
        // Many short runs add up to a long search too.
        self.polls = self.polls.saturating_add(u32::from(flow == Flow::Finished));
        if found.len() == self.batch_size && found.len() + found.values().len() < BACKLOG_LIMIT / 4 {
            self.batch_size *= 2;
        }
        (flow, solutions, Batch { start, solutions: found })
    }

    fn split(&mut self, starts: &mut std::ops::Range<usize>, flow: Flow, goal: Goal) -> Option<Work> {
        if starts.len() > 1 {
            let kept_end =
                if goal == Goal::Count { starts.start.midpoint(starts.end) } else { starts.start + 1 };
            let given = kept_end..std::mem::replace(&mut starts.end, kept_end);
            return Some(Work { starts: given, cursor: Cursor::new() });
        }
        let share = if goal == Goal::Count { Share::Half } else { Share::AllButCurrent };
        let cursor = (flow == Flow::Paused).then(|| self.walker.split(share))??;
        Some(Work { starts: starts.clone(), cursor })
    }
}
