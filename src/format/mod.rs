//! Readers and writers.

mod answer_json;
mod builtin;
pub(crate) mod dlx;
mod encoding;
pub(crate) mod export;
mod faces_json;
mod model;
mod optimum_json;
mod picture;
mod reason_json;
mod recognise;
mod saved;
mod suggest;
pub(crate) mod toml_model;
pub(crate) mod xmpuzzle;

pub use model::{Expect, Model};
pub use saved::{Saved, SavedAnswers};
