//! Memoised counting: sweeps over the items, and merges the partial solutions that leave the same problem.

mod binned;
mod bins;
mod gather;
mod key;
mod layer;
mod merger;
mod moves;
mod order;
mod routes;
mod sampling;
mod spill;
mod steps;
mod sweep;
mod workers;

pub use layer::Layer;
pub use order::{cost as set_up_cost, is_tiny};

use super::problem::Problem;
use crate::model::Limit;
use crate::solve::settings::Settings;
use merger::Merger;
use std::borrow::Cow;
use std::sync::Arc;
use std::time::Instant;
use steps::Steps;

/// The work of merging one state, beside that of trying one option.
const WORK_PER_MERGE: u64 = 50;
const WORK_PER_OPTION: u64 = 3;
const WORK_PER_STATE: u64 = 8;
/// A layer may hold this many states however little memory is left, so that the sweep always advances.
const FEWEST_STATES: usize = 4;

/// How many times as long a sweep takes when its layers go through a file.
const SPILL_SLOWDOWN: f64 = 4.0;

const WIDEST: i64 = 500;

/// Why a sweep ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    Limit(Limit),
    /// The caller gave up on it.
    Abandoned,
}

/// How a sweep is going.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    pub work: u64,
    /// What the rest is likely to take.
    pub work_ahead: u64,
    /// The states that have been reached, and those of them that had been reached before.
    pub added: u64,
    pub merged: u64,
}

/// Where a sweep stands, which is enough to go on with it.
#[derive(Clone, Default)]
pub struct Position {
    /// The items, in the order of the sweep.
    pub order: Vec<usize>,
    /// The steps done and the states after them. Layers that are partly on disk are not kept.
    pub reached: Option<(usize, Layer)>,
    pub pace: Pace,
}

impl Position {
    /// The start of the best sweep.
    pub fn first(problem: &Problem, settings: &Settings) -> Result<Self, Limit> {
        Ok(Self { order: order::best(problem, settings)?.0, ..Self::default() })
    }
}

pub struct Memo<'a> {
    order: Vec<usize>,
    reached: Option<(usize, Layer)>,
    /// The step at which this run began.
    first_step: usize,
    steps: Arc<Steps>,
    settings: &'a Settings,
    merger: Merger,
    pace: Pace,
    /// A temporary file is allowed, and has not failed.
    may_spill: bool,
    /// Large layers are expected to be in bins, if they fit.
    expects_bins: bool,
    /// The size of the layer that is being read from that file.
    spilled_states: usize,
    /// The states that the monitor has not been told of.
    states: u64,
    last_poll: u64,
    last_outlook: u64,
    /// When a forecast was first wanted, and the work done before that.
    timed_from: Option<(Instant, u64)>,
}

impl<'a> Memo<'a> {
    /// For a problem whose root is no dead end.
    pub fn new(problem: &Problem, settings: &'a Settings) -> Result<Self, Limit> {
        Ok(Self::resume(problem, Position::first(problem, settings)?, settings))
    }

    /// As [`Self::new`], unless every sweep would have too many items open at once to be worth a try.
    pub fn if_narrow(problem: &Problem, settings: &'a Settings) -> Result<Option<Self>, Limit> {
        let (order, width) = order::best(problem, settings)?;
        Ok((width <= WIDEST)
            .then(|| Self::resume(problem, Position { order, ..Position::default() }, settings)))
    }

    pub fn resume(
        problem: &Problem,
        Position { order, reached, pace }: Position,
        settings: &'a Settings,
    ) -> Self {
        Self {
            steps: Arc::new(Steps::new(problem, &order)),
            order,
            first_step: reached.as_ref().map_or(0, |(step, _)| *step),
            reached,
            settings,
            merger: Merger::default(),
            pace,
            may_spill: settings.spill,
            expects_bins: false,
            spilled_states: 0,
            states: 0,
            last_poll: pace.work,
            last_outlook: pace.work,
            timed_from: settings.monitor.wants_forecast().then(|| (Instant::now(), pace.work)),
        }
    }

    pub fn into_position(mut self) -> Position {
        Position { order: std::mem::take(&mut self.order), reached: self.reached.take(), pace: self.pace }
    }

    /// Whether a stored position can be one of this sweep.
    pub fn is_sound(&self) -> bool {
        self.reached
            .as_ref()
            .is_none_or(|(step, layer)| *step <= self.steps.steps.len() && layer.words() == self.steps.words)
    }

    /// The options, in the order in which they are decided.
    pub fn options(&self) -> &[u32] {
        &self.steps.numbers
    }

