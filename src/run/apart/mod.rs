//! Taking apart: one assembly, or all those of a packing.

mod assembly;
mod levels;
pub(super) mod preference;

pub use assembly::ComesApart;
pub(crate) use assembly::briefly;
