//! Pictures on the faces of a cube: what a [`Painting`](crate::Painting) takes, and how it is printed.

mod apart;
mod images;
mod layout;
pub(crate) mod painting;
mod replacing;
mod table;
mod view;

pub use painting::Picture;
pub use view::{Paper, Printing};
