//! Folds maps, walks on them, and finds the nets of boxes.

pub mod fold;
mod followers;
mod forest;
pub mod shapes;
pub mod squares;
pub mod unfold;
pub mod walk;
