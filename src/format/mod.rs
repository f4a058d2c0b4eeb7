//! Readers and writers.

mod answer_json;
mod builtin;
pub(crate) mod dlx;
mod encoding;
mod faces_json;
mod model;
mod picture;
mod recognise;
mod saved;
mod suggest;
mod toml_model;

pub use model::{Expect, Model};
pub use saved::{Saved, SavedAnswers};
