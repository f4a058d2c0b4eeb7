//! BurrTools' `.xmpuzzle` files.

mod voxels;
mod write;

pub(crate) use write::write;

/// BurrTools keeps a cell's colour in six bits.
const MOST_COLOURS: u32 = 63;
