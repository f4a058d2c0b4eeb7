//! One compiler for each kind of puzzle.

mod dispatch;
mod encoding;
pub(crate) mod pack;
mod snake;
mod stack;
mod symmetry;

pub use dispatch::compile;
pub use encoding::Encoding;
pub use symmetry::{Mirror, Symmetry};
