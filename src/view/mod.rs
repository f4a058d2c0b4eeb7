//! Drawings for people.

mod answer;
mod canvas;
mod faces;
mod labels;
mod layers;
mod reason;
mod terminal;

pub use terminal::Ink;
