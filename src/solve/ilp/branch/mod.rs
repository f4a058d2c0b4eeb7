//! The branch and cut: its root, its nodes, and the order in which they are taken.

mod bounding;
mod branching;
mod explore;
mod parts;
pub mod pseudocosts;
mod root;
mod separation;
pub mod tree;
pub mod warm_start;

pub use bounding::fraction;
