//! An encoding without its useless options and its implied items.

use super::symmetries::Symmetries;
use crate::compile::{Encoding, Mirror, Symmetry};
use crate::model::{Answer, Budget, Cover, Error, Meter, Objective, UpTo};
use crate::solve::cover::presolve;
use itertools::Itertools;
use std::sync::Arc;

/// A larger matrix takes too long to go through.
const MOST_ENTRIES: usize = 1 << 22;

pub struct Presolved {
    whole: Box<dyn Encoding>,
    cover: Cover,
    kept: Kept,
    /// The rotations, and then any reflections that keep every solution.
    tables: Vec<Vec<u32>>,
    rotations: usize,
    has_partial_mirror: bool,
}

/// The number that each option has in the whole, in rising order.
#[derive(Clone)]
struct Kept(Arc<Vec<u32>>);

impl Kept {
    fn lift(&self, options: &[u32]) -> Vec<u32> {
        options.iter().map(|&option| self.0[option as usize]).collect()
    }

    fn lower(&self, options: Vec<u32>) -> Vec<u32> {
        options.into_iter().map(|option| self.0.partition_point(|&kept| kept < option) as u32).collect()
    }
}

impl Presolved {
    /// The encoding as it is, if it is too large.
    pub fn of(whole: Box<dyn Encoding>, budget: &dyn Budget) -> Result<Box<dyn Encoding>, Error> {
        let symmetries = Symmetries::of(&*whole, UpTo::Symmetry, budget)?;
        if whole.cover().options.values().len() > MOST_ENTRIES || !symmetries.have_small_tables() {
            return Ok(whole);
        }
        let tables = symmetries.tables(budget)?;
        let (cover, kept) = presolve(whole.cover(), &tables);
        let kept = Kept(Arc::new(kept));
        let restricted =
            |table: &Arc<Vec<u32>>| kept.lower(kept.0.iter().map(|&option| table[option as usize]).collect());
        let (rotations, has_partial_mirror) = (symmetries.rotations, symmetries.partial_mirror.is_some());
        let tables = tables.iter().map(restricted).collect_vec();
        Ok(Box::new(Self { whole, cover, kept, tables, rotations, has_partial_mirror }))
    }
}

impl Encoding for Presolved {
    fn cover(&self) -> &Cover {
        &self.cover
    }

    fn answer(&self, options: &[u32]) -> Answer {
        self.whole.answer(&self.kept.lift(options))
    }

    fn legend(&self) -> String {
        format!("{}{}", self.whole.legend(), self.kept.0.iter().format(" "))
    }

    fn weights(&self, objective: Objective) -> Vec<i64> {
        let weights = self.whole.weights(objective);
        self.kept.0.iter().map(|&option| weights[option as usize]).collect()
    }

    fn rotations(&self, _: &mut Meter) -> Result<Vec<Box<dyn Symmetry>>, Error> {
        Ok(Symmetry::boxed(self.tables[..self.rotations].to_vec()))
    }

    fn mirror(&self, meter: &mut Meter) -> Result<Mirror, Error> {
        Ok(match self.has_partial_mirror.then(|| self.whole.mirror(meter)).transpose()? {
            Some(Mirror::Partial { reflection, part }) => {
                Mirror::Partial { reflection: Box::new((reflection, self.kept.clone())), part }
            }
            _ => Mirror::Whole(Symmetry::boxed(self.tables[self.rotations..].to_vec())),
        })
    }

    fn is_hopeless(&self) -> bool {
        self.whole.is_hopeless()
    }
}

/// A partial mirror. The image of a solution is one, so all its options have been kept.
impl Symmetry for (Box<dyn Symmetry>, Kept) {
    fn image(&self, solution: &[u32]) -> Option<Vec<u32>> {
        self.0.image(&self.1.lift(solution)).map(|image| self.1.lower(image))
    }

    fn table(&self, _: &mut Meter) -> Result<Vec<u32>, Error> {
        Err(Error::internal("a partial mirror has no table"))
    }
}
