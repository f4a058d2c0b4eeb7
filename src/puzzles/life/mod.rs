//! Life: a simulation going forward, and a cover going backward.

pub mod backward;
mod census;
pub mod diagram;
pub mod plane;
mod step;
