//! The independent checker.
//!
//! It reads the puzzle as its author stated it, never the matrix compiled from it, and imports nothing of
//! ours but `model`. Answers may come from any file, so every number in them is distrusted.
#![forbid(unsafe_code)]
#![deny(clippy::float_arithmetic)]

pub(crate) mod apart;
mod cover;
mod cubie;
pub(crate) mod faces;
mod flaw;
pub(crate) mod life;
mod marks;
pub(crate) mod motion;
pub(crate) mod net;
mod numbered;
pub(crate) mod optimum;
mod packing;
pub(crate) mod paint;
mod placements;
pub(crate) mod program;
pub(crate) mod proof;
pub(crate) mod reason;
pub(crate) mod rebuild;
mod rules;
mod snake;
mod stack;
pub(crate) mod verdict;

pub use flaw::Flaw;

use crate::model::{Answer, Program, Puzzle, Snake, Stack};
use cover::CoverChecker;
use packing::PackingChecker;
use std::sync::Arc;

/// Checks any number of answers to one puzzle, each in time proportional to the answer and the target.
#[derive(Clone, Debug)]
pub(crate) struct Checker(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Cover(CoverChecker),
    Packing(PackingChecker),
    Stack(Arc<Stack>),
    Snake(Arc<Snake>),
    Program(Arc<Program>),
}

impl Checker {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(match puzzle {
            Puzzle::Cover(cover) => Kind::Cover(CoverChecker::new(cover.clone())),
            Puzzle::Packing(packing) => Kind::Packing(PackingChecker::new(packing.clone())),
            Puzzle::Stack(stack) => Kind::Stack(Arc::clone(stack)),
            Puzzle::Snake(snake) => Kind::Snake(Arc::clone(snake)),
            Puzzle::Program(program) => Kind::Program(Arc::clone(program)),
        })
    }

    pub fn check(&self, answer: &Answer) -> Result<(), Flaw> {
        match (&self.0, answer) {
            (Kind::Cover(cover), Answer::Options(options)) => cover.check(options),
            (Kind::Packing(checker), Answer::Disassembly(moved)) => {
                checker.check(&moved.placements).and_then(|()| apart::replay(&checker.packing, moved))
            }
            (Kind::Packing(checker), _) if checker.packing.must_come_apart => {
                Err(Flaw::new("the puzzle must come apart, so its answer must list placements and moves"))
            }
            (Kind::Packing(packing), Answer::Placements(placements)) => packing.check(placements),
            (Kind::Stack(cubes), Answer::Placements(placements)) => stack::check(cubes, placements),
            (Kind::Snake(cubies), Answer::Placements(placements)) => snake::check(cubies, placements),
            (Kind::Program(own), Answer::Variables(named)) => {
                program::value(own, &program::in_order(own, named)?).map(drop)
            }
            (Kind::Program(_), _) => {
                Err(Flaw::new("this is an integer program, so its answer must give variables"))
            }
            (Kind::Stack(_) | Kind::Snake(_), _) => {
                Err(Flaw::new("the puzzle is made of cubes, so its answer must list placements"))
            }
            (Kind::Cover(_), _) => Err(Flaw::new("the puzzle is a matrix, so its answer must list options")),
            (Kind::Packing(_), _) => {
                Err(Flaw::new("the puzzle is a packing, so its answer must list placements"))
            }
        }
    }
}

impl Puzzle {
    /// Verifies an answer from any source, with code that shares nothing with the solver.
    ///
    /// ```
    /// use tenfold::{Answer, Cover, Puzzle};
    ///
    /// let mut cover = Cover::builder();
    /// let (a, b) = (cover.primary("a")?, cover.primary("b")?);
    /// cover.option([a])?;
    /// cover.option([b])?;
    /// let puzzle = Puzzle::from(cover.build());
    ///
    /// assert!(puzzle.check(&Answer::Options(vec![0, 1])).is_ok());
    /// let flaw = puzzle.check(&Answer::Options(vec![0])).unwrap_err();
    /// assert_eq!(flaw.to_string(), "item `b` is never used, but must be used once");
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first flaw, if the answer is not a solution.
    pub fn check(&self, answer: &Answer) -> Result<(), Flaw> {
        Checker::new(self).check(answer)
    }
}
