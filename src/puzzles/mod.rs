//! One compiler for each kind of puzzle.

mod encoding;
pub mod faces;
pub(crate) mod life;
pub(crate) mod net;
pub mod pack;
pub(crate) mod paint;
pub mod snake;
mod stack;
mod symmetry;

pub use encoding::{Encoding, compile};
pub use symmetry::{Mirror, Symmetry};
