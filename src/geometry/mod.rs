//! Lattices, their motions, and shapes on them.

mod cell_index;
pub(crate) mod cubies;
mod lattice;
mod motion;
mod neighbours;
mod picture;
pub(crate) mod polyforms;
mod shape;
mod target;
mod tilings;

pub use cell_index::CellIndex;
pub use lattice::Lattice;
pub use motion::{IDENTITY, Matrix, add, multiply, subtract, transform};
pub use neighbours::{corners, sides, slides, swept};
pub use picture::ball_in_hex_layer;
pub use shape::{Bounds, Shape};
pub use target::{SiteMap, Sites, keeps_wrap, wrapped};
pub use tilings::{Form, Picture, Tile};
