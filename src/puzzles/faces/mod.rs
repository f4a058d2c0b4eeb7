//! Compiles the assemblies of a cube to a set packing: the most faces that share no facelet and no assembly.

mod candidates;
mod census;
mod kit;
mod showing;

pub use candidates::Candidates;
pub use census::Census;
pub use kit::{Kit, Part};
pub use showing::footprint;
