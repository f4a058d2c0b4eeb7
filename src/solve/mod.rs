//! The engines. They know covers, groups and programs, and nothing of puzzles.

mod agenda;
mod bits;
pub(crate) mod cheapest;
mod counting;
mod dancing_links;
mod group;
mod harvest;
pub(crate) mod ilp;
mod listing;
mod orbits;
mod problem;
mod random;
mod settings;
mod shared;
mod state;
mod team;
mod tournament;
mod walker;
mod worker;

pub use bits::Simd;
pub(crate) use counting::{ClassCounter, count};
pub(crate) use group::Group;
pub(crate) use listing::Listing;
pub(crate) use random::Random;
pub(crate) use settings::Settings;
pub use settings::{Engine, Monitor};

#[cfg(test)]
mod tests;
