//! Solutions.

use super::{Disassembly, Placement, serialize};
use serde::Serialize;

/// One solution of a [`Puzzle`](super::Puzzle).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Answer {
    /// For a matrix: the chosen options, numbered from 0.
    Options(Vec<usize>),
    /// For a packing, a stack or a snake cube: where each piece lies.
    Placements(Vec<Placement>),
    /// For an integer program: the name and the value of each variable.
    #[serde(serialize_with = "serialize::map")]
    Variables(Vec<(String, i64)>),
    /// For a packing that [must come apart](super::Puzzle::coming_apart): where each piece lies, and the moves.
    #[serde(untagged)]
    Disassembly(Disassembly),
}

impl Answer {
    /// Where each piece lies. A matrix has no pieces, so its answer has none.
    pub fn placements(&self) -> &[Placement] {
        match self {
            Self::Options(_) | Self::Variables(_) => &[],
            Self::Placements(placements) | Self::Disassembly(Disassembly { placements, .. }) => placements,
        }
    }
}
