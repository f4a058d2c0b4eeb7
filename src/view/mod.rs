//! Drawings for people.

mod answer;
mod canvas;
pub(crate) mod labels;
mod layers;
pub(crate) mod page;
mod reason;
pub(crate) mod scene;
mod snake;
pub(crate) mod solid;
mod stack;
pub(crate) mod svg;
pub(crate) mod terminal;
pub(crate) mod upright;

pub use terminal::Ink;
