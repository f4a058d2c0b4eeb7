//! Writes proofs, and hands them to the checker.

mod agreement;
mod count;
mod optimum;
pub(crate) mod tree;
pub(crate) mod veripb;

pub(crate) use agreement::agreed;

use super::Solver;
use crate::check::Flaw;
use crate::check::proof::{self, Halt, Stream};
use crate::check::rebuild::rebuild;
use crate::model::fingerprint::Fingerprint;
use crate::model::proof::{MAGIC, ProofKind, VERSION};
use crate::model::{Error, ProofWriter, Proved, Puzzle};
use crate::store::atomic::{unwritable, write_atomically};
use std::fs::File;
use std::io::Read;
use std::path::Path;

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
        let verdict = proof::check(puzzle, &rebuild(puzzle, &settings)?, &mut stream, &settings);
        match stream.halt {
            Some(Halt::Limit(limit)) => Err(Error::stopped(limit)),
            Some(Halt::Unreadable(error)) => Err(crate::format::unreadable(error)),
            Some(Halt::Unbuilt(error)) => Err(error),
            None => Ok(verdict.map_err(|flaw| Flaw::new(format!("{flaw} (byte {})", stream.position)))),
        }
    }
}

/// Refuses to replace anything but a proof or an empty file: `--prove mine.toml soma` is an easy slip.
fn require_replaceable(path: &Path) -> Result<(), Error> {
    if !path.is_file() {
        return Ok(());
    }
    let mut beginning = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAGIC.len() as u64).read_to_end(&mut beginning))
        .map_err(crate::format::unreadable)?;
    if beginning.is_empty() || beginning == MAGIC.as_bytes() {
        return Ok(());
    }
    Err(Error::input(
        "this file is no proof, so a proof will not replace it",
        "name a new file for the proof, or remove this one",
    ))
}

/// Writes a proof. If `body` fails or is stopped, `path` stays as it was.
pub(crate) fn write_proof<T>(
    path: &Path,
    kind: ProofKind,
    puzzle: Fingerprint,
    body: impl FnOnce(&mut ProofWriter) -> Result<T, Error>,
) -> Result<T, Error> {
    let in_file = |error: Error| error.in_file(&path.to_string_lossy());
    require_replaceable(path).map_err(in_file)?;
    let (mut result, mut is_body_at_fault) = (None, false);
    let written = write_atomically(path, |file| {
        let mut out = ProofWriter::new(file);
        out.bytes(format!("{MAGIC}{VERSION}\n").as_bytes());
        out.number(kind as usize);
        out.bytes(&puzzle);
        let outcome = body(&mut out);
        let length = out.finish().map_err(unwritable)?;
        is_body_at_fault = outcome.is_err();
        result = Some(outcome?);
        // The search may have taken days.
        require_replaceable(path)?;
        file.get_ref().set_len(length).map_err(unwritable)
    });
    written.map_err(|error| if is_body_at_fault { error } else { in_file(error) })?;
    Ok(result.expect("the body has run"))
}
