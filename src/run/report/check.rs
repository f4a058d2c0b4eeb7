//! The report of a check of saved answers, or of a proof.

use super::claims::Claims;
use crate::format::Expect;
use crate::model::{Decimal, Evidence, Objective, Proved, Uniqueness};
use serde::{Serialize, Serializer};
use std::fmt;

/// What the checker made of a file. It is displayed as `tenfold check` prints it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckReport {
    /// The first flaw. Without one the file is valid.
    pub flaw: Option<String>,
    /// The answer that has the flaw.
    pub position: Option<AnswerPosition>,
    /// The number of answers, if they were read to their end. A proof has none.
    pub answers: Option<u64>,
    /// The lines of a valid file that have no solution, or belong to another puzzle.
    pub skipped: u64,
    /// What a proof shows, or a single answer that is more than a solution.
    pub finding: Option<Finding>,
    /// What a valid file says, and how much of it was checked.
    pub claims: Claims,
    /// What a proof refutes of the model's `expect`.
    pub mismatches: Vec<String>,
    /// The words that follow "valid".
    pub(crate) summary: String,
    /// For a proof of a shard, whose JSON is a shard's report too.
    pub(crate) expect: Expect,
}

/// Where an answer stands in its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct AnswerPosition {
    /// Its number among the answers, from 1.
    pub answer: u64,
    /// The line on which it begins, from 1.
    pub line: usize,
}

/// What the checker has accepted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a check has one, and callers match on what it holds")]
pub enum Finding {
    /// What it has derived from a proof.
    Proof(Proved),
    /// A saved optimum.
    #[non_exhaustive]
    Optimum {
        /// The objective by which it was judged.
        objective: Objective,
        /// The value of its solution, if it has one.
        #[serde(skip_serializing_if = "Option::is_none")]
        value: Option<Decimal>,
        /// Its bound, if that was confirmed.
        #[serde(skip_serializing_if = "Option::is_none")]
        bound: Option<Decimal>,
        /// Who confirmed the bound, or that there is no solution.
        #[serde(skip_serializing_if = "Option::is_none")]
        evidence: Option<Evidence>,
    },
    /// A saved set of faces.
    #[non_exhaustive]
    Faces {
        /// The number of its faces.
        maximum: usize,
        /// The reading under which they were found unique.
        #[serde(skip_serializing_if = "Option::is_none")]
        unique: Option<Uniqueness>,
        /// Its bound, if that was confirmed.
        #[serde(skip_serializing_if = "Option::is_none")]
        bound: Option<usize>,
        /// Who confirmed it.
        #[serde(skip_serializing_if = "Option::is_none")]
        evidence: Option<Evidence>,
    },
    /// The table of a painting.
    #[non_exhaustive]
    Painting {
        /// The number of its pictures.
        pictures: usize,
    },
}

impl CheckReport {
    pub(crate) fn valid(summary: String, finding: Option<Finding>, claims: Claims) -> Self {
        Self { summary, finding, claims, ..Self::default() }
    }

    pub(crate) fn invalid(flaw: impl fmt::Display) -> Self {
        Self { flaw: Some(flaw.to_string()), ..Self::default() }
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.flaw, self.position) {
            (None, _) => write!(out, "valid: {}", self.claims.below(&self.summary).replace('\n', "\n  ")),
            (Some(flaw), Some(position)) => write!(out, "invalid (line {}): {flaw}", position.line),
            (Some(flaw), None) => write!(out, "invalid: {flaw}"),
        }
    }
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            valid: bool,
            #[serde(skip_serializing_if = "Option::is_none")]
            answers: Option<u64>,
            #[serde(flatten)]
            position: Option<AnswerPosition>,
            #[serde(flatten)]
            finding: &'a Option<Finding>,
            #[serde(flatten)]
            claims: Option<&'a Claims>,
            #[serde(skip_serializing_if = "Expect::is_empty")]
            expect: &'a Expect,
            #[serde(skip_serializing_if = "Option::is_none")]
            skipped: Option<u64>,
            #[serde(skip_serializing_if = "Option::is_none")]
            flaw: &'a Option<String>,
        }
        let Self { answers, position, ref finding, ref expect, ref flaw, .. } = *self;
        let (valid, skipped) = (flaw.is_none(), (self.skipped > 0).then_some(self.skipped));
        // A shard's result has its claims under its checksum.
        let claims =
            (valid && !matches!(finding, Some(Finding::Proof(Proved::Shard(_))))).then_some(&self.claims);
        Keys { valid, answers, position, finding, claims, expect, skipped, flaw }.serialize(out)
    }
}
