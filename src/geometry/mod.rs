//! Lattices, their motions, and shapes on them.

mod cell_index;
pub mod cubies;
mod lattice;
mod motion;
mod page;
pub mod polyforms;
mod shape;
pub mod surface;

pub use cell_index::CellIndex;
pub use lattice::Lattice;
pub use motion::{IDENTITY, Matrix, add, multiply, subtract, transform};
pub use page::{Tile, sides};
pub use shape::{Bounds, Shape};
