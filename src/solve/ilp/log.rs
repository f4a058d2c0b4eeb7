//! The steps of the proof, as the search takes them. Whether they are kept has no effect on the search.

use super::formulation::Formulation;
use crate::model::proof::{TreeStep, Weighting};

#[derive(Default)]
pub struct Log {
    /// Those that have not been handed on, if they are wanted.
    pub steps: Option<Vec<TreeStep>>,
    /// The number that the next lemma gets.
    pub next_row: u32,
}

impl Log {
    pub fn is_kept(&self) -> bool {
        self.steps.is_some()
    }

    #[inline]
    pub fn push(&mut self, step: impl FnOnce() -> TreeStep) {
        if let Some(steps) = &mut self.steps {
            steps.push(step());
        }
    }

    pub fn prune(&mut self) {
        self.push(|| TreeStep::Prune);
    }

    /// Closes the node by a sum of rows.
    pub fn refute(&mut self, weight: i128, multipliers: impl IntoIterator<Item = (u32, i128)>) {
        self.push(|| TreeStep::Combine(Weighting::new(weight, multipliers)));
        self.prune();
    }

    /// Runs an attempt whose steps are kept only if it says so.
    pub fn tentatively(&mut self, attempt: impl FnOnce(&mut Self) -> bool) -> bool {
        let length = self.steps.as_ref().map_or(0, Vec::len);
        let is_kept = attempt(self);
        self.steps.iter_mut().filter(|_| !is_kept).for_each(|steps| steps.truncate(length));
        is_kept
    }

    /// States that a sum is at most `bound`, and gives the number of that row. `proof` must close a tree in which
    /// the row with that number says the opposite.
    pub fn lemma(
        &mut self,
        formulation: &Formulation,
        (terms, bound): (&[(u32, i64)], i128),
        proof: impl FnOnce(&mut Self, u32),
    ) -> u32 {
        let id = self.begin_lemma(formulation, terms, Some(bound));
        if self.is_kept() {
            proof(self, id);
        }
        self.next_row = id + 1;
        id
    }

    /// Without a bound, a [`TreeStep::Settle`] must follow the lemma's tree.
    pub fn begin_lemma(
        &mut self,
        formulation: &Formulation,
        terms: &[(u32, i64)],
        bound: Option<i128>,
    ) -> u32 {
        let terms = terms.iter().map(|&(variable, by)| (formulation.ids[variable as usize], by));
        self.push(|| TreeStep::Lemma { terms: terms.collect(), bound });
        self.next_row += 1;
        self.next_row - 1
    }
}
