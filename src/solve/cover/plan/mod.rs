//! The automatic engine: a few probes size the search, and a small share of that pays for each way to shorten it.
//!
//! Every choice is made by counted work and not by the clock, so a run on one thread repeats node for node.

mod competitor;
mod planner;
mod sizing;
mod symmetry;
mod weighting;

pub use competitor::{Competitor, count_beside};
pub use planner::{DEEPEST, Notes, Plan, Search, Speedups, Sweep, plan};
pub use sizing::{BREADTH, OVERRUN, after_overrun, first_run, is_promising, likely_work};
pub use symmetry::Classes;
