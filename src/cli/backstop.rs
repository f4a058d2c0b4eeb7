//! Ends a command that has passed a limit and does not stop by itself, as in a read that blocks.

use crate::exit::{self, Exit};
use crate::{allocator, output, signals, stats};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};
use tenfold::report::{self, StoppedReport};
use tenfold::{Limit, Monitor};

const TICK: Duration = Duration::from_millis(10);
/// How long after a limit a command may take to stop by itself.
const GRACE: Duration = Duration::from_millis(600);
/// The same for one that has a best result so far to check and print.
const GRACE_FOR_A_RESULT: Duration = Duration::from_millis(900);
/// The same where ending the process would lose work that is not saved yet, or the puzzles that are still to come.
const GRACE_FOR_MUCH_WORK: Duration = Duration::from_secs(3);
/// How long the last words may take, since the output may be the very thing that is stuck.
const TIME_TO_REPORT: Duration = Duration::from_millis(250);
const STACK_BYTES: usize = 256 << 10;

/// What the process may take beyond `--memory`: for the program and its input, and for each thread's kernel.
const FIXED_BYTES: u64 = 48 << 20;
const BYTES_PER_THREAD: u64 = 6 << 20;

/// The limits of a command, and what it has to lose.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    pub time_limit: Option<Duration>,
    pub memory: Option<u64>,
    pub threads: usize,
    /// It prints one JSON object, even if it is stopped.
    pub prints_json: bool,
    pub has_result_when_stopped: bool,
    /// It goes on after its time limit, to paint the faces or print the challenges that it has found.
    pub works_on: bool,
    pub has_checkpoint: bool,
}

/// The puzzle that a batch has come to.
pub struct Turn {
    /// The line that reports a stop.
    pub stopped: Box<dyn Fn(Limit) -> String + Send>,
    /// Ending the process now would leave later puzzles untried.
    pub has_more: bool,
}

#[derive(Default)]
struct State {
    terms: Terms,
    deadline: Option<Instant>,
    turn: Option<Turn>,
}

static STATE: LazyLock<Mutex<State>> = LazyLock::new(Mutex::default);
static MONITOR: LazyLock<Monitor> = LazyLock::new(Monitor::default);
static IS_ENDING: AtomicBool = AtomicBool::new(false);

fn state() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the clock, and watches the command from here on.
pub fn start(terms: Terms) {
    *state() = State { terms, deadline: deadline_from_now(terms), turn: None };
    signals::catch(monitor());
    // Tables that double are counted at more than they use, hence the quarter.
    let allowance = FIXED_BYTES + BYTES_PER_THREAD * terms.threads as u64;
    let ceiling = terms.memory.map(|cap| cap.saturating_add(cap / 4).saturating_add(allowance));
    // Without this thread the limits hold only where the work looks at them.
    if thread::Builder::new().stack_size(STACK_BYTES).spawn(watch).is_ok() {
        allocator::start(ceiling);
    }
}

fn deadline_from_now(terms: Terms) -> Option<Instant> {
    terms.time_limit.and_then(|limit| Instant::now().checked_add(limit))
}

/// The monitor that a signal interrupts.
pub fn monitor() -> &'static Monitor {
    &MONITOR
}

/// When the time limit ends.
pub fn deadline() -> Option<Instant> {
    state().deadline
}

/// Whether the command has a time limit.
pub fn is_timed() -> bool {
    state().terms.time_limit.is_some()
}

/// For a command whose output holds only solutions.
pub fn print_no_json() {
    state().terms.prints_json = false;
}

/// Starts the clock afresh, for the next puzzle of a batch.
pub fn begin_turn(turn: Turn) {
    let mut state = state();
    (state.deadline, state.turn) = (deadline_from_now(state.terms), Some(turn));
}

/// Stops the clock, once every puzzle of a batch has had its line.
pub fn end_batch() {
    let mut state = state();
    (state.deadline, state.turn, state.terms.prints_json) = (None, None, false);
}

