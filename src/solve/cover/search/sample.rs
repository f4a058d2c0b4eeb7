//! What probes and beams estimate.

/// Weights stop growing here, so that their squares stay finite.
pub const HEAVIEST: f64 = 1e150;

/// What one probe makes of the whole search.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub solutions: f64,
    pub nodes: f64,
    pub work: f64,
}
