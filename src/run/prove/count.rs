//! The three counts, with their proof.

use super::apart::write_levels;
use super::{ProofTarget, agreed};
use crate::check::rebuild::{Rebuilt, mirrorable_part};
use crate::model::proof::ProofKind;
use crate::model::{Counts, Error, Outcome, ProofWriter, Puzzle, UpTo};
use crate::run::Solver;
use crate::run::burnside::{as_far_as, classes, count, disagreement, orders};
use crate::solve::Settings;
use crate::solve::cover::{Method, earlier_conjugates, fold, prove};
use num_bigint::BigUint;

impl Solver {
    /// Counts the solutions, and writes a proof from which [`Self::check_proof`] derives the same counts.
    ///
    /// They are the raw count and the reduced ones as far as `up_to`. If a limit stops the search, nothing is known of
    /// them, and the file stays as it was.
    ///
    /// ```
    /// use tenfold::{Model, Proved, Solver, UpTo};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("soma.proof");
    /// let (solver, soma) = (Solver::new(), Model::builtin("soma")?.puzzle);
    /// let counts = solver.prove_count(&soma, UpTo::Symmetry, &path)?.complete()?;
    /// assert_eq!(counts.up_to_rotation, Some(480u32.into()));
    /// assert_eq!(solver.check_proof(&soma, std::fs::File::open(&path)?)??, Proved::Counts(counts));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::count`], if the file cannot be written, or with [`Engine::DancingLinks`](crate::Engine).
    pub fn prove_count<'a>(
        &self,
        puzzle: &Puzzle,
        up_to: UpTo,
        proof: impl Into<ProofTarget<'a>>,
    ) -> Result<Outcome<Counts>, Error> {
        let settings = self.start_unsaved()?;
        if puzzle.must_come_apart().is_some() {
            let levels = write_levels(puzzle, &settings, proof.into());
            return Outcome::of(levels.map(|levels| as_far_as(levels.solutions(), up_to)), Counts::default);
        }
        let counts = agreed(puzzle, &settings).and_then(|rebuilt| {
            proof.into().write(ProofKind::Count, rebuilt.proof_fingerprint(puzzle), |out| {
                let part = if up_to == UpTo::Symmetry { mirrorable_part(puzzle, &settings)? } else { None };
                let whole = write_counts(puzzle, &rebuilt, up_to, &settings, out)?;
                let Some(part) = part else { return Ok(whole) };
                whole
                    .with_mirrorable_part(&write_counts(puzzle, &part, up_to, &settings, out)?)
                    .ok_or_else(disagreement)
            })
        });
        Outcome::of(counts, Counts::default)
    }
}

/// Proves a count of 0, by the method that has found no solution.
pub fn write_none(
    puzzle: &Puzzle,
    method: Method,
    settings: &Settings,
    proof: ProofTarget,
) -> Result<(), Error> {
    if puzzle.must_come_apart().is_some() {
        return write_levels(puzzle, settings, proof).map(drop);
    }
    let rebuilt = agreed(puzzle, settings)?;
    proof.write(ProofKind::Count, rebuilt.proof_fingerprint(puzzle), |out| {
        // Where a side rule has refused some solutions of the matrix, the checker has to see them.
        let is_listed =
            puzzle.side_rule().is_some() && matches!(method, Method::Backtracking | Method::Sweep);
        let raw = if rebuilt.is_hopeless || is_listed {
            write_counts(puzzle, &rebuilt, UpTo::None, &prove::listing(settings), out)?.raw
        } else {
            // With a side rule the checker takes no symmetry but the puzzle's own.
            let settings =
                &Settings { symmetry: settings.symmetry && puzzle.side_rule().is_none(), ..settings.clone() };
            out.number(0);
            prove::none(method, &rebuilt.cover, &rebuilt.symmetries, settings, out)
                .inspect(|raw| out.big(raw))?
        };
        if raw == BigUint::ZERO {
            Ok(())
        } else {
            Err(Error::internal("a second search has found a solution"))
        }
    })
}

fn write_counts(
    puzzle: &Puzzle,
    rebuilt: &Rebuilt,
    up_to: UpTo,
    settings: &Settings,
    out: &mut ProofWriter,
) -> Result<Counts, Error> {
    let Rebuilt { cover, symmetries, rotations, is_hopeless, .. } = rebuilt;
    let orders = orders(puzzle, up_to, [*rotations, symmetries.len()]);
    out.number(orders.len() - 1);
    // A trace knows nothing of a side rule, so the counts then come from a search of their own.
    let filtered = puzzle.side_rule().map(|_| count(puzzle, up_to, settings)?.complete()).transpose()?;
    let steps = if filtered.is_some() { prove::list } else { prove::count };
    let whole = if filtered.is_some() { steps } else { prove::count_unless_refuted };
    let raw = if *is_hopeless { BigUint::ZERO } else { whole(cover, symmetries, settings, out)? };

    let is_solvable = filtered.as_ref().map_or(&raw, |counts| &counts.raw) != &BigUint::ZERO;
    let mut fixed: Vec<BigUint> = Vec::new();
    for seen in earlier_conjugates(symmetries, if is_solvable { orders[orders.len() - 1] - 1 } else { 0 }) {
        out.number(seen.map_or(0, |seen| seen + 1));
        fixed.push(match seen {
            Some(seen) => fixed[seen].clone(),
            None => steps(&fold(cover, &symmetries[fixed.len()]), &[], settings, out)?,
        });
    }
    let sums: Vec<BigUint> =
        orders.iter().map(|order| &raw + fixed.iter().take(order - 1).sum::<BigUint>()).collect();
    let counts = filtered.map_or_else(|| classes(&sums, &orders), Ok)?;
    let stated = [Some(&counts.raw), counts.up_to_rotation.as_ref(), counts.up_to_symmetry.as_ref()];
    stated.into_iter().flatten().for_each(|count| out.big(count));
    Ok(counts)
}
