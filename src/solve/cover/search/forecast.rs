//! The time that a running search still needs. It probes what is left, so a lopsided tree cannot mislead it.

use super::agenda::Work;
use super::probe::Prober;
use super::shared::{Goal, Shared};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(250);
/// One part in this many of a thread's time goes to probes.
const SHARE: u32 = 100;
const BREADTH: usize = 16;
/// The weight of the newest probes in the estimate.
const NEWEST: f64 = 0.15;

struct Clock {
    begun: Instant,
    /// The nodes that had been visited by then.
    nodes_before: f64,
    due: Instant,
}

#[derive(Default)]
pub struct Forecast {
    /// It starts when a forecast is first wanted, since some platforms have none.
    clock: Option<Clock>,
    prober: Option<Prober>,
    /// The nodes left, as estimated when `done` had been visited.
    left: f64,
    done: f64,
    rounds: u32,
}

impl Forecast {
    pub fn is_due(&mut self, shared: &Shared) -> bool {
        shared.settings.monitor.wants_forecast() && Instant::now() >= self.clock(shared).due
    }

    fn clock(&mut self, shared: &Shared) -> &mut Clock {
        self.clock.get_or_insert_with(|| {
            let begun = Instant::now();
            Clock { begun, nodes_before: shared.nodes.load(Relaxed) as f64, due: begun + INTERVAL }
        })
    }

    /// Probes `parts`, which are all that is left, and tells the monitor.
    pub fn update(&mut self, shared: &Shared, parts: &[Work]) {
        let Shared { problem, settings, starts, .. } = shared;
        let prober = self.prober.get_or_insert_with(|| {
            let prober = Prober::new(problem, settings, BREADTH, 0);
            if shared.goal == Goal::Count { prober.pruning(starts) } else { prober }
        });
        let (began, mut nodes, mut rounds) = (Instant::now(), 0.0, 0.0);
        while rounds == 0.0 || began.elapsed() < INTERVAL / SHARE {
            for Work { starts: range, cursor } in parts {
                nodes += prober.probe_from(&starts[range.start], cursor).nodes;
                let later = &starts[range.start + 1..range.end];
                nodes += if later.is_empty() { 0.0 } else { prober.probe(later).nodes };
            }
            rounds += 1.0;
        }
        self.clock(shared).due = Instant::now() + INTERVAL.max(began.elapsed() * SHARE);

        self.rounds += 1;
        let (done, newest) = (shared.nodes.load(Relaxed) as f64, NEWEST.max(1.0 / f64::from(self.rounds)));
        let carried = (self.left - (done - self.done)).max(0.0);
        (self.left, self.done) = (carried * (1.0 - newest) + nodes / rounds * newest, done);
        let clock = self.clock(shared);
        let seconds_per_node = clock.begun.elapsed().as_secs_f64() / (done - clock.nodes_before).max(1.0);
        let (seconds, elapsed) = (self.left * seconds_per_node, done * seconds_per_node);
        settings.monitor.forecast(Some(seconds + settings.parts_ahead * (seconds + elapsed)));
    }
}
