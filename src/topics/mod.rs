//! The subjects that have their own logic, files and drawings, one to a folder.

pub mod design;
pub mod faces;
pub mod life;
pub mod nets;
pub mod paint;
