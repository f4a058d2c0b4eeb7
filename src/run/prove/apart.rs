//! The levels of a packing, with their proof.

use super::{ProofTarget, agreed};
use crate::check::rebuild::mirrorable_part;
use crate::model::proof::ProofKind;
use crate::model::{Error, LevelCounts, Outcome, Puzzle};
use crate::run::Solver;
use crate::run::census::Census;
use crate::run::compilation::Compilation;
use crate::run::judge::Judge;
use crate::solve::Settings;
use crate::solve::cover::prove;

impl Solver {
    /// As [`Self::count_by_level`], and writes a proof. From that, [`Self::check_proof`] lists every assembly and takes it
    /// apart by itself: so it confirms that each level is the least, and that the other assemblies are stuck.
    ///
    /// # Errors
    /// As [`Self::count_by_level`] and [`Self::prove_count`].
    pub fn prove_levels<'a>(
        &self,
        puzzle: &Puzzle,
        proof: impl Into<ProofTarget<'a>>,
    ) -> Result<Outcome<LevelCounts>, Error> {
        let levels = write_levels(&puzzle.coming_apart()?, &self.start_unsaved()?, proof.into());
        Outcome::of(levels, || LevelCounts::new([]))
    }
}

/// The puzzle must have the rule.
pub fn write_levels(puzzle: &Puzzle, settings: &Settings, proof: ProofTarget) -> Result<LevelCounts, Error> {
    let whole = agreed(puzzle, settings)?;
    proof.write(ProofKind::Apart, whole.proof_fingerprint(puzzle), |out| {
        let part = mirrorable_part(puzzle, settings)?;
        for rebuilt in [&whole].into_iter().chain(&part).filter(|rebuilt| !rebuilt.is_hopeless) {
            prove::list(&rebuilt.cover, &rebuilt.symmetries[..rebuilt.rotations], settings, out)?;
        }
        let mut census =
            Census::new(Judge::new(&Compilation::new(puzzle, settings)?).with_levels(), settings)?;
        let levels = census.take(settings).and_then(|()| census.levels(settings))?;
        for (level, counts) in levels.rows() {
            out.number(level);
            counts.all().for_each(|count| out.big(count));
        }
        Ok(levels)
    })
}
