//! Drawings for people.

mod answer;
mod canvas;
mod faces;
mod labels;
mod layers;
pub(crate) mod life;
pub(crate) mod net;
mod reason;
mod snake;
mod stack;
mod terminal;

pub use terminal::Ink;
