//! Drawings for people.

mod answer;
mod faces;
mod labels;
mod layers;
mod terminal;

pub use terminal::Ink;
