//! Chooses the compiler for a puzzle.

use super::encoding::Encoding;
use super::pack::PackEncoding;
use super::snake::SnakeEncoding;
use super::stack::StackEncoding;
use crate::model::{Budget, Error, Puzzle};

pub fn compile(puzzle: &Puzzle, budget: &dyn Budget) -> Result<Box<dyn Encoding>, Error> {
    Ok(match puzzle {
        Puzzle::Cover(cover) => Box::new(cover.clone()),
        Puzzle::Packing(packing) => Box::new(PackEncoding::new(packing, budget)?),
        Puzzle::Stack(stack) => Box::new(StackEncoding::new(stack)?),
        Puzzle::Snake(snake) => Box::new(SnakeEncoding::new(snake)?),
        Puzzle::Program(_) => return Err(crate::model::needs_matrix()),
    })
}
