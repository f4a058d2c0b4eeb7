//! The checker's own matrix of a puzzle, by brute force. Every proof speaks of this one.

mod packing;
mod rebuilt;
mod rules;
mod snake;
mod stack;
mod symmetry;
mod twins;

pub use rebuilt::{Permutation, Rebuilt};

use crate::model::{Budget, Error, Meter, Puzzle, needs_matrix};

/// Fails only if the puzzle is beyond the limits on size, or the budget runs out.
pub fn rebuild(puzzle: &Puzzle, budget: &dyn Budget) -> Result<Rebuilt, Error> {
    match puzzle {
        Puzzle::Cover(cover) => Ok(rebuilt::matrix(cover)),
        Puzzle::Packing(packing) => packing::rebuild(packing, budget),
        Puzzle::Stack(stack) => stack::rebuild(stack),
        Puzzle::Snake(snake) => snake::rebuild(snake),
        Puzzle::Program(_) => Err(needs_matrix()),
    }
}

/// The *mirrorable part* of a puzzle whose pieces are not their own mirror image: the puzzle of those solutions that a
/// mirror turns into solutions. None if there is no such part, or no reflection of it to count.
pub fn mirrorable_part(puzzle: &Puzzle, budget: &dyn Budget) -> Result<Option<Rebuilt>, Error> {
    let Puzzle::Packing(packing) = puzzle else { return Ok(None) };
    let Some(part) = twins::mirrorable(packing, &mut Meter::new(budget))? else { return Ok(None) };
    let part = rebuild(&part.into(), budget)?;
    Ok((!part.is_hopeless && part.symmetries.len() > part.rotations).then_some(part))
}
