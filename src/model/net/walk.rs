//! Where a path leads.

use super::Facing;
use crate::model::serialize;
use num_bigint::BigUint;
use serde::Serialize;

/// A cell of a map, and the way that the walker faces on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct WalkPosition {
    /// From 1.
    pub row: usize,
    /// From 1.
    pub column: usize,
    /// The direction of the next step.
    pub facing: Facing,
}

impl WalkPosition {
    /// 1000 times the row, plus 4 times the column, plus the facing.
    pub fn password(&self) -> u64 {
        1000 * self.row as u64 + 4 * self.column as u64 + self.facing as u64
    }
}

/// A step off the edge of the map, and back on to it elsewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WalkWrap {
    /// Which step of its leg this is, from 1.
    pub step: usize,
    /// Before the step.
    pub from: WalkPosition,
    /// After it.
    pub to: WalkPosition,
}

/// What one step count of a path did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct WalkLeg {
    /// Where it began.
    pub from: WalkPosition,
    /// Where it ended.
    pub to: WalkPosition,
    /// The steps taken.
    #[serde(serialize_with = "serialize::text")]
    pub steps: BigUint,
    /// Whether a wall cut it short.
    pub blocked: bool,
    /// If the walker came round to [`Self::from`], the steps in one lap.
    pub lap: Option<usize>,
    /// The wraps, up to the end of the first lap.
    pub wraps: Vec<WalkWrap>,
}

/// A path followed to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walk {
    /// The first floor cell of the top row, facing right.
    pub start: WalkPosition,
    /// One leg for each step count of the path.
    pub route: Vec<WalkLeg>,
    /// After the last instruction.
    pub end: WalkPosition,
}
