//! Everything that can be counted and solved.

use super::{Cover, Error, Packing, Program, Snake, Stack};
use std::sync::Arc;

/// A problem of any kind. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// A bare exact-cover matrix.
    Cover(Cover),
    /// Pieces and a target.
    Packing(Arc<Packing>),
    /// Instant Insanity.
    Stack(Arc<Stack>),
    /// A snake cube.
    Snake(Arc<Snake>),
    /// An integer program. It has no matrix, so it can only be optimised, solved, listed, counted, checked and exported.
    Program(Arc<Program>),
}

impl From<Cover> for Puzzle {
    fn from(cover: Cover) -> Self {
        Self::Cover(cover)
    }
}

impl From<Packing> for Puzzle {
    fn from(packing: Packing) -> Self {
        Self::Packing(Arc::new(packing))
    }
}

impl From<Stack> for Puzzle {
    fn from(stack: Stack) -> Self {
        Self::Stack(Arc::new(stack))
    }
}

impl From<Snake> for Puzzle {
    fn from(snake: Snake) -> Self {
        Self::Snake(Arc::new(snake))
    }
}

impl From<Program> for Puzzle {
    fn from(program: Program) -> Self {
        Self::Program(Arc::new(program))
    }
}

/// What is said where a program is given, but a matrix is needed.
pub(crate) fn needs_matrix() -> Error {
    let remedy = "a program can be optimised with a proof, solved, listed, counted, checked and exported";
    Error::input("this needs a puzzle or a matrix, but is given an integer program", remedy)
}
