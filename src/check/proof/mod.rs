//! Replays proofs. `docs/internals/proofs.md` gives the format, and why a false one cannot pass.

mod counts;
mod faces;
pub mod optimum;
pub mod shortlist;
mod stream;
pub mod trace;
pub mod tree;

pub use stream::{Halt, Stream};

use super::flaw::{Flaw, require};
use super::rebuild::Rebuilt;
use crate::model::proof::{MAGIC, ProofKind, VERSION};
use crate::model::{Budget, Proved, Puzzle};

/// What a whole proof shows about a puzzle.
pub fn check(
    puzzle: &Puzzle,
    rebuilt: &Rebuilt,
    stream: &mut Stream,
    budget: &dyn Budget,
) -> Result<Proved, Flaw> {
    let header: Vec<u8> = (0..MAGIC.len() + 2).map(|_| stream.byte()).collect::<Result<_, _>>()?;
    let version = (1..=VERSION).find(|version| header == format!("{MAGIC}{version}\n").as_bytes());
    require!(
        version.is_some(),
        "this is no proof of version 1 to {VERSION}; a later one needs a later Tenfold"
    );
    let is_version_1 = version == Some(1);
    let kind = ProofKind::ALL[stream.below(ProofKind::ALL.len(), "the kind of proof")?];
    let fingerprint =
        if is_version_1 { puzzle.fingerprint(&rebuilt.cover) } else { rebuilt.proof_fingerprint(puzzle) };
    for expected in fingerprint {
        require!(stream.byte()? == expected, "the proof is of another puzzle");
    }
    let counted = counts::Counted { puzzle, rebuilt, budget, is_version_1 };
    let proved = match kind {
        ProofKind::Count => Proved::Counts(counted.check(stream)?),
        ProofKind::Optimum => optimum::check(puzzle, rebuilt, stream)?,
        ProofKind::Faces => Proved::Faces(faces::check(puzzle, rebuilt, stream)?),
        ProofKind::Shard => Proved::Shard(counted.check_shard(stream)?),
    };
    stream.end()?;
    Ok(proved)
}
