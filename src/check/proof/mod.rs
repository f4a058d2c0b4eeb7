//! Replays proofs. `docs/internals/proofs.md` gives the format, and why a false one cannot pass.

mod apart;
mod branch;
mod counts;
mod faces;
pub mod optimum;
mod shortlist;
mod stream;
mod symmetry;
pub mod trace;
pub mod tree;

pub use stream::{Halt, Stream};

use super::flaw::{Flaw, require};
use super::rebuild::rebuild;
use crate::model::proof::{MAGIC, ProofKind, VERSION};
use crate::model::{Budget, Program, Proved, Puzzle};

const OTHER_PUZZLE: &str = "the proof is of another puzzle";

/// Reads the beginning of a proof. Gives its kind, and whether it is of version 1.
fn header(stream: &mut Stream) -> Result<(ProofKind, bool), Flaw> {
    let header: Vec<u8> = (0..MAGIC.len() + 2).map(|_| stream.byte()).collect::<Result<_, _>>()?;
    let version = (1..=VERSION).find(|version| header == format!("{MAGIC}{version}\n").as_bytes());
    require!(
        version.is_some(),
        "this is no proof of version 1 to {VERSION}; a later one needs a later Tenfold"
    );
    Ok((ProofKind::ALL[stream.below(ProofKind::ALL.len(), "the kind of proof")?], version == Some(1)))
}

fn expect_fingerprint(stream: &mut Stream, fingerprint: [u8; 32]) -> Result<(), Flaw> {
    for expected in fingerprint {
        require!(stream.byte()? == expected, "{OTHER_PUZZLE}");
    }
    Ok(())
}

/// What a whole proof shows about an integer program.
pub fn check_program(program: &Program, stream: &mut Stream) -> Result<Proved, Flaw> {
    require!(header(stream)?.0 == ProofKind::Program, "the proof is of a puzzle, not of an integer program");
    expect_fingerprint(stream, program.fingerprint())?;
    let proved = optimum::check_program(program, stream)?;
    stream.end().map(|()| proved)
}

/// What a whole proof shows about a puzzle that has a matrix.
pub fn check(puzzle: &Puzzle, stream: &mut Stream, budget: &dyn Budget) -> Result<Proved, Flaw> {
    let (kind, is_version_1) = header(stream)?;
    let ruled = (kind == ProofKind::Apart).then(|| puzzle.coming_apart()).transpose();
    let ruled = ruled.map_err(|_| Flaw::new(OTHER_PUZZLE))?;
    require!(ruled.is_some() || puzzle.must_come_apart().is_none(), "the proof says nothing of coming apart");
    let puzzle = ruled.as_ref().unwrap_or(puzzle);
    let rebuilt = &rebuild(puzzle, budget).map_err(|error| stream.stop(Halt::Unbuilt(error)))?;
    let fingerprint =
        if is_version_1 { puzzle.fingerprint(&rebuilt.cover) } else { rebuilt.proof_fingerprint(puzzle) };
    expect_fingerprint(stream, fingerprint)?;
    let counted = counts::Counted { puzzle, rebuilt, budget, is_version_1 };
    let proved = match kind {
        ProofKind::Count => Proved::Counts(counted.check(stream)?),
        ProofKind::Optimum => optimum::check(puzzle, rebuilt, stream)?,
        ProofKind::Faces => Proved::Faces(faces::check(puzzle, rebuilt, stream)?),
        ProofKind::Shard => Proved::Shard(counted.check_shard(stream)?),
        ProofKind::Apart => Proved::Levels(apart::check(puzzle, rebuilt, stream, budget)?),
        ProofKind::Program => return Err(Flaw::new("the proof is of an integer program, not of a puzzle")),
    };
    stream.end()?;
    Ok(proved)
}
