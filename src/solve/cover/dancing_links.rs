//! The `dancing-links` crate as an engine.

use super::problem::Problem;
use super::search::agenda::Batch;
use super::state::{Choice, State};
use super::symmetry::orbits::Start;
use crate::model::{Error, Limit, Rows};
use crate::solve::engine::Engine;
use crate::solve::settings::Settings;
use ::dancing_links::ExactCover;
use num_bigint::BigUint;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

/// The crate asks about every pair of option and item, so larger matrices would never get started.
const MOST_PAIRS: usize = 1 << 32;
const PATIENCE: Duration = Duration::from_millis(20);
const BATCH_SIZE: usize = 1024;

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

/// A search on a thread of its own, because the crate cannot be interrupted. After a stop, that thread ends at
/// its next solution.
pub struct DancingLinks {
    batches: Receiver<Option<Batch>>,
    settings: Settings,
}

impl DancingLinks {
    pub fn new(problem: Arc<Problem>, starts: Arc<Vec<Start>>, settings: &Settings) -> Result<Self, Error> {
        let lacks = [
            (problem.has_colours, "colours"),
            (problem.has_multiplicities, "multiplicities, which copies of a piece and holes need"),
            (problem.item_count() * problem.option_count() > MOST_PAIRS, "a matrix this large"),
        ];
        if let Some((_, feature)) = lacks.into_iter().find(|&(needed, _)| needed) {
            let message = format!("the dancing-links engine cannot handle {feature}");
            return Err(Error::input(message, "use the default engine"));
        }
        settings.monitor.note_engine(Engine::DancingLinks);
        let (sender, batches) = sync_channel(4);
        std::thread::Builder::new()
            .spawn(move || search(problem, &starts, &sender))
            .map_err(|error| Error::internal(format!("cannot start a thread: {error}")))?;
        Ok(Self { batches, settings: settings.clone() })
    }

    /// The number of solutions, each weighted as its start says.
    pub fn count(
        problem: Arc<Problem>,
        starts: Arc<Vec<Start>>,
        settings: &Settings,
    ) -> Result<BigUint, Error> {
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
            match self.batches.recv_timeout(PATIENCE) {
                Ok(batch) => return Ok(batch),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => panic!("the dancing-links thread panicked"),
            }
        }
    }
}

/// Sends every solution and then `None`, unless the reader leaves first.
fn search(problem: Arc<Problem>, starts: &[Start], sender: &SyncSender<Option<Batch>>) -> Option<()> {
    let mut state = State::new(problem);
    let mut last_sent: Option<Instant> = None;
    let send = |start, solutions| sender.send(Some(Batch { start, solutions, ..Batch::default() })).ok();
    for (start, from @ Start { chosen, .. }) in starts.iter().enumerate() {
        from.enter(&mut state);
        let mut solutions = Rows::default();
        match state.choose() {
            Choice::Dead => {}
            // The crate finds no solution to the empty problem.
            Choice::Solved => solutions.push(chosen.iter().copied()),
            Choice::Item { .. } => {
                let items = (0..state.problem().item_count()).filter(|&item| state.room(item) > 0).collect();
                let remainder = Remainder { state: &state, options: state.live_options().collect(), items };
                for solution in remainder.solver() {
                    solutions.push(chosen.iter().chain(solution).copied());
                    if solutions.len() == BATCH_SIZE || last_sent.is_none_or(|time| time.elapsed() > PATIENCE)
                    {
                        send(start, std::mem::take(&mut solutions))?;
                        last_sent = Some(Instant::now());
                    }
                }
            }
        }
        send(start, solutions)?;
    }
    sender.send(None).ok()
}
