//! The claims of a whole listing.

use super::claims::{Claims, until_replayed};
use super::solution::NoSolutionReport;
use crate::run::ComesApart;
use std::path::PathBuf;

/// What the listings of one or more puzzles have claimed so far.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListingClaims {
    /// There are several puzzles.
    pub is_batch: bool,
    /// One of them is a Sudoku, whose solutions come with a verdict.
    pub has_sudoku: bool,
    /// Only a shard is listed.
    pub is_shard: bool,
    /// Only what comes apart is listed.
    pub is_apart: bool,
    has_moves: bool,
    has_level_above_1: bool,
    has_stuck: bool,
    has_solution: bool,
    has_several: bool,
    has_all: bool,
    has_none_with_reason: bool,
    has_none_without_reason: bool,
    proof: Option<PathBuf>,
}

impl ListingClaims {
    /// Notes that a listing has ended, with `found` of the `wanted` solutions.
    pub fn add(&mut self, found: u64, wanted: u64) {
        self.has_solution |= found > 0;
        self.has_several |= found > 1;
        self.has_all |= (1..wanted).contains(&found);
    }

    /// Notes what was said of a solution's coming apart.
    pub fn add_apart(&mut self, found: Option<&ComesApart>) {
        self.has_moves |= matches!(found, Some(ComesApart::Yes(_)));
        self.has_level_above_1 |= matches!(found, Some(ComesApart::Yes(moved)) if moved.level() > 1);
        self.has_stuck |= found == Some(&ComesApart::No);
    }

    /// Notes a puzzle without a solution.
    pub fn add_none(&mut self, report: &NoSolutionReport) {
        self.has_none_with_reason |= report.explanation.reason.is_some();
        self.has_none_without_reason |= report.explanation.reason.is_none();
        self.proof = report.proof.as_ref().map(PathBuf::from);
    }

    /// Notes all that is claimed of later puzzles.
    pub fn append(&mut self, later: Self) {
        self.is_batch |= later.is_batch;
        self.has_sudoku |= later.has_sudoku;
        self.is_shard |= later.is_shard;
        self.is_apart |= later.is_apart;
        self.has_moves |= later.has_moves;
        self.has_level_above_1 |= later.has_level_above_1;
        self.has_stuck |= later.has_stuck;
        self.has_solution |= later.has_solution;
        self.has_several |= later.has_several;
        self.has_all |= later.has_all;
        self.has_none_with_reason |= later.has_none_with_reason;
        self.has_none_without_reason |= later.has_none_without_reason;
        self.proof = later.proof.or(self.proof.take());
    }

    /// Whether any solution was listed.
    pub fn has_solution(&self) -> bool {
        self.has_solution
    }

    /// The claims.
    pub fn claims(&self) -> Claims {
        let of_shard = if self.is_shard { " of this shard" } else { "" };
        let scope = |words| if self.is_batch { words } else { "" };
        let (with, without) = (scope(", where a reason is given"), scope(", where no reason is given"));
        let mut claims = match (self.has_solution, self.has_moves || self.is_apart) {
            (false, _) => Claims::default(),
            (true, false) => Claims::of_solutions(),
            (true, true) => Claims::of_moves(),
        };
        let of_slides = if self.is_apart { " that comes apart by straight slides" } else { "" };
        if self.has_none_with_reason {
            claims = claims.checked("infeasible", format!("there is no solution{with}"));
        }
        let until = until_replayed(self.proof.as_deref());
        let on_trust = [
            (
                self.has_level_above_1 || self.is_apart && self.has_solution,
                "level",
                "that no fewer moves will do".into(),
            ),
            (self.has_stuck, "comes_apart", "that no straight slides take it apart".into()),
            (self.has_several, "distinct", "that no solution is repeated".into()),
            (self.has_all, "complete", format!("that no solution{of_shard} is missing")),
            (self.has_solution && self.has_sudoku, "verdict", "whether a Sudoku's solution is unique".into()),
            (
                self.has_none_without_reason,
                "infeasible",
                format!("that there is no solution{of_slides}{without}{until}"),
            ),
        ];
        let made = on_trust.into_iter().filter(|(is_made, ..)| *is_made);
        made.fold(claims, |claims, (_, name, words)| claims.not_checked(name, words))
    }
}

impl Claims {
    /// What is said after random draws, by whether they found any solution.
    pub fn of_samples(has_solution: bool) -> Self {
        match has_solution {
            true => Self::of_solutions().not_checked("uniform", "that all solutions are equally likely"),
            false => Self::default().not_checked("infeasible", "that there is no solution"),
        }
    }
}
