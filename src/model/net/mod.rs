//! Nets of cubes and boxes: maps, their foldings, and walks on them.

mod folding;
mod map;
mod walk;

pub use folding::{BoxSize, Folding, Misfold, Net, NetFace, Transition};
pub use map::{Facing, NetMap, PathMove};
pub use walk::{Walk, WalkLeg, WalkPosition, WalkWrap};
