//! A puzzle with its matrix, which every question about it shares.

use crate::check::Checker;
use crate::compile::{Encoding, compile};
use crate::model::{Answer, Budget, Error, Puzzle};
use std::sync::{Arc, OnceLock};

pub struct Compilation {
    pub puzzle: Puzzle,
    pub encoding: Box<dyn Encoding>,
    /// A count needs none.
    checker: OnceLock<Checker>,
}

impl Compilation {
    pub fn new(puzzle: &Puzzle, budget: &dyn Budget) -> Result<Arc<Self>, Error> {
        Ok(Arc::new(Self {
            puzzle: puzzle.clone(),
            encoding: compile(puzzle, budget)?,
            checker: OnceLock::new(),
        }))
    }

    /// Whether a solution of the matrix keeps the side rule, if there is one.
    pub fn admits(&self, options: &[u32]) -> bool {
        self.puzzle.side_rule().is_none() || self.encoding.breaches(options) == 0
    }

    /// The solutions of the matrix that may have to be read, for so many of the puzzle.
    pub fn to_read(&self, solutions: u64) -> u64 {
        self.puzzle.side_rule().map_or(solutions, |_| u64::MAX)
    }

    /// The answer that a solution of the matrix stands for, once the checker has accepted it.
    pub fn answer(&self, options: &[u32]) -> Result<Answer, Error> {
        checked(self.encoding.answer(options), self.checker.get_or_init(|| Checker::new(&self.puzzle)))
    }
}

pub fn checked(answer: Answer, checker: &Checker) -> Result<Answer, Error> {
    match checker.check(&answer) {
        Ok(()) => Ok(answer),
        Err(flaw) => Err(Error::internal(format!("the checker refused a solution: {flaw}"))),
    }
}
