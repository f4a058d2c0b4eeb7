//! What a back end says. None of it has been checked.

use crate::model::{Limit, Multipliers};

/// What the back end makes of a program whose variables may be fractions.
#[derive(Clone, Debug)]
pub(crate) enum Relaxed {
    Solved { values: Vec<f64>, multipliers: Multipliers },
    Infeasible,
    Stopped,
}

/// How the back end says that its branch and bound ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// No solution is better than the last candidate.
    Optimal,
    Infeasible,
    Stopped(Limit),
}
