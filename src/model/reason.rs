//! Why a puzzle has no solution.

use super::Cell;
use num_integer::gcd;

/// A short argument that a puzzle has no solution, which the checker has verified.
///
/// It is displayed as a paragraph of plain words. [`Solver::explain`](crate::Solver::explain) finds one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub(crate) argument: Argument,
    /// The argument looks at placements, and the pieces may not be turned over.
    pub(crate) one_sided: bool,
}

/// The size of the largest weight, which keeps every total within `i64`.
pub(crate) const HEAVIEST: i64 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Argument {
    /// The pieces cannot have as many cells as must be covered. `ranged`: some numbers of copies are open.
    Volume { cells: usize, ranged: bool, totals: Totals },
    /// A required piece has no placement.
    Misfit { piece: String },
    /// A required cell is in no placement.
    Uncovered { cell: Cell },
    /// With a weight on each cell of the target, in order, the pieces cannot cover the right total.
    Colouring { weights: Vec<(Cell, i64)>, shares: Vec<Share>, totals: Totals },
    /// An item is in fewer options than it needs.
    Scarce { item: String, options: usize, needed: u32 },
    /// With a weight on each item, in order, the options cannot have the right total.
    Weighting { weights: Vec<(String, i64)>, totals: Totals },
}

/// The numbers from `least` to `most` in steps of `step`, which is 0 only if there is just one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub least: i64,
    pub most: i64,
    pub step: i64,
}

/// What one piece can add to the total of a colouring.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub piece: String,
    /// The fewest and the most copies that the puzzle and its volumes allow.
    pub copies: (i64, i64),
    /// The weight under one copy, wherever it lies.
    pub covers: Span,
}

/// Two ways to add up the weight of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Totals {
    /// The least and the most, by the cells or the items.
    pub needed: (i64, i64),
    /// By the pieces or the options.
    pub possible: Span,
}

impl Span {
    pub fn only(value: i64) -> Self {
        Self { least: value, most: value, step: 0 }
    }

    /// The smallest span that holds this one and `value`.
    pub fn with(self, value: i64) -> Self {
        let step = gcd(self.step, value - self.least);
        Self { least: self.least.min(value), most: self.most.max(value), step }
    }

    /// Holds the sum of any number of this span and any of the other.
    pub fn plus(self, other: Self) -> Self {
        let step = gcd(self.step, other.step);
        Self { least: self.least + other.least, most: self.most + other.most, step }
    }

    /// Holds the sum of between `fewest` and `most` numbers of this span.
    pub fn times(self, (fewest, most): (i64, i64)) -> Self {
        let step = gcd(if most > 0 { self.step } else { 0 }, if fewest < most { self.least } else { 0 });
        let least = (fewest * self.least).min(most * self.least);
        Self { least, most: (fewest * self.most).max(most * self.most), step }
    }
}
