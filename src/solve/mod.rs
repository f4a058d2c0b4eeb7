//! The engines. They know covers, groups and programs, and nothing of puzzles.

mod agenda;
mod auto;
mod automorphisms;
mod bits;
pub(crate) mod cheapest;
mod counting;
mod dancing_links;
mod estimate;
mod forecast;
mod group;
mod harvest;
pub(crate) mod ilp;
mod listing;
mod memo;
mod monitor;
mod orbits;
mod partition;
mod probe;
mod problem;
pub(crate) mod prove;
mod random;
mod reduce;
mod residue;
mod sample;
mod settings;
pub(crate) mod shard;
mod shared;
mod state;
pub(crate) mod task;
mod team;
pub(crate) mod temporary;
mod tournament;
mod trace;
mod walker;
mod worker;

pub use bits::Simd;
pub(crate) use counting::{Tally, count, earlier_conjugates};
pub(crate) use estimate::estimate;
pub(crate) use group::{Group, fold};
pub(crate) use listing::{Listing, Unlisted};
pub use monitor::Monitor;
pub(crate) use random::Random;
pub(crate) use sample::Urn;
pub use settings::Engine;
pub(crate) use settings::Settings;
pub use temporary::remove_temporaries;

#[cfg(test)]
pub(crate) mod tests;
