//! The one place where compiling, solving and checking meet.

mod faces;
mod program;
mod solver;

pub use faces::*;
pub use program::*;
pub use solver::Solver;
