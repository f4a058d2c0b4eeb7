//! The settings that every search shares.

use super::ShardPlan;
use crate::model::{Backend, Error};
use crate::solve::{Engine, Monitor, Settings, Simd};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// More threads than this only cost memory.
const MOST_THREADS: usize = 1024;
/// How long a time limit waits for work that has to be repeated unless it is finished.
const GRACE: Duration = Duration::from_millis(500);

/// Counts, solves and optimises. The defaults suit most problems.
///
/// It holds only settings, so one solver can be used any number of times, from any thread.
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    settings: Settings,
    /// It gives each call a deadline of its own, in place of that of the settings.
    time_limit: Option<Duration>,
    pub(super) checkpoint: Option<PathBuf>,
    pub(super) checkpoint_interval: Option<Duration>,
    pub(super) plan: Option<ShardPlan>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver that uses every core and every speed-up, and has no time limit.
    pub fn new() -> Self {
        Self::with(Settings::default()).threads(0)
    }

    fn with(settings: Settings) -> Self {
        Self { settings, time_limit: None, checkpoint: None, checkpoint_interval: None, plan: None }
    }

    /// Sets the number of threads; 0 means one per core. Results and their order never depend on it.
    pub fn threads(mut self, threads: usize) -> Self {
        // To ask the system takes longer than a small search.
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
        self.settings.threads = if threads == 0 { *CORES } else { threads }.min(MOST_THREADS);
        self
    }

    /// Chooses the method of search.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.settings.engine = engine;
        self
    }

    /// Chooses who optimises puzzles, faces and integer programs.
    pub fn backend(mut self, backend: Backend) -> Self {
        self.settings.backend = backend;
        self
    }

    /// Caps the instruction set. The best one that the processor has, up to this, is used.
    pub fn simd(mut self, simd: Simd) -> Self {
        self.settings.simd = simd;
        self
    }

    /// Whether symmetry is used to shorten the search. Counts are the same either way.
    pub fn symmetry(mut self, used: bool) -> Self {
        self.settings.symmetry = used;
        self
    }

    /// Whether the automatic engine drops useless options and splits a problem into independent parts, and
    /// whether a program is presolved.
    pub fn reduction(mut self, used: bool) -> Self {
        self.settings.reduce = used;
        self
    }

    /// Whether the automatic engine may use the memo.
    pub fn memo(mut self, used: bool) -> Self {
        self.settings.memo = used;
        self
    }

    /// Whether the automatic engine may learn from conflicts: clauses, and the items to branch on first.
    pub fn learning(mut self, used: bool) -> Self {
        self.settings.learning = used;
        self
    }

    /// Whether the automatic engine looks for a reason why there is no solution while it searches.
    pub fn reasons(mut self, used: bool) -> Self {
        self.settings.reasons = used;
        self
    }

    /// Whether the automatic engine may look for a solution by a beam search that repairs patches.
    pub fn beam(mut self, used: bool) -> Self {
        self.settings.beam = used;
        self
    }

    /// Whether optimising may add cutting planes.
    pub fn cuts(mut self, used: bool) -> Self {
        self.settings.cuts = used;
        self
    }

    /// Whether optimising may look for solutions outside its tree, and ask the cover engines.
    pub fn heuristics(mut self, used: bool) -> Self {
        self.settings.heuristics = used;
        self
    }

    /// Whether optimising may try out both parts of a split before it chooses one.
    pub fn strong_branching(mut self, used: bool) -> Self {
        self.settings.strong_branching = used;
        self
    }

    /// Picks the solution of [`Self::solve_one`] and [`Question::find`](crate::Question::find). The default is 0.
    ///
    /// Other seeds mostly give other solutions, but not with equal chances: that is [`Self::sample`].
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Stops each call after this long. It replaces any [`Self::deadline`].
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// Stops every call at this moment, so that several can share one limit. It replaces any [`Self::time_limit`].
    pub fn deadline(mut self, deadline: Instant) -> Self {
        (self.time_limit, self.settings.deadline) = (None, Some(deadline));
        self
    }

    /// Caps the bytes in tables that grow as the work goes on. The default is 1 GiB.
    ///
    /// Work that cannot go on within the cap stops with [`Limit::Memory`](crate::Limit::Memory).
    pub fn memory(mut self, bytes: u64) -> Self {
        self.settings.memory = bytes;
        self
    }

    /// Lets another thread watch and interrupt the searches.
    pub fn monitor(mut self, monitor: &Monitor) -> Self {
        self.settings.monitor = monitor.clone();
        self
    }

    /// As [`Self::start`], for writing a proof.
    pub(crate) fn start_unsaved(&self) -> Result<Settings, Error> {
        let remedy = "leave that out, and use shards that are short enough";
        match self.checkpoint {
            Some(_) => Err(Error::input("a proof cannot be resumed from a checkpoint", remedy)),
            None => Ok(self.start()),
        }
    }

    /// A solver whose time limit runs from now, for all its calls together.
    #[cfg(feature = "full")]
    pub(crate) fn started(&self) -> Self {
        Self::with(self.start())
    }

    /// Stops each search after so many nodes.
    #[cfg(feature = "full")]
    pub(crate) fn node_limit(mut self, nodes: u64) -> Self {
        self.settings.node_limit = Some(nodes);
        self
    }

    /// The settings for one call, whose clock starts now.
    pub(crate) fn start(&self) -> Settings {
        let deadline =
            self.time_limit.map_or(self.settings.deadline, |limit| Instant::now().checked_add(limit));
        Settings { deadline, ..self.settings.clone() }
    }
}

/// The settings for compiling and planning. Until those end there is nothing to save, so the shortest runs would never
/// get on if the time limit did not wait a little.
pub(crate) fn with_grace(settings: &Settings) -> Settings {
    Settings {
        deadline: settings.deadline.and_then(|deadline| deadline.checked_add(GRACE)),
        ..settings.clone()
    }
}
