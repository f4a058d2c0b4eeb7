//! The reports of one solution, and of none.

use super::apart::TRIED;
use super::claims::{Claims, until_replayed};
use super::reason::Explanation;
use crate::format::{InputFormat, Model};
use crate::model::reason::Reason;
use crate::model::{Answer, Error};
use crate::run::{ComesApart, Solver};
use serde::{Serialize, Serializer};
use std::fmt;
use std::path::Path;

/// What a Sudoku or a region is called for its number of solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A Sudoku has no solution.
    None,
    /// It has one.
    Unique,
    /// It has more.
    Many,
    /// The pieces fit in a region.
    Fits,
    /// They do not.
    DoesNotFit,
}

impl Verdict {
    /// That of a Sudoku with so many solutions. Two are as good as more.
    pub fn of_sudoku(solutions: usize) -> Self {
        match solutions {
            0 => Self::None,
            1 => Self::Unique,
            _ => Self::Many,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::None => "none",
            Self::Unique => "unique",
            Self::Many => "many",
            Self::Fits => "fits",
            Self::DoesNotFit => "does not fit",
        })
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

/// One line of a listing. [`ListingClaims`](super::ListingClaims) has the claims of the whole, with their words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SolutionReport<'a> {
    #[serde(flatten)]
    answer: &'a Answer,
    #[serde(flatten)]
    apart: Option<Apart>,
    checked: &'static [&'static str],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    not_checked: &'static [&'static str],
    #[serde(flatten)]
    sudoku: Option<Sudoku>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Apart {
    /// None if that was not settled.
    comes_apart: Option<bool>,
    tried: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Sudoku {
    grid: String,
    verdict: Verdict,
}

impl<'a> SolutionReport<'a> {
    /// The report of an answer that a [`Solver`] gave, and so has checked. It is not checked again.
    pub fn new(answer: &'a Answer) -> Self {
        let plain = Self { answer, apart: None, checked: &["solution"], not_checked: &[], sudoku: None };
        let Answer::Disassembly(moved) = answer else { return plain };
        let (checked, not_checked) =
            ["solution", "moves", "level"].split_at(2 + usize::from(moved.level() == 1));
        Self { apart: Some(Apart { comes_apart: Some(true), tried: TRIED }), checked, not_checked, ..plain }
    }

    /// Says that it is stuck, or that this was not settled. One that comes apart is reported with its moves instead.
    #[must_use]
    pub fn with_apart(self, found: Option<&ComesApart>) -> Self {
        let (None | Some(ComesApart::Yes(_))) = found else {
            let apart =
                Apart { comes_apart: (found == Some(&ComesApart::No)).then_some(false), tried: TRIED };
            return Self { apart: Some(apart), not_checked: &["comes_apart"], ..self };
        };
        self
    }

    /// Adds the grid and this verdict, if the model is a Sudoku.
    #[must_use]
    pub fn with_verdict(self, model: &Model, verdict: Option<Verdict>) -> Self {
        let Some((grid, verdict)) = model.sudoku_grid(self.answer).zip(verdict) else { return self };
        Self { sudoku: Some(Sudoku { grid, verdict }), not_checked: &["verdict"], ..self }
    }
}

/// A search has found no solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename = "no-solution")]
#[non_exhaustive]
pub struct NoSolutionReport {
    /// For a Sudoku.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// It is checked only if there is a reason.
    #[serde(flatten)]
    pub claims: Claims,
    /// The file that has a proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proof: Option<String>,
    /// Why there is none.
    #[serde(flatten)]
    pub explanation: Explanation,
}

impl NoSolutionReport {
    /// The report on a model whose search has found nothing. This only looks for a simple reason.
    ///
    /// # Errors
    /// As [`Solver::explain`].
    pub fn new(solver: &Solver, model: &Model) -> Result<Self, Error> {
        Ok(Self::of(model, Explanation::find(solver, model)?, None))
    }

    /// The report of what [`Solver::decide`] has given, which has written `proof` if that is named.
    pub fn with_reason(model: &Model, reason: Option<Reason>, proof: Option<&Path>) -> Self {
        Self::of(model, Explanation::of(model, reason), proof)
    }

    fn of(model: &Model, explanation: Explanation, proof: Option<&Path>) -> Self {
        let until = until_replayed(proof);
        let claims = match explanation.reason {
            Some(_) => Claims::default().checked("infeasible", "there is no solution"),
            None if model.puzzle.must_come_apart().is_some() => Claims::default()
                .not_checked("infeasible", format!("that no assembly comes apart by {TRIED}{until}")),
            None => Claims::default().not_checked("infeasible", format!("that there is no solution{until}")),
        };
        Self {
            proof: proof.map(|path| path.to_string_lossy().into_owned()),
            verdict: (model.format == InputFormat::Sudoku).then_some(Verdict::None),
            claims,
            explanation,
        }
    }
}
