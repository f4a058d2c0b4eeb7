//! BurrTools' `.xmpuzzle` files.

mod read;
mod voxels;
mod write;
mod xml;

pub(super) use read::read;
pub(crate) use write::write;

/// BurrTools keeps a cell's colour in six bits.
const MOST_COLOURS: u32 = 63;
