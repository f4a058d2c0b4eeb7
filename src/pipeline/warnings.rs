//! What is legal in a puzzle, but probably a mistake.

use crate::model::{Error, Puzzle};
use crate::puzzles::pack;

impl Puzzle {
    /// What is legal but probably a mistake, such as congruent pieces with different names.
    pub fn warnings(&self) -> Vec<Error> {
        match self {
            Self::Packing(packing) => pack::congruence_warnings(packing),
            _ => Vec::new(),
        }
    }
}
