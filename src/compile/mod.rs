//! One compiler for each kind of puzzle.

mod encoding;
pub(crate) mod pack;
pub(crate) mod snake;
mod stack;
mod symmetry;

pub use encoding::{Encoding, compile};
pub use symmetry::{Mirror, Symmetry};
