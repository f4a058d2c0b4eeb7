//! Life in any number of dimensions.

mod rule;

pub use rule::LifeRule;

use super::Cell;
use num_bigint::BigUint;
use serde::Serialize;

/// The live cells of a start or a target, flat or in layers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LifePattern {
    /// Sorted, without repeats.
    pub(crate) cells: Vec<Cell>,
    pub(crate) rule: Option<LifeRule>,
}

impl LifePattern {
    /// The size of a coordinate, which leaves room in an `i32` for margins and for the checker's cycles.
    pub(crate) const REACH: i32 = 1_000_000_000;

    pub(crate) fn new(mut cells: Vec<Cell>, rule: Option<LifeRule>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        Self { cells, rule }
    }

    /// The live cells as x, y and z, in order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The rule that its file names, if any.
    pub fn rule(&self) -> Option<&LifeRule> {
        self.rule.as_ref()
    }

    /// Whether a cell lies off the plane z = 0.
    pub fn is_layered(&self) -> bool {
        self.cells.iter().any(|cell| cell[2] != 0)
    }
}

/// A rectangle of the plane, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LifeWindow {
    /// The least x and y.
    pub min: [i32; 2],
    /// The greatest x and y.
    pub max: [i32; 2],
}

impl LifeWindow {
    /// The square of this side whose least corner is the origin.
    pub fn square(side: u32) -> Self {
        Self { min: [0; 2], max: [side.min(LifePattern::REACH as u32) as i32 - 1; 2] }
    }
}

/// The live cells of a generation in one plane parallel to x and y.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LifeSlice {
    /// Its coordinates on the third and later axes.
    pub at: Vec<i64>,
    /// The slices that it stands for, itself included: those reached by negating and permuting the extra axes.
    #[serde(serialize_with = "super::serialize::text")]
    pub copies: BigUint,
    /// The x and y of each live cell, row by row.
    pub cells: Vec<[i64; 2]>,
}

/// The first slices of a generation that are not empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LifeSlices {
    /// In order of their coordinates.
    #[serde(rename = "slices")]
    pub shown: Vec<LifeSlice>,
    /// The slices with live cells that none of those stands for.
    #[serde(serialize_with = "super::serialize::text")]
    pub omitted: BigUint,
}
