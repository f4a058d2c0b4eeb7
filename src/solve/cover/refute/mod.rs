//! Looks for a weight on each item that shows that there is no solution.
//!
//! The weight of a solution is that of its options, and also that of the uses of its items. The two totals may differ
//! in their size, or in their remainder. An entry with a colour weighs nothing, since any number may share an item.

mod congruence;
mod relaxation;

pub use congruence::Congruences;
pub use relaxation::Relaxation;

/// How a run ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Progress {
    Paused,
    /// The weights.
    Refuted(Vec<i64>),
    /// This method finds none.
    Failed,
}
