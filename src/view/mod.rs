//! Drawings for people.

mod answer;
mod canvas;
mod faces;
mod labels;
mod layers;
pub(crate) mod life;
pub(crate) mod net;
pub(crate) mod page;
pub(crate) mod paint;
mod reason;
pub(crate) mod scene;
mod snake;
mod stack;
pub(crate) mod svg;
mod terminal;
pub(crate) mod upright;

pub use terminal::Ink;
