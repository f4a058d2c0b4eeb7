//! One compiler for each kind of puzzle.

mod encoding;
pub mod faces;
pub mod pack;

pub use encoding::{Encoding, compile};
