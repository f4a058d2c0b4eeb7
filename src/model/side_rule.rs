//! Rules that lie outside the matrix.

use super::Puzzle;

/// A rule that no matrix states, so that each solution of the matrix has to be tested. Symmetries must keep it.
#[derive(Clone, Copy)]
pub(crate) struct SideRule {
    /// What it forbids, in the plural. Checkpoints hold this.
    pub forbids: &'static str,
    /// How a user can do without it.
    pub remedy: &'static str,
}

impl Puzzle {
    pub(crate) fn side_rule(&self) -> Option<SideRule> {
        match self {
            Self::Snake(snake) if !snake.loops => Some(SideRule {
                forbids: "loops",
                remedy: "set `loops = true` to allow all the drawings that match",
            }),
            _ => None,
        }
    }
}
