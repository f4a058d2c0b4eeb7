//! A puzzle with its matrix, which every question about it shares.

use super::presolved::Presolved;
use crate::check::Checker;
use crate::compile::{Encoding, compile};
use crate::model::{Answer, Error, Puzzle};
use crate::solve::Settings;
use std::sync::{Arc, OnceLock};

pub struct Compilation {
    pub puzzle: Puzzle,
    pub encoding: Box<dyn Encoding>,
    /// A count needs none.
    checker: OnceLock<Checker>,
}

impl Compilation {
    pub fn new(puzzle: &Puzzle, settings: &Settings) -> Result<Arc<Self>, Error> {
        let mut encoding = compile(puzzle, settings)?;
        // Every assembly has to be listed, and a listing does not reduce its matrix as a count does.
        if puzzle.must_come_apart().is_some() && settings.reduce {
            encoding = Presolved::of(encoding, settings)?;
        }
        Ok(Arc::new(Self { puzzle: puzzle.clone(), encoding, checker: OnceLock::new() }))
    }

    /// The solutions of the matrix that may have to be read, for so many of the puzzle.
    pub fn to_read(&self, solutions: u64) -> u64 {
        self.puzzle.side_rule().map_or(solutions, |_| u64::MAX)
    }

    /// The answer, once the checker has accepted it.
    pub fn checked(&self, answer: Answer) -> Result<Answer, Error> {
        checked(answer, self.checker.get_or_init(|| Checker::new(&self.puzzle)))
    }
}

pub fn checked(answer: Answer, checker: &Checker) -> Result<Answer, Error> {
    match checker.check(&answer) {
        Ok(()) => Ok(answer),
        Err(flaw) => Err(Error::internal(format!("the checker refused a solution: {flaw}"))),
    }
}
