//! Drawings for people.

mod answer;
mod canvas;
pub(crate) mod labels;
mod layers;
pub(crate) mod moves;
#[cfg(feature = "full")]
pub(crate) mod page;
mod reason;
#[cfg(feature = "full")]
pub(crate) mod scene;
mod snake;
#[cfg(feature = "full")]
pub(crate) mod solid;
mod stack;
#[cfg(feature = "full")]
pub(crate) mod svg;
pub(crate) mod terminal;
#[cfg(feature = "full")]
pub(crate) mod upright;

pub use terminal::Ink;
