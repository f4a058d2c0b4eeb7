//! Drawings for people.

mod faces;

pub use faces::*;
