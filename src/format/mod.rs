//! Readers and writers.

mod answer_json;
mod builtin;
pub(crate) mod dlx;
mod encoding;
pub(crate) mod export;
mod faces_json;
mod foreign;
mod input_format;
pub(crate) mod life;
mod matrix;
mod model;
mod models;
pub(crate) mod net;
mod optimum_json;
pub(crate) mod paint;
mod picture;
mod polycube;
mod reason_json;
mod recognise;
mod regions;
mod saved;
mod shard_json;
pub(crate) mod solid;
mod soma;
mod sudoku;
mod suggest;
pub(crate) mod toml_model;
mod xcc;
pub(crate) mod xmpuzzle;

pub(crate) use encoding::unreadable;
pub use input_format::InputFormat;
pub use model::{Expect, Model};
pub use models::Models;
pub use saved::{Saved, SavedAnswers};
