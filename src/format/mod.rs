//! Readers and writers.

pub(crate) mod answer_json;
mod blocking;
mod builtin;
mod dlx;
pub(crate) mod encoding;
pub(crate) mod export;
mod foreign;
mod input_format;
mod matrix;
mod model;
mod models;
pub(crate) mod optimum_json;
pub(crate) mod picture;
mod polycube;
mod program;
mod recognise;
mod regions;
mod remarks;
mod saved;
mod shard_json;
mod single;
mod soma;
mod sudoku;
pub(crate) mod suggest;
pub(crate) mod toml_model;
mod xcc;
pub(crate) mod xmpuzzle;

pub use input_format::InputFormat;
pub use model::{Expect, Model};
pub use models::Models;
pub(crate) use remarks::Remarks;
pub use saved::{Saved, SavedAnswers};
