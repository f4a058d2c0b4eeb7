//! Writes proofs, and hands them to the checker.

mod agreement;
mod apart;
mod count;
mod target;

pub(crate) use agreement::agreed;
pub(super) use count::write_none;
pub use target::ProofTarget;

use super::Solver;
use crate::check::Flaw;
use crate::check::proof::{self, Halt, Stream};
use crate::model::{Error, Proved, Puzzle, unreadable};
use std::io::Read;

impl Solver {
    /// Replays a proof from any source, with code that shares nothing with the search.
    ///
    /// Of the solver's settings only the limits on time and memory and the monitor apply.
    ///
    /// # Errors
    /// The outer one if the puzzle is too large, the stream fails or a limit is reached.
    /// The inner one is the first flaw of the proof.
    pub fn check_proof(&self, puzzle: &Puzzle, mut proof: impl Read) -> Result<Result<Proved, Flaw>, Error> {
        let settings = self.start();
        let limit = || settings.limit();
        let mut stream = Stream::new(&mut proof, settings.memory_bytes(), &limit);
        let verdict = match puzzle {
            Puzzle::Program(program) => proof::check_program(program, &mut stream),
            _ => proof::check(puzzle, &mut stream, &settings),
        };
        match stream.halt {
            Some(Halt::Limit(limit)) => Err(Error::stopped(limit)),
            Some(Halt::Unreadable(error)) => Err(unreadable(error)),
            Some(Halt::Unbuilt(error)) => Err(error),
            None => Ok(verdict.map_err(|flaw| Flaw::new(format!("{flaw} (byte {})", stream.position)))),
        }
    }
}
