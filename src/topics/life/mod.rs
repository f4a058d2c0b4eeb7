//! Life in any number of dimensions, forward and backward.

mod backward;
mod census;
mod diagram;
mod evolution;
pub(crate) mod generation;
mod matrix;
mod plane;
mod read;
mod report;
mod step;
pub(crate) mod view;

pub use crate::model::life::{LifeSlice, LifeSlices, LifeWindow};
pub use backward::{predecessor, still_life};
pub use evolution::Evolution;
pub use generation::Generation;
pub use report::{GenerationReport, LifeReport, PredecessorReport, StillLifeReport};
