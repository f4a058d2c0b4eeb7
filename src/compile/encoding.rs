//! What every compiler gives.

use super::symmetry::{Mirror, Symmetry};
use crate::model::{Answer, Cover, Error, ItemId, Meter, Objective, Rule};

/// A puzzle as a cover, whose solutions are the puzzle's, one for one, if they keep its side rule.
pub trait Encoding: Send + Sync {
    fn cover(&self) -> &Cover;

    /// How many of the things that a side rule forbids a solution of the cover has.
    fn breaches(&self, _options: &[u32]) -> usize {
        0
    }

    /// The answer that a solution of the cover stands for.
    fn answer(&self, options: &[u32]) -> Answer;

    /// What else than the cover its answers and their loops depend on. Checkpoints hold its hash, so it must not change.
    fn legend(&self) -> String {
        String::new()
    }

    /// The item of each cell of a packing's target.
    fn site_items(&self) -> &[ItemId] {
        &[]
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
            objective.weight(self.costs.of(option), primaries.count())
        });
        weights.collect()
    }
}
