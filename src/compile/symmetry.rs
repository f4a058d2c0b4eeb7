//! The symmetries of a compiled puzzle.

use crate::model::{Error, Meter, Puzzle};
use itertools::Itertools;

/// A rotation or a reflection. It takes next to no memory until its table is asked for.
pub trait Symmetry: Send + Sync {
    /// The sorted options of a solution's image, if that is a solution too.
    fn image(&self, solution: &[u32]) -> Option<Vec<u32>>;

    /// The image of every option. The reflection of a [`Mirror::Partial`] has no such table.
    fn table(&self, meter: &mut Meter) -> Result<Vec<u32>, Error>;

    fn boxed(symmetries: Vec<Self>) -> Vec<Box<dyn Symmetry>>
    where
        Self: Sized + 'static,
    {
        symmetries.into_iter().map(|symmetry| Box::new(symmetry) as _).collect()
    }
}

/// What a mirror does with the solutions of a puzzle.
pub enum Mirror {
    /// These reflections, if there are any, turn every solution into one. With the rotations they form a group.
    Whole(Vec<Box<dyn Symmetry>>),
    /// Only some solutions have an image, since a piece has no twin or its twin has another range.
    Partial {
        /// Any one of the reflections.
        reflection: Box<dyn Symmetry>,
        /// The *mirrorable part*: the puzzle that has just those solutions.
        part: Puzzle,
    },
}

impl Symmetry for Vec<u32> {
    fn image(&self, solution: &[u32]) -> Option<Vec<u32>> {
        Some(solution.iter().map(|&option| self[option as usize]).sorted_unstable().collect())
    }

    fn table(&self, _: &mut Meter) -> Result<Vec<u32>, Error> {
        Ok(self.clone())
    }
}
