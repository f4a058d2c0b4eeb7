//! The report of a count.

use super::claims::{Claims, printable};
use super::expect::KEYS;
use super::reason::Explanation;
use super::solution::Verdict;
use crate::format::{Expect, InputFormat, Model};
use crate::model::{Counts, Error, Puzzle, UpTo, serialize};
use crate::run::Solver;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use std::path::PathBuf;

/// Counts the solutions as `tenfold count` does.
///
/// ```
/// use tenfold::{Model, Solver, report};
///
/// let model = Model::parse("box = [3, 3, 3]\npieces = 'soma'\nexpect = { up_to_rotation = 240 }")?;
/// let report = report::count(&Solver::new(), &model)?;
/// assert_eq!(report.mismatches, ["`up_to_rotation` is 480, but the model expects 240"]);
/// # Ok::<(), tenfold::Error>(())
/// ```
///
/// # Errors
/// As [`Solver::count`], or if a limit stops the count.
pub fn count(solver: &Solver, model: &Model) -> Result<CountReport, Error> {
    CountReport::search(solver, model, &CountOptions::default())?.explain(solver, model)
}

/// What [`CountReport::search`] is to do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// Report only this count. For a matrix it is always the raw one.
    pub only: Option<UpTo>,
    /// Write a proof to this file.
    pub proof: Option<PathBuf>,
    /// Do not sort a snake cube's assemblies by their loops.
    pub skips_census: bool,
}

/// A finished count. It has the counts that were asked for, and at least one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename = "complete")]
#[non_exhaustive]
pub struct CountReport {
    /// See [`UpTo::None`].
    #[serde(serialize_with = "serialize::optional_text", skip_serializing_if = "Option::is_none")]
    pub raw: Option<BigUint>,
    /// See [`UpTo::Rotation`].
    #[serde(serialize_with = "serialize::optional_text", skip_serializing_if = "Option::is_none")]
    pub up_to_rotation: Option<BigUint>,
    /// See [`UpTo::Symmetry`].
    #[serde(serialize_with = "serialize::optional_text", skip_serializing_if = "Option::is_none")]
    pub up_to_symmetry: Option<BigUint>,
    /// For a Sudoku or a region.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// For a snake cube, with all three counts and no proof.
    #[serde(flatten)]
    pub census: Option<LoopCensus>,
    /// A count is checked only from its proof, or by a reason why it is 0.
    #[serde(flatten)]
    pub claims: Claims,
    /// Why the count is 0, if it is.
    #[serde(flatten)]
    pub explanation: Explanation,
    /// How the counts differ from the model's `expect`.
    #[serde(skip)]
    pub mismatches: Vec<String>,
}

/// A snake cube's assemblies, by their closed loops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LoopCensus {
    /// All those in which the lines meet at every seam.
    pub matching: Counts,
    /// Those without a loop, if the cube has two heads, so that each is a single snake.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub single_snakes: Option<Counts>,
    /// Those with no loop, with one, with two and so on.
    #[serde(serialize_with = "numbered")]
    pub by_loops: Vec<Counts>,
}

fn numbered<S: Serializer>(by_loops: &[Counts], out: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Row<'a> {
        loops: usize,
        #[serde(flatten)]
        counts: &'a Counts,
    }
    out.collect_seq(by_loops.iter().enumerate().map(|(loops, counts)| Row { loops, counts }))
}

impl CountReport {
    /// Counts, and leaves the reason for a count of 0 to [`Self::explain`], so that the count can be shown first.
    ///
    /// # Errors
    /// As [`count`], or if the proof cannot be written.
    pub fn search(solver: &Solver, model: &Model, options: &CountOptions) -> Result<Self, Error> {
        let only = options.only.map(|up_to| model.classes(up_to));
        let up_to = only.unwrap_or(UpTo::Symmetry);
        let (counts, census) = match (&options.proof, &model.puzzle) {
            (Some(proof), puzzle) => (solver.prove_count(puzzle, up_to, proof)?.complete()?, None),
            (None, Puzzle::Snake(snake)) if only.is_none() && !options.skips_census => {
                let found = solver.count_by_loops(snake)?.complete()?;
                let single_snakes = (snake.heads() == 2).then(|| found.by_loops[0].clone());
                (
                    found.solutions,
                    Some(LoopCensus { matching: found.matching, single_snakes, by_loops: found.by_loops }),
                )
            }
            (None, puzzle) => (solver.count_as_far_as(puzzle, up_to)?.complete()?, None),
        };
        let verdict = match model.format {
            InputFormat::Sudoku => {
                Some(Verdict::of_sudoku(usize::try_from(&counts.raw).unwrap_or(usize::MAX)))
            }
            InputFormat::Regions if counts.raw == BigUint::ZERO => Some(Verdict::DoesNotFit),
            InputFormat::Regions => Some(Verdict::Fits),
            _ => None,
        };
        let count = match model.puzzle.must_come_apart() {
            Some(_) => "the count of what comes apart by straight slides",
            None => "the count",
        };
        let words = match &options.proof {
            Some(proof) => format!("{count}, until `tenfold check` replays {}", printable(proof)),
            None if matches!(model.puzzle, Puzzle::Program(_)) => "the count".to_owned(),
            None => format!("{count}. For an independent proof of it, add `--prove count.proof`"),
        };
        Ok(Self { verdict, census, ..Self::new(counts, only, &model.expected()) }.claiming(false, &words))
    }

    /// Looks for a simple reason if the count is 0. With one, the count is checked.
    ///
    /// # Errors
    /// As [`Solver::explain`].
    pub fn explain(mut self, solver: &Solver, model: &Model) -> Result<Self, Error> {
        if self.counts().all(|(_, count)| *count == BigUint::ZERO) {
            self.explanation = Explanation::find(solver, model)?;
        }
        Ok(if self.explanation.reason.is_some() { self.claiming(true, "there is no solution") } else { self })
    }

    /// The counts that it has, each with its key in JSON.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, &BigUint)> + Clone {
        let counts = KEYS.into_iter().zip([&self.raw, &self.up_to_rotation, &self.up_to_symmetry]);
        counts.filter_map(|((_, key), count)| Some((key, count.as_ref()?)))
    }

    pub(super) fn new(counts: Counts, only: Option<UpTo>, expected: &Expect) -> Self {
        let is_wanted = |up_to| only.is_none_or(|only| only == up_to);
        Self {
            mismatches: expected.mismatches(&counts),
            raw: is_wanted(UpTo::None).then_some(counts.raw),
            up_to_rotation: counts.up_to_rotation.filter(|_| is_wanted(UpTo::Rotation)),
            up_to_symmetry: counts.up_to_symmetry.filter(|_| is_wanted(UpTo::Symmetry)),
            verdict: None,
            census: None,
            claims: Claims::default(),
            explanation: Explanation::default(),
        }
    }

    pub(super) fn claiming(self, is_checked: bool, words: &str) -> Self {
        let claims =
            self.counts().fold(Claims::default(), |claims, (key, _)| claims.with(is_checked, key, words));
        Self { claims, ..self }
    }
}

impl Claims {
    /// What is said once after the counts of several puzzles, unless each of them is checked.
    pub fn of_several_counts() -> Self {
        Self::default().not_checked(
            "counts",
            "the counts. For an independent proof, count one puzzle with `--prove count.proof`",
        )
    }
}
