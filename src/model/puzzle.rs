//! Everything that can be counted and solved.

use super::{Cover, Packing, Snake, Stack};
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
