//! Takes assemblies apart by straight slides. `docs/internals/taking-apart.md` explains the method.

mod blocking;
mod disassembler;
mod groups;
mod nogoods;
mod plan;
mod positions;
mod rooms;
mod search;
mod set;
#[cfg(test)]
mod tests;
mod verdict;

pub use disassembler::Disassembler;
pub use rooms::Placed;
pub use search::Opening;
