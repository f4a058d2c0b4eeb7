//! Drawings for people.

mod answer;
#[cfg(feature = "full")]
pub(crate) mod booklet;
mod canvas;
mod catalogue;
pub(crate) mod labels;
mod layers;
pub(crate) mod moves;
#[cfg(feature = "full")]
pub(crate) mod page;
#[cfg(feature = "full")]
pub(crate) mod paper;
#[cfg(feature = "full")]
pub(crate) mod pdf;
mod reason;
#[cfg(feature = "full")]
mod rules;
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
