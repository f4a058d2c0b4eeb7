//! The one place where compiling, solving and checking meet.

mod atomic;
mod checkpoint;
mod count;
mod estimate;
mod explain;
mod export;
mod faces;
pub(crate) mod life;
mod merge;
pub(crate) mod net;
mod optimize;
pub(crate) mod paint;
mod program;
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

pub use explain::*;
pub use export::*;
pub use life::*;
pub use net::*;
pub use paint::*;
pub use remarks::RemarkChecker;
pub use saved_listing::{ListingOptions, SavedListing};
pub use solutions::Solutions;
pub use solver::Solver;
