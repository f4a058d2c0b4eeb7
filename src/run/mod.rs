//! The one place where compiling, solving and checking meet.

mod count;
mod estimate;
mod explain;
mod merge;
pub(crate) mod optimize;
pub(crate) mod program;
pub(crate) mod prove;
mod puzzle;
mod remarks;
mod representatives;
mod sample;
mod saved_listing;
mod shard;
mod snake;
pub(crate) mod solutions;
mod solver;
mod symmetries;

pub use remarks::RemarkChecker;
pub use saved_listing::{ListingOptions, SavedListing};
pub use solutions::Solutions;
pub use solver::Solver;
