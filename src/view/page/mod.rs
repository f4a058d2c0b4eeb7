//! Pages for a browser: single files that hold their data, their style and their viewer.

pub(crate) mod document;
mod layers;
mod letters;
mod scene;

pub(crate) use layers::{layers, outline};
pub(crate) use scene::{data, scene, solutions};
