//! One compiler for each kind of puzzle.

pub mod faces;
pub mod pack;
