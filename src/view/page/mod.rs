//! Pages for a browser: single files that hold their data, their style and their viewer.
//!
//! The pipeline gathers what [`net`] shows: call `NetMap::page`.

mod document;
mod letters;
mod life;
mod net;
mod scene;
mod trail;

pub(crate) use life::{Cycle, life};
pub(crate) use net::{Nets, Sheet, net};
pub(crate) use scene::{scene, solutions};
