//! The table of painted facelets, and the images that go on them.

pub mod images;
pub mod table;
