//! Lattices, their motions, and shapes on them.

mod cell_index;
pub(crate) mod cubies;
mod lattice;
mod motion;
mod page;
pub(crate) mod polyforms;
mod shape;
mod slides;

pub use cell_index::CellIndex;
pub use lattice::Lattice;
pub use motion::{IDENTITY, Matrix, add, multiply, subtract, transform};
pub use page::{Tile, sides};
pub use shape::{Bounds, Shape};
pub use slides::{slides, swept};
