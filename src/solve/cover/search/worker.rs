//! One thread's share of a search: it walks a part of the tree, and splits it when another thread is idle.

use super::agenda::{BACKLOG_LIMIT, Batch, Work};
use super::cursor::Cursor;
use super::forecast::Forecast;
use super::output::{Flow, SearchOutput};
use super::shared::{Goal, Shared};
use super::trace::Trace;
use super::walker::{Share, Walker};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

/// Polls that the calling thread makes alone before it starts others.
pub const POLLS_ALONE: u32 = 2;
/// Polls after which a listing hands over its solutions, however few.
const POLLS_BEFORE_FLUSH: u32 = 256;

/// Is offered the next bytes of a start's trace, and says whether it has taken them. That saves a pause, after which the
/// kernel would have to be loaded for each of the remaining children above it.
pub type Drain<'a> = &'a mut dyn FnMut(usize, &[u8]) -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The calling thread, which returns as soon as it has solutions to read.
    Reader {
        wants_company: bool,
    },
    Helper,
}

pub struct Worker {
    walker: Walker,
    /// The start and cursor at which the walker was left, to save seeking them again.
    resting_at: Option<(usize, Cursor)>,
    /// Solutions, or bytes of a trace, per batch. It begins at one and doubles, so the first solution never waits for a second.
    batch_size: usize,
    pub polls: u32,
    forecast: Forecast,
}

impl Worker {
    pub fn new(shared: &Shared) -> Self {
        let walker = Walker::new(Arc::clone(&shared.problem), &shared.settings);
        Self { walker, resting_at: None, batch_size: 1, polls: 0, forecast: Forecast::default() }
    }

    /// Works on a part until it is finished, or has to be given back.
    pub fn work(
        &mut self,
        shared: &Shared,
        id: u64,
        Work { mut starts, cursor }: Work,
        role: Role,
        drain: Drain,
    ) {
        if self.resting_at.take().is_none_or(|(start, rest)| start != starts.start || rest != cursor) {
            self.walker.seek(&shared.starts[starts.start], &cursor);
        }
        loop {
            let start = starts.start;
            let (flow, solutions, batch) = self.run(shared, id, start, role, drain);
            let has_news = batch.size() > 0;

            let mut agenda = shared.lock();
            agenda.count += u128::from(solutions) * u128::from(shared.starts[start].weight);
            let has_room = agenda.deliver(id, batch);
            agenda.stopped = agenda.stopped.or(shared.limit());
            starts.start += usize::from(flow == Flow::Finished);
            if !starts.is_empty() && self.forecast.is_due(shared) {
                agenda.note_rest(id, self.rest(&starts, flow));
                let parts = agenda.unfinished();
                drop(agenda);
                self.forecast.update(shared, &parts);
                agenda = shared.lock();
            }
            let must_return = match role {
                Role::Reader { wants_company } => has_news || (wants_company && self.polls >= POLLS_ALONE),
                Role::Helper => !has_room,
            };
            if starts.is_empty() || must_return || shared.is_paused() || agenda.stopped.is_some() {
                let rest = self.rest(&starts, flow);
                self.resting_at = (flow == Flow::Paused).then(|| (start, rest.cursor.clone()));
                agenda.release(id, (!starts.is_empty()).then_some(rest));
                return shared.announce(&agenda);
            }
            let mut has_split = false;
            while agenda.wants_split_of(id) {
                let Some(work) = self.split(&mut starts, flow, &shared.goal) else { break };
                agenda.insert_after(id, work);
                has_split = true;
            }
            if has_split {
                agenda.note_rest(id, self.rest(&starts, flow));
            }
            if has_news || has_split {
                shared.announce(&agenda);
            }
            drop(agenda);
            if flow == Flow::Finished {
                self.walker.seek(&shared.starts[starts.start], &Cursor::new());
            }
        }
    }

    /// What is left of the part, after a run that ended with `flow`.
    fn rest(&self, starts: &std::ops::Range<usize>, flow: Flow) -> Work {
        Work {
            starts: starts.clone(),
            cursor: if flow == Flow::Paused { self.walker.cursor() } else { Cursor::new() },
        }
    }

    /// Runs the walker until it finishes or is needed elsewhere.
    fn run(
        &mut self,
        shared: &Shared,
        id: u64,
        start: usize,
        role: Role,
        drain: Drain,
    ) -> (Flow, u64, Batch) {
        let (mut reported, mut reported_work, mut polls_with_solutions) = (0, 0, 0);
        let mut poll = |nodes: u64, solutions: u64| {
            shared.add_nodes(nodes - std::mem::replace(&mut reported, nodes));
            self.polls = self.polls.saturating_add(1);
            let work = shared.settings.work_between_polls as u64;
            reported_work += work;
            shared.work.fetch_add(work, Relaxed);
            polls_with_solutions += u32::from(shared.goal == Goal::List && solutions > 0);
            polls_with_solutions >= POLLS_BEFORE_FLUSH
                || (role == Role::Reader { wants_company: true } && self.polls >= POLLS_ALONE)
                || shared.is_paused()
                || shared.limit().is_some()
                || shared.is_calling(id)
                || self.forecast.is_due(shared)
        };
        let batch_size = self.batch_size;
        let mut trace_poll = |bytes: &mut Vec<u8>| {
            if drain(start, bytes) {
                bytes.clear();
            }
            bytes.len() >= batch_size
        };
        let room = (shared.goal == Goal::List).then_some(batch_size);
        let mut output = SearchOutput::new(room, shared.settings.work_between_polls, &mut poll);
        if let Goal::Trace(numbers) = &shared.goal {
            output.record(Trace::new(numbers), &mut trace_poll);
        }
        let flow = self.walker.run(&mut output);
        let SearchOutput { nodes, solutions, found, trace, work, .. } = output;
        shared.work.fetch_add(work.saturating_sub(reported_work), Relaxed);
        shared.add_nodes(nodes - reported);
        shared.settings.monitor.note_engine(self.walker.engine_used());
        // Many short runs add up to a long search too.
        self.polls = self.polls.saturating_add(u32::from(flow == Flow::Finished));
        let batch =
            Batch { start, solutions: found, trace: trace.map(|trace| trace.bytes).unwrap_or_default() };
        let length = batch.solutions.len().max(batch.trace.len());
        if length >= self.batch_size && batch.size() < BACKLOG_LIMIT / 4 {
            self.batch_size = 2 * length;
        }
        (flow, solutions, batch)
    }

    fn split(&mut self, starts: &mut std::ops::Range<usize>, flow: Flow, goal: &Goal) -> Option<Work> {
        if starts.len() > 1 {
            let kept_end =
                if *goal == Goal::Count { starts.start.midpoint(starts.end) } else { starts.start + 1 };
            let given = kept_end..std::mem::replace(&mut starts.end, kept_end);
            return Some(Work { starts: given, cursor: Cursor::new() });
        }
        let share = if *goal == Goal::Count { Share::Half } else { Share::AllButCurrent };
        let cursor = (flow == Flow::Paused).then(|| self.walker.split(share))??;
        Some(Work { starts: starts.clone(), cursor })
    }
}
