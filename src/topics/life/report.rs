//! The reports of Life, forward and backward.

use super::generation::Generation;
use crate::model::life::{LifePattern, LifeRule, LifeSlices, LifeWindow};
use crate::model::{Evidence, Optimum, Status, serialize};
use crate::run::report::Claims;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};

/// Of the JSON.
const VERSION: u32 = 2;
const STEPPED: &str = "the pattern, by stepping it forward";

/// The end of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename = "complete")]
pub struct LifeReport {
    /// The live cells of the last generation.
    #[serde(serialize_with = "serialize::text")]
    pub active: BigUint,
    /// The axes of the grid.
    pub dimensions: usize,
    /// The cycles that were run.
    pub cycles: u64,
    /// The rule.
    #[serde(serialize_with = "serialize::text")]
    pub rule: LifeRule,
    version: u32,
    /// The count is checked while the pattern is small enough.
    #[serde(flatten)]
    pub claims: Claims,
    /// The generations that were asked for on the way.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub generations: Vec<GenerationReport>,
}

impl LifeReport {
    /// The report of a run under this rule.
    pub fn new(last: &Generation, rule: &LifeRule, generations: Vec<GenerationReport>) -> Self {
        Self {
            active: last.active.clone(),
            dimensions: last.dimensions,
            cycles: last.cycle,
            rule: rule.clone(),
            version: VERSION,
            claims: count_claims(last.is_checked),
            generations,
        }
    }
}

fn count_claims(is_checked: bool) -> Claims {
    let words = match is_checked {
        true => "the count, by running the pattern again cell by cell",
        false => "the count, since the pattern is too large to run again cell by cell",
    };
    Claims::default().with(is_checked, "count", words)
}

/// One generation of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GenerationReport {
    /// The cycles since the start.
    pub cycle: u64,
    /// The live cells.
    #[serde(serialize_with = "serialize::text")]
    pub count: BigUint,
    /// Whether the checker has confirmed them.
    #[serde(flatten, serialize_with = "as_claims")]
    pub is_checked: bool,
    /// Its slices, if they were asked for.
    #[serde(flatten)]
    pub slices: Option<LifeSlices>,
}

fn as_claims<S: Serializer>(is_checked: &bool, out: S) -> Result<S::Ok, S::Error> {
    count_claims(*is_checked).serialize(out)
}

impl GenerationReport {
    /// The report of a generation, with any slices of it.
    pub fn new(generation: &Generation, slices: Option<LifeSlices>) -> Self {
        Self {
            cycle: generation.cycle,
            count: generation.active.clone(),
            is_checked: generation.is_checked,
            slices,
        }
    }

    /// About the bytes that it takes in a growing list, with its JSON, for [`Evolution::reserve`](super::Evolution::reserve).
    pub fn bytes(&self) -> usize {
        let slices = self.slices.iter().flat_map(|slices| &slices.shown);
        let slices = slices.map(|slice| 192 + 16 * slice.at.len() + 48 * slice.cells.len());
        384 + self.count.bits() as usize + slices.sum::<usize>()
    }
}

/// A pattern that becomes another in one cycle, or that a window holds none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PredecessorReport {
    status: &'static str,
    /// Where it was sought.
    pub window: LifeWindow,
    /// The rule.
    #[serde(serialize_with = "serialize::text")]
    pub rule: LifeRule,
    /// The predecessor, if there is one.
    #[serde(rename = "cells", serialize_with = "flat_cells")]
    pub pattern: Option<LifePattern>,
    version: u32,
    /// A predecessor is checked, and the lack of one is not.
    #[serde(flatten)]
    pub claims: Claims,
}

impl PredecessorReport {
    pub(super) fn new(window: LifeWindow, rule: &LifeRule, pattern: Option<LifePattern>) -> Self {
        let (status, claims) = match pattern {
            Some(_) => ("found", Claims::default().checked("solution", STEPPED)),
            None => ("none", Claims::default().not_checked("infeasible", "that there is none")),
        };
        Self { status, window, rule: rule.clone(), pattern, version: VERSION, claims }
    }
}

/// The densest still life found in a square.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct StillLifeReport {
    /// How the search ended.
    #[serde(flatten)]
    pub status: Status,
    /// The live cells of the pattern.
    pub value: Option<i128>,
    /// No still life has more.
    pub bound: Option<i128>,
    /// Who vouches for the bound.
    pub evidence: Evidence,
    /// The side of the square.
    pub side: u32,
    /// The rule.
    #[serde(serialize_with = "serialize::text")]
    pub rule: LifeRule,
    /// The still life, unless a limit fell before one was found.
    #[serde(rename = "cells", serialize_with = "flat_cells")]
    pub pattern: Option<LifePattern>,
    version: u32,
    /// The pattern is checked, and the bound if integers prove it.
    #[serde(flatten)]
    pub claims: Claims,
}

impl StillLifeReport {
    pub(super) fn new(side: u32, rule: &LifeRule, best: Optimum<LifePattern>) -> Self {
        let Optimum { status, solution: pattern, value, bound, evidence, .. } = best;
        let claims = if pattern.is_some() {
            Claims::default().checked("solution", STEPPED)
        } else {
            Claims::default()
        };
        let claims = match evidence {
            Evidence::Checker if bound.is_some() => claims
                .checked("bound", "the bound of the matrix that was searched, in integers")
                .not_checked("matrix", "that this matrix holds every still life"),
            _ => claims.not_checked("bound", "that no still life has more cells than stated"),
        };
        Self { status, value, bound, evidence, side, rule: rule.clone(), pattern, version: VERSION, claims }
    }
}

fn flat_cells<S: Serializer>(pattern: &Option<LifePattern>, out: S) -> Result<S::Ok, S::Error> {
    match pattern {
        Some(pattern) => out.collect_seq(pattern.cells().iter().map(|cell| &cell[..2])),
        None => out.serialize_none(),
    }
}
