//! What every compiler gives the pipeline.

use super::pack::PackEncoding;
use super::snake::SnakeEncoding;
use super::stack::StackEncoding;
use super::{Mirror, Symmetry};
use crate::model::{Answer, Budget, Cover, Error, Meter, Objective, Puzzle, Rule};

/// A puzzle as a cover, whose solutions are the puzzle's, one for one, if [`Self::admits`] them.
pub trait Encoding: Send + Sync {
    fn cover(&self) -> &Cover;

    /// Whether [`Self::admits`] may refuse a solution, as it does only for a snake cube that forbids loops.
    fn has_side_rule(&self) -> bool {
        false
    }

    /// Whether a solution of the cover is one of the puzzle.
    fn admits(&self, _options: &[u32]) -> bool {
        true
    }

    /// The answer that a solution of the cover stands for.
    fn answer(&self, options: &[u32]) -> Answer;

    /// What else than the cover its answers and their loops depend on. Checkpoints hold its hash, so it must not change.
    fn legend(&self) -> String {
        String::new()
    }

    /// What each option adds to the objective.
    fn weights(&self, objective: Objective) -> Vec<i64>;

    /// The puzzle's rotations, without the identity. A bare matrix has none.
    fn rotations(&self, _meter: &mut Meter) -> Result<Vec<Box<dyn Symmetry>>, Error> {
        Ok(Vec::new())
    }

    fn mirror(&self, _meter: &mut Meter) -> Result<Mirror, Error> {
        Ok(Mirror::Whole(Vec::new()))
    }

    /// The options, in the order that proofs number them.
    fn proof_order(&self) -> Vec<u32> {
        (0..self.cover().options().len() as u32).collect()
    }

    /// Arithmetic shows that there is no solution, which a search might take ages to find out.
    fn is_hopeless(&self) -> bool {
        false
    }
}

impl Encoding for Cover {
    fn cover(&self) -> &Cover {
        self
    }

    fn answer(&self, options: &[u32]) -> Answer {
        Answer::Options(options.iter().map(|&option| option as usize).collect())
    }

    fn weights(&self, objective: Objective) -> Vec<i64> {
        let weights = self.options().enumerate().map(|(option, entries)| {
            let primaries =
                entries.iter().filter(|entry| self.items[entry.item.index()].rule != Rule::Secondary);
            objective.weight(self.costs.get(option).copied().unwrap_or(0), primaries.count())
        });
        weights.collect()
    }
}

pub fn compile(puzzle: &Puzzle, budget: &dyn Budget) -> Result<Box<dyn Encoding>, Error> {
    Ok(match puzzle {
        Puzzle::Cover(cover) => Box::new(cover.clone()),
        Puzzle::Packing(packing) => Box::new(PackEncoding::new(packing, budget)?),
        Puzzle::Stack(stack) => Box::new(StackEncoding::new(stack)?),
        Puzzle::Snake(snake) => Box::new(SnakeEncoding::new(snake)?),
    })
}
