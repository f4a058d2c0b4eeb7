//! Integer programs: their optimum, one solution, all of them, and their number.

pub(crate) mod listing;
pub(crate) mod optimum;
pub(crate) mod rays;
