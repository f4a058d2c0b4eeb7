//! Pictures on the faces of a cube: what a [`Painting`](crate::Painting) takes, and how it is printed.

mod images;
mod layout;
pub(crate) mod painting;
mod replacing;
mod report;
mod table;
mod view;

pub use painting::Picture;
pub use report::PaintReport;
pub use view::{Paper, Printing};
