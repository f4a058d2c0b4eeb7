//! The `dancing-links` crate as an engine.

use super::problem::Problem;
use super::search::agenda::Batch;
use super::state::{Choice, State};
use super::symmetry::orbits::Start;
use crate::model::{Error, Limit, Rows};
use crate::solve::engine::{Ability, Engine};
use crate::solve::settings::Settings;
use ::dancing_links::ExactCover;
use num_bigint::BigUint;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

/// The crate asks about every pair of option and item, so larger matrices would never get started.
const MOST_PAIRS: u64 = 1 << 32;
const PATIENCE: Duration = Duration::from_millis(20);
const BATCH_SIZE: usize = 1024;
const LARGEST_REPEATED_BATCH: usize = 1 << 20;

/// What is left of a cover below a start.
struct Remainder<'a> {
    state: &'a State,
    options: Vec<u32>,
    items: Vec<usize>,
}

impl ExactCover for Remainder<'_> {
    type Possibility = u32;
    type Constraint = usize;

    fn satisfies(&self, &option: &u32, &item: &usize) -> bool {
        self.state.problem().entries(option).iter().any(|entry| entry.item.index() == item)
    }
    fn is_optional(&self, &item: &usize) -> bool {
        self.state.need(item) == 0
    }
    fn possibilities(&self) -> &[u32] {
        &self.options
    }
    fn constraints(&self) -> &[usize] {
        &self.items
    }
}

/// The crate's search can be neither interrupted nor kept between calls.
enum Source {
    /// After a stop, the thread ends at its next solution.
    Thread(Receiver<Option<Batch>>),
    /// Each batch searches its start again and skips what has been `read`, so the batches double in size.
    Repeated { state: Box<State>, starts: Arc<Vec<Start>>, start: usize, read: usize },
}

pub struct DancingLinks {
    source: Source,
    settings: Settings,
}

impl DancingLinks {
    pub fn new(problem: Arc<Problem>, starts: Arc<Vec<Start>>, settings: &Settings) -> Result<Self, Error> {
        accept(&problem, settings)?;
        let (searched, from) = (Arc::clone(&problem), Arc::clone(&starts));
        let (sender, batches) = sync_channel(4);
        let source = if (settings.threads > 1 || settings.may_be_stopped())
            && std::thread::Builder::new().spawn(move || send_all(searched, &from, &sender)).is_ok()
        {
            Source::Thread(batches)
        } else {
            Source::Repeated { state: Box::new(State::new(problem)), starts, start: 0, read: 0 }
        };
        Ok(Self { source, settings: settings.clone() })
    }

    /// The number of solutions, each weighted as its start says.
    pub fn count(
        problem: Arc<Problem>,
        starts: Arc<Vec<Start>>,
        settings: &Settings,
    ) -> Result<BigUint, Error> {
        if !settings.may_be_stopped() {
            accept(&problem, settings)?;
            let mut state = State::new(problem);
            let count = |start| BigUint::from(search(&mut state, start, |all| all.count())) * start.weight;
            return Ok(starts.iter().map(count).sum());
        }
        let (mut links, mut count) = (Self::new(problem, Arc::clone(&starts), settings)?, BigUint::ZERO);
        while let Some(batch) = links.next_batch().map_err(Error::stopped)? {
            count += batch.solutions.len() as u64 * starts[batch.start].weight;
        }
        Ok(count)
    }

    pub fn next_batch(&mut self) -> Result<Option<Batch>, Limit> {
        loop {
            if let Some(limit) = self.settings.limit() {
                return Err(limit);
            }
            match &mut self.source {
                Source::Thread(batches) => match batches.recv_timeout(PATIENCE) {
                    Ok(batch) => return Ok(batch),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => panic!("the dancing-links thread panicked"),
                },
                Source::Repeated { state, starts, start, read } => {
                    let Some(from) = starts.get(*start) else { return Ok(None) };
                    let wanted = (*read).clamp(1, LARGEST_REPEATED_BATCH);
                    let solutions = search(state, from, |all| all.skip(*read).take(wanted).collect());
                    let batch = Batch { start: *start, solutions, ..Batch::default() };
                    (*start, *read) = if batch.solutions.len() < wanted {
                        (*start + 1, 0)
                    } else {
                        (*start, *read + wanted)
                    };
                    return Ok(Some(batch));
                }
            }
        }
    }
}

/// Refuses a problem that is beyond the crate, or notes that the crate does the work.
fn accept(problem: &Problem, settings: &Settings) -> Result<(), Error> {
    let refusal = |what| {
        Err(Error::input(format!("the dancing-links engine cannot handle {what}"), "use the default engine"))
    };
    if problem.has_colours {
        return refusal("colours");
    }
    if problem.has_multiplicities {
        return Err(Engine::DancingLinks.refusal(Ability::Multiplicities));
    }
    if problem.item_count() as u64 * problem.option_count() as u64 > MOST_PAIRS {
        return refusal("a matrix this large");
    }
    settings.monitor.note_engine(Engine::DancingLinks);
    Ok(())
}

/// Lends `read` the solutions below a start, which are found as it asks for them.
fn search<T>(
    state: &mut State,
    start: &Start,
    read: impl FnOnce(&mut dyn Iterator<Item = Vec<u32>>) -> T,
) -> T {
    start.enter(state);
    match state.choose() {
        Choice::Dead => read(&mut std::iter::empty()),
        // The crate finds no solution to the empty problem.
        Choice::Solved => read(&mut std::iter::once(start.chosen.clone())),
        Choice::Item { .. } => {
            let items = (0..state.problem().item_count()).filter(|&item| state.room(item) > 0).collect();
            let remainder = Remainder { state, options: state.live_options().collect(), items };
            read(&mut remainder.solver().map(|rest| start.chosen.iter().chain(rest).copied().collect()))
        }
    }
}

/// Sends every solution and then `None`, unless the reader leaves first.
fn send_all(problem: Arc<Problem>, starts: &[Start], sender: &SyncSender<Option<Batch>>) -> Option<()> {
    let mut state = State::new(problem);
    let mut last_sent: Option<Instant> = None;
    let send = |start, solutions| sender.send(Some(Batch { start, solutions, ..Batch::default() })).ok();
    for (start, from) in starts.iter().enumerate() {
        search(&mut state, from, |all| {
            let mut solutions = Rows::default();
            for solution in all {
                solutions.push(solution);
                if solutions.len() == BATCH_SIZE || last_sent.is_none_or(|time| time.elapsed() > PATIENCE) {
                    send(start, std::mem::take(&mut solutions))?;
                    last_sent = Some(Instant::now());
                }
            }
            send(start, solutions)
        })?;
    }
    sender.send(None).ok()
}
