//! Gives the members their turns, on any number of threads, with the events in the same order.
//!
//! Each member has a clock: its work, divided by its share. An event has the time at which its turn was due, and is
//! told once no member is behind that time. Threads only work ahead on turns that would come anyway.

use super::method::{Event, Member, Method, Question};
use super::shares::{Shares, WHOLE};
use crate::model::Limit;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// A turn is an eighth of the member's work so far, within these bounds.
const SHORTEST_TURN: u64 = 1 << 16;
const LONGEST_TURN: u64 = 1 << 22;
/// The calling thread does this much alone, so that a small problem starts no other.
const WORK_ALONE: u64 = 1 << 21;
/// No turn begins that is due more than this many times as late as the first. It could not be cut short.
const FURTHEST_AHEAD: u64 = 2;

struct Entrant {
    method: Method,
    /// None until its first turn, and during every turn.
    member: Option<Box<dyn Member>>,
    is_busy: bool,
    clock: u64,
    /// When its next turn is, or that of its event was.
    due: u64,
    event: Option<Event>,
}

pub struct Schedule {
    question: Arc<Question>,
    shares: Shares,
    entrants: Vec<Entrant>,
    /// Of all the members.
    pub work: u64,
}

/// One call of [`Schedule::next`].
struct Run<'a> {
    schedule: Mutex<&'a mut Schedule>,
    question: Arc<Question>,
    changed: Condvar,
    is_over: AtomicBool,
}

impl Schedule {
    pub fn new(question: Arc<Question>, methods: impl Iterator<Item = Method>) -> Self {
        let shares = Shares::of(&question.problem);
        let entrant = |method: Method| {
            let clock = method.set_up(&question.problem) * WHOLE / shares.get(method, 0, None);
            Entrant { method, member: None, is_busy: false, clock, due: clock, event: None }
        };
        Self { entrants: methods.map(entrant).collect(), shares, question, work: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.entrants.is_empty()
    }

    pub fn retain(&mut self, is_kept: impl Fn(Method) -> bool) {
        self.entrants.retain(|entrant| is_kept(entrant.method));
    }

    /// The next event and its method, unless no member is left or the work of all reaches `until` first.
    pub fn next(&mut self, until: u64) -> Result<Option<(Method, Event)>, Limit> {
        let (question, alone) = (Arc::clone(&self.question), until.min(self.work + WORK_ALONE));
        let threads = question.settings.threads.min(self.entrants.len());
        let run =
            Run { schedule: Mutex::new(self), question, changed: Condvar::new(), is_over: false.into() };
        run.serve(if threads > 1 { alone } else { until });
        if threads > 1 && !run.lock().is_settled(until) {
            run.is_over.store(false, Relaxed);
            std::thread::scope(|scope| {
                for _ in 1..threads {
                    // Without the thread, the others do its turns.
                    drop(std::thread::Builder::new().spawn_scoped(scope, || run.serve(until)));
                }
                run.serve(until);
            });
        }
        let Some(first) = self.first() else { return Ok(None) };
        match self.entrants[first].event.take() {
            Some(event @ Event::Solution(_)) => {
                let entrant = &mut self.entrants[first];
                entrant.due = entrant.clock;
                Ok(Some((entrant.method, event)))
            }
            Some(event) => Ok(Some((self.entrants.remove(first).method, event))),
            None => self.question.settings.limit().map_or(Ok(None), Err),
        }
    }

    fn first(&self) -> Option<usize> {
        (0..self.entrants.len()).min_by_key(|&index| self.entrants[index].due)
    }

    fn is_settled(&self, until: u64) -> bool {
        self.first().is_none_or(|first| self.entrants[first].event.is_some())
            || self.work >= until
            || self.question.settings.limit().is_some()
    }

    /// The first member that is free, if its turn is not too far ahead.
    fn claim(&mut self) -> Option<usize> {
        let told = self.entrants.iter().filter(|entrant| entrant.event.is_some()).map(|entrant| entrant.due);
        let reach =
            (self.entrants[self.first()?].due + WORK_ALONE * WHOLE / 8).saturating_mul(FURTHEST_AHEAD);
        let latest = told.fold(reach, u64::min);
        let free = self
            .entrants
            .iter_mut()
            .enumerate()
            .filter(|(_, entrant)| !entrant.is_busy && entrant.event.is_none());
        let (index, entrant) =
            free.min_by_key(|(_, entrant)| entrant.due).filter(|(_, entrant)| entrant.due <= latest)?;
        entrant.is_busy = true;
        Some(index)
    }

    /// Books a turn that began when the member had done `before`.
    fn release(&mut self, index: usize, member: Option<Box<dyn Member>>, before: u64, event: Option<Event>) {
        let entrant = &mut self.entrants[index];
        if let Some(member) = &member {
            let share = self.shares.get(entrant.method, member.work(), member.forecast());
            let (work, time) = (member.work() - before, |work: u64| work.saturating_mul(WHOLE) / share);
            self.work += work;
            let is_first = entrant.method == Method::Backtracking && !self.question.settings.eager;
            let free = if is_first { self.shares.head_start.saturating_sub(before) } else { 0 };
            entrant.clock += time(work.saturating_sub(free));
            // A turn that was dropped must leave no trace.
            if event.is_none() && work > 0 {
                entrant.due = entrant.clock.saturating_add(time(member.lump()));
            }
        }
        (entrant.member, entrant.event, entrant.is_busy) = (member, event, false);
    }
}

impl<'a> Run<'a> {
    fn lock(&self) -> MutexGuard<'_, &'a mut Schedule> {
        self.schedule.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&self, until: u64) {
        let _end = End(self);
        let settings = &self.question.settings;
        let is_late = || self.is_over.load(Relaxed) || settings.limit().is_some();
        let mut schedule = self.lock();
        while !self.is_over.load(Relaxed) && !schedule.is_settled(until) {
            let Some(index) = schedule.claim() else {
                schedule = self.changed.wait(schedule).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let (method, member) = (schedule.entrants[index].method, schedule.entrants[index].member.take());
            drop(schedule);
            let mut member = member.or_else(|| method.start(&self.question));
            let before = member.as_ref().map_or(0, |member| member.work());
            let work =
                if settings.eager { 1 + before / 8 } else { (before / 8).clamp(SHORTEST_TURN, LONGEST_TURN) };
            let event =
                member.as_mut().map_or(Some(Event::Retired), |member| member.take_turn(work, &is_late));
            schedule = self.lock();
            schedule.release(index, member, before, event);
            self.changed.notify_all();
        }
    }
}

/// Ends the run for all threads when one leaves it, even by a panic.
struct End<'r, 'a>(&'r Run<'a>);

impl Drop for End<'_, '_> {
    fn drop(&mut self) {
        let _schedule = self.0.lock();
        self.0.is_over.store(true, Relaxed);
        self.0.changed.notify_all();
    }
}
