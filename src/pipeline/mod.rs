//! The one place where compiling, solving and checking meet.

mod count;
mod faces;
#[cfg(test)]
mod pack_tests;
mod program;
mod puzzle;
pub(crate) mod solutions;
mod solver;

pub use solutions::Solutions;
pub use solver::Solver;
