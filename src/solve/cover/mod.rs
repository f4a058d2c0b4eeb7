//! The engines for exact covers.

pub(crate) mod bits;
mod counting;
mod dancing_links;
mod estimate;
mod find;
mod first;
mod learn;
mod listing;
mod memo;
mod pack;
pub(crate) mod partition;
mod plan;
pub(crate) mod problem;
pub(crate) mod prove;
mod reduce;
mod refute;
pub(crate) mod residue;
mod sample;
pub(crate) mod search;
pub(crate) mod shard;
pub(crate) mod state;
mod symmetry;
pub(crate) mod task;
#[cfg(test)]
pub(crate) mod tests;

pub use counting::{Tally, count, earlier_conjugates};
pub use estimate::estimate;
pub use find::{Finder, Finding, Method, Refutation};
pub use first::find;
pub use listing::{Listing, Unlisted};
pub use reduce::presolve;
pub use sample::Urn;
#[cfg(feature = "ilp")]
pub(crate) use symmetry::automorphisms;
pub use symmetry::group::{Group, fold};
