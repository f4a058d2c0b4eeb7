//! How to search, and when to give up.

use super::bits::Simd;
use super::harvest::WORK_BETWEEN_POLLS;
use crate::model::{Backend, Limit};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// A method of search. All give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Whichever suits the problem.
    #[default]
    Auto,
    /// Algorithm X on bit sets, as soon as what remains of the matrix fits in a few megabytes.
    Bits,
    /// Algorithm X on lists and counters alone.
    Sparse,
    /// The `dancing-links` crate, as a second opinion. It has one thread, no colours and no multiplicities,
    /// and lists solutions in an order of its own.
    DancingLinks,
}

/// Watches and stops searches from another thread. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Gauges>);

#[derive(Debug, Default)]
struct Gauges {
    interrupted: AtomicBool,
    nodes: AtomicU64,
}

impl Monitor {
    /// Ends every search that has this monitor, now and later, with [`Limit::Interrupt`].
    pub fn interrupt(&self) {
        self.0.interrupted.store(true, Relaxed);
    }

    /// The nodes that those searches have visited.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }
}

/// The settings of one call, with its clock already running.
#[derive(Clone, Debug)]
pub struct Settings {
    pub threads: usize,
    pub engine: Engine,
    pub backend: Backend,
    pub simd: Simd,
    /// Let the kernel move to smaller matrices.
    pub shrink: bool,
    /// Let it move to the narrow kernel.
    pub narrow: bool,
    /// Search one of each set of symmetric subtrees.
    pub symmetry: bool,
    pub deadline: Option<Instant>,
    /// Applies to each search by itself, and is repeatable on one thread.
    pub node_limit: Option<u64>,
    /// Bytes for the tables that grow as the work goes on.
    pub memory: u64,
    pub monitor: Monitor,
    /// Tests lower this, to pause and split tiny searches.
    pub work_between_polls: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            threads: 1,
            engine: Engine::Auto,
            backend: Backend::Auto,
            simd: Simd::Avx512,
            shrink: true,
            narrow: true,
            symmetry: true,
            deadline: None,
            node_limit: None,
            memory: 1 << 30,
            monitor: Monitor::default(),
            work_between_polls: WORK_BETWEEN_POLLS,
        }
    }
}

impl Settings {
    /// The limit on time, or the interrupt, that has been reached.
    pub fn limit(&self) -> Option<Limit> {
        if self.monitor.0.interrupted.load(Relaxed) {
            return Some(Limit::Interrupt);
        }
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline).then_some(Limit::Time)
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }
}
