//! Pages for a browser: single files that hold their data, their style and their viewer.
//!
//! The pipeline gathers what [`net`] shows: call `NetMap::page`.

pub(crate) mod document;
mod letters;
mod scene;

pub(crate) use scene::{scene, solutions};
