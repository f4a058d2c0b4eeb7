//! What random probes say about a count.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use std::time::Duration;

/// An estimate, and the range in which the true value most likely lies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The estimate.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end. Rare, large subtrees that no probe met can put the truth above it.
    pub high: f64,
}

/// The likely size of a count.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The raw solutions.
    pub solutions: Interval,
    /// The nodes that the count would visit.
    pub nodes: Interval,
    /// The time that it would take on this machine, with the same settings.
    pub seconds: Interval,
    /// The number of probes.
    pub probes: u64,
    /// The raw count, if it was quick enough to be made in full. The intervals are then points.
    pub exact: Option<BigUint>,
}

impl Estimate {
    /// The figures of a count that has been made.
    pub(crate) fn exactly(count: BigUint, nodes: u64, time: Duration) -> Self {
        let point = |value: f64| Interval { value, low: value, high: value };
        let solutions = point(count.to_string().parse().map_or(f64::MAX, |count: f64| count.min(f64::MAX)));
        Self {
            solutions,
            nodes: point(nodes as f64),
            seconds: point(time.as_secs_f64()),
            probes: 0,
            exact: Some(count),
        }
    }
}

impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Figures<T> {
            solutions: T,
            nodes: T,
            seconds: T,
        }
        #[derive(Serialize)]
        struct Keys {
            #[serde(flatten)]
            values: Figures<f64>,
            intervals: Figures<[f64; 2]>,
            probes: u64,
            exact: Option<String>,
        }
        let Self { solutions, nodes, seconds, probes, .. } = *self;
        let ends = |interval: Interval| [interval.low, interval.high];
        let keys = Keys {
            values: Figures { solutions: solutions.value, nodes: nodes.value, seconds: seconds.value },
            intervals: Figures { solutions: ends(solutions), nodes: ends(nodes), seconds: ends(seconds) },
            probes,
            exact: self.exact.as_ref().map(ToString::to_string),
        };
        keys.serialize(out)
    }
}
