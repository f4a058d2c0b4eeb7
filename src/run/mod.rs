//! The one place where compiling, solving and checking meet.

pub(crate) mod apart;
mod burnside;
mod census;
mod compilation;
mod compiled;
mod count;
mod estimate;
mod explain;
mod find;
mod generate_snake;
mod judge;
mod merge;
#[cfg(feature = "ilp")]
pub(crate) mod optimize;
mod presolved;
#[cfg(feature = "ilp")]
pub(crate) mod program;
pub(crate) mod prove;
mod puzzle;
#[cfg(feature = "ilp")]
pub mod report;
mod representatives;
mod restriction;
#[cfg(feature = "files")]
mod resume;
mod sample;
mod shard;
pub(crate) mod solutions;
mod solver;
mod symmetries;
#[cfg(feature = "ilp")]
mod tally;
mod tester;

pub use apart::ComesApart;
pub use compiled::{Compiled, Question};
pub use find::Decision;
#[cfg(feature = "ilp")]
pub use optimize::OptimalSolutions;
pub use prove::ProofTarget;
#[cfg(feature = "files")]
pub use resume::{ListingOptions, SavedListing};
pub use shard::ShardPlan;
pub use solutions::Solutions;
pub use solver::Solver;
pub(crate) use solver::with_grace;