    /// Feeds the merger with what follows the states of `source` at `step`, from the state `first` on, until it
    /// fills `room`. Returns the first state that is still to come.
    fn advance(
        &mut self,
        step: usize,
        source: &Layer,
        first: usize,
        room: usize,
        go_on: &mut dyn FnMut(Pace) -> bool,
    ) -> Result<usize, Halt> {
        let mut buffer = vec![0; self.steps.words];
        let tries = self.steps.steps[step].options.len() as u64;
        for index in first..source.len() {
            if self.merger.len() >= FEWEST_STATES
                && (self.merger.bytes() > room || self.merger.len() > 1 << 30)
            {
                return Ok(index);
            }
            let (state, count) = source.get(index);
            let (mut merges, before) = (0, self.merger.len());
            let tried = self.steps.successors(step, state, &mut buffer, |next, _| {
                self.merger.add(next, count);
                merges += 1;
            });
            self.states += 1;
            self.pace.added += merges;
            self.pace.merged += merges - (self.merger.len() - before) as u64;
            self.pace.work += WORK_PER_STATE
                + (work_per_merge(self.merger.len() as f64) + buffer.len() as u64) * merges
                + WORK_PER_OPTION * tries * u64::from(tried);
            if self.is_poll_due() {
                self.poll(step, source.len().max(self.merger.len()).max(self.spilled_states), go_on)?;
            }
        }
        Ok(source.len())
    }

    /// Supposes that the states are some number to the power of the open items, and that this number stays.
    fn work_ahead(&self, step: usize, states: usize) -> u64 {
        let (steps, memory) = (&self.steps.steps, self.settings.sweep_bytes());
        let open = steps[step].open.max(1);
        let power = |base: f64, exponent: usize| (0..exponent).fold(1.0, |power, _| power * base);
        let base = (1..=64)
            .map(|part| 1.0 + f64::from(part) / 64.0)
            .take_while(|&base| power(base, open) <= states as f64);
        let base = base.last().unwrap_or(1.0);
        let widest = steps[step..].iter().map(|step| step.open).max().unwrap_or(0);
        let sizes = std::iter::successors(Some(states as f64 / power(base, open)), |size| Some(size * base));
        let sizes: Vec<f64> = sizes.take(widest + 1).collect();
        let bytes = sizes[widest] * (8 * (self.steps.words + 2)) as f64;
        let is_binned = self.expects_bins && bytes <= room(self.settings) as f64;
        let work = |step: &steps::Decision| {
            let states = sizes[step.open];
            let merge = if is_binned { WORK_PER_MERGE } else { work_per_merge(states) };
            states * (merge + WORK_PER_OPTION * step.options.len() as u64 / 2) as f64
        };
        // Layers that do not fit take several times as long in a file, and ever longer in parts.
        let most = if self.may_spill && bytes < spill::MOST_BYTES as f64 { SPILL_SLOWDOWN } else { f64::MAX };
        let cuts = if is_binned { 1.0 } else { (8.0 * bytes / memory.max(1) as f64).clamp(1.0, most) };
        (steps[step..].iter().map(work).sum::<f64>() * cuts) as u64
    }

    fn forecast(&mut self) {
        let (Pace { work, work_ahead, .. }, monitor) = (self.pace, &self.settings.monitor);
        match self.timed_from {
            Some((begun, before)) => {
                let seconds = begun.elapsed().as_secs_f64() * work_ahead as f64 / (work - before) as f64;
                monitor.forecast(Some(seconds));
            }
            None => self.timed_from = monitor.wants_forecast().then(|| (Instant::now(), work)),
        }
    }

    fn is_poll_due(&self) -> bool {
        self.pace.work - self.last_poll >= self.settings.work_between_polls as u64 / 4
    }

    /// The settings whose limit may end a step. Only whole steps are saved, so runs shorter than one would never get on.
    fn limits_at(&self, step: usize) -> Cow<'a, Settings> {
        if step == self.first_step {
            Cow::Owned(self.settings.for_planning())
        } else {
            Cow::Borrowed(self.settings)
        }
    }

    fn poll(&mut self, step: usize, states: usize, go_on: &mut dyn FnMut(Pace) -> bool) -> Result<(), Halt> {
        self.last_poll = self.pace.work;
        if self.pace.work - self.last_outlook >= 256 * self.steps.steps.len() as u64 {
            self.last_outlook = self.pace.work;
            self.pace.work_ahead = self.work_ahead(step, states);
            self.forecast();
        }
        self.settings.monitor.add_nodes(std::mem::take(&mut self.states));
        if let Some(limit) = self.limits_at(step).limit() {
            return Err(Halt::Limit(limit));
        }
        if go_on(self.pace) {
            return Ok(());
        }
        self.settings.monitor.forecast(None);
        Err(Halt::Abandoned)
    }
}

/// The table of a large layer does not fit in the cache.
fn work_per_merge(states: f64) -> u64 {
    if states > 1e5 { 7 * WORK_PER_MERGE } else { WORK_PER_MERGE }
}

impl Drop for Memo<'_> {
    fn drop(&mut self) {
        self.settings.monitor.add_nodes(self.states);
    }
}

/// The memory for a layer in bins. The one before it gets as much, and so do the threads' tables together.
fn room(settings: &Settings) -> usize {
    settings.sweep_bytes() / 4
}
