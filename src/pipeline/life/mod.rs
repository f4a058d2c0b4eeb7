//! Life in any number of dimensions, forward and backward.

mod backward;
mod evolution;
mod generation;

pub use crate::model::life::{LifePattern, LifeRule, LifeSlice, LifeSlices, LifeWindow};
pub use evolution::Evolution;
pub use generation::Generation;
