//! What the compilers can say about a puzzle without a search.

use crate::compile::{compile, pack};
use crate::model::{Cover, Error, Puzzle, Unlimited};

impl Puzzle {
    /// What is legal but probably a mistake, such as congruent pieces with different names.
    pub fn warnings(&self) -> Vec<Error> {
        match self {
            Self::Packing(packing) => pack::congruence_warnings(packing),
            _ => Vec::new(),
        }
    }

    /// The matrix that is searched. It has one solution for each raw solution of the puzzle.
    ///
    /// A snake cube's has one for each assembly whose lines meet, with closed loops or without.
    ///
    /// # Errors
    /// If it would be beyond the limits on size.
    pub fn to_cover(&self) -> Result<Cover, Error> {
        Ok(compile(self, &Unlimited)?.cover().clone())
    }
}