/// The line that standard output gets at a stop, if the command has not printed its own.
pub fn last_line(limit: Limit) -> Option<String> {
    let state = state();
    match &state.turn {
        Some(turn) => Some((turn.stopped)(limit)),
        None if state.terms.prints_json && !output::has_printed() => {
            Some(report::to_json(&StoppedReport { limit }) + "\n")
        }
        None => None,
    }
}

/// Lets the calling thread end the process. It does not return if the backstop is doing that already.
pub fn stand_down() {
    if IS_ENDING.swap(true, Relaxed) {
        loop {
            thread::park();
        }
    }
}

fn watch() {
    // The limit that has been reached, and since when the command has been free to stop.
    let mut reached: Option<(Limit, Instant)> = None;
    loop {
        thread::sleep(TICK);
        if allocator::was_refused() || allocator::is_over_ceiling() {
            end(Limit::Memory);
        }
        let state = state();
        reached = match (state.limit(), reached) {
            (Some(limit), Some((known, since))) if limit == known && !state.is_excused(limit) => Some((
                limit,
                state.deadline.filter(|_| limit == Limit::Time).map_or(since, |due| due.max(since)),
            )),
            (limit, _) => limit.map(|limit| (limit, Instant::now())),
        };
        if let Some((limit, since)) = reached
            && since.elapsed() >= state.grace(limit)
        {
            drop(state);
            end(limit);
        }
    }
}

impl State {
    fn limit(&self) -> Option<Limit> {
        if monitor().is_interrupted() {
            return Some(Limit::Interrupt);
        }
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline).then_some(Limit::Time)
    }

    /// Whether the command is at something that takes as long as it takes.
    fn is_excused(&self, limit: Limit) -> bool {
        // A run with a checkpoint has to make progress, however short its time.
        let is_owed_progress = self.terms.has_checkpoint && !signals::is_reading();
        // A finished result waits for its reader, and so does a batch, whose limit is for each puzzle.
        let is_delivering = output::is_printing() || (self.turn.is_some() && output::is_streaming());
        monitor().is_saving() || (limit == Limit::Time && (is_owed_progress || is_delivering))
    }

    fn grace(&self, limit: Limit) -> Duration {
        let has_unsaved_work = self.terms.has_checkpoint && monitor().nodes() > 0;
        match limit {
            Limit::Interrupt if signals::is_reading() => Duration::ZERO,
            Limit::Time if self.turn.as_ref().is_some_and(|turn| turn.has_more) => GRACE_FOR_MUCH_WORK,
            Limit::Time if self.terms.works_on && !signals::is_reading() => GRACE_FOR_MUCH_WORK,
            _ if has_unsaved_work => GRACE_FOR_MUCH_WORK,
            _ if self.terms.has_result_when_stopped && !signals::is_reading() => GRACE_FOR_A_RESULT,
            _ => GRACE,
        }
    }
}

fn end(limit: Limit) -> ! {
    if IS_ENDING.swap(true, Relaxed) {
        // The command is ending by itself, unless its last words are stuck.
        thread::sleep(GRACE);
    } else {
        let (done, reported) = mpsc::channel();
        let reporter = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            report(limit);
            let _ = done.send(());
            // It keeps standard output to itself until the end.
            stand_down();
        });
        tenfold::remove_temporaries();
        match reporter {
            Ok(_) => _ = reported.recv_timeout(TIME_TO_REPORT),
            Err(_) => report(limit),
        }
    }
    std::process::exit(Exit::Stopped as i32)
}

fn report(limit: Limit) {
    let has_more = state().turn.as_ref().is_some_and(|turn| turn.has_more);
    if allocator::was_refused() {
        output::note("stopped: the system has no more memory to give");
        output::note(
            "  help: close other programs, raise `ulimit -v`, or try a smaller `--memory` or puzzle",
        );
    } else {
        exit::report_stop(limit, "");
    }
    if has_more && limit != Limit::Interrupt {
        output::note("any puzzles after this one were not tried");
    }
    stats::report();
    output::close_with(|| last_line(limit));
}
