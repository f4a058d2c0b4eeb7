//! A view of running searches from another thread.

use super::engine::Engine;
use crate::model::Decimal;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// Watches and stops searches from another thread. Clones share their state.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Gauges>);

#[derive(Debug, Default)]
struct Gauges {
    interrupted: Arc<AtomicBool>,
    /// No caller holds it, so nobody can interrupt it.
    is_private: bool,
    saving: AtomicU64,
    nodes: AtomicU64,
    engines: AtomicU8,
    symmetries: AtomicU64,
    wants_forecast: AtomicBool,
    /// One more than the microseconds, or 0 for none.
    forecast: AtomicU64,
    optimum: Mutex<(Option<Decimal>, Option<Decimal>)>,
    watcher: Option<fn(&Monitor)>,
}

impl Monitor {
    /// A monitor that the searches themselves pass to `watcher`, each time that they look for an interrupt. That is very
    /// often. It shows progress where there is no second thread, as in a browser.
    pub fn watched_by(watcher: fn(&Self)) -> Self {
        Self(Arc::new(Gauges { watcher: Some(watcher), ..Gauges::default() }))
    }

    /// Gives the watcher its turn, and says whether to stop.
    pub(crate) fn poll(&self) -> bool {
        self.0.watcher.inspect(|watch| watch(self));
        self.is_interrupted()
    }

    /// Ends every search that has this monitor, now and later, with [`Limit::Interrupt`](crate::Limit).
    pub fn interrupt(&self) {
        self.0.interrupted.store(true, Relaxed);
    }

    /// The nodes that those searches have visited. For a memo these are its states.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// The engines that have done the work.
    pub fn engines(&self) -> Vec<Engine> {
        let used = self.0.engines.load(Relaxed);
        Engine::ALL.iter().copied().filter(|&engine| used >> engine as u8 & 1 == 1).collect()
    }

    /// The order of the largest group of symmetries that has been used, up to `u64::MAX`.
    pub fn symmetries(&self) -> u64 {
        self.0.symmetries.load(Relaxed).max(1)
    }

    /// An estimate of the time that the current search still needs, from random probes of what is left of it.
    ///
    /// Probing begins with the first call, so that one has no answer. It takes about a hundredth of the time.
    pub fn time_left(&self) -> Option<Duration> {
        self.0.wants_forecast.store(true, Relaxed);
        self.0.forecast.load(Relaxed).checked_sub(1).map(Duration::from_micros)
    }

    /// The best value that the current optimisation has found, and the bound that no solution betters.
    pub fn value_and_bound(&self) -> (Option<Decimal>, Option<Decimal>) {
        *self.0.optimum.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn show_optimum(&self, value: Option<Decimal>, bound: Option<Decimal>) {
        *self.0.optimum.lock().unwrap_or_else(PoisonError::into_inner) = (value, bound);
    }

    /// Whether a checkpoint is being written. A process that ends now loses the work since the last one.
    pub fn is_saving(&self) -> bool {
        self.0.saving.load(Relaxed) > 0
    }

    /// The monitor of a caller who has given none.
    pub(crate) fn private() -> Self {
        Self(Arc::new(Gauges { is_private: true, ..Gauges::default() }))
    }

    pub(crate) fn is_private(&self) -> bool {
        self.0.is_private
    }

    /// A monitor with gauges of its own, which is interrupted together with this one.
    pub(crate) fn for_trial(&self) -> Self {
        Self(Arc::new(Gauges {
            interrupted: Arc::clone(&self.0.interrupted),
            is_private: self.0.is_private,
            ..Gauges::default()
        }))
    }

    pub(crate) fn while_saving<T>(&self, save: impl FnOnce() -> T) -> T {
        self.0.saving.fetch_add(1, Relaxed);
        let result = save();
        self.0.saving.fetch_sub(1, Relaxed);
        result
    }

    /// Whether [`Self::interrupt`] has been called.
    pub fn is_interrupted(&self) -> bool {
        self.0.interrupted.load(Relaxed)
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }

    pub(crate) fn note_engine(&self, engine: Engine) {
        self.0.engines.fetch_or(1 << engine as u8, Relaxed);
    }

    pub(crate) fn note_symmetry(&self, order: u64) {
        self.0.symmetries.fetch_max(order, Relaxed);
    }

    pub(crate) fn wants_forecast(&self) -> bool {
        self.0.wants_forecast.load(Relaxed)
    }

    pub(crate) fn forecast(&self, seconds: Option<f64>) {
        self.0
            .forecast
            .store(seconds.map_or(0, |seconds| ((seconds * 1e6) as u64).saturating_add(1)), Relaxed);
    }
}
