//! The best solution of a puzzle or of a program.

mod all;
mod claim;
pub(crate) mod driver;
pub(crate) mod problem;
mod prove;
pub(crate) mod puzzle;
#[cfg(test)]
mod tests;
#[cfg(feature = "full")]
pub(crate) mod veripb;

pub use all::OptimalSolutions;
