//! The report of a take-apart analysis.

use super::claims::{Claims, printable};
use crate::format::{Expect, Model};
use crate::model::{Disassembly, Error, LevelCounts, UpTo, serialize};
use crate::run::Solver;
use num_bigint::BigUint;
use serde::{Serialize, Serializer};
use std::fmt;
use std::path::Path;

/// The only kind of move, as JSON names it.
pub(super) const TRIED: &str = "straight slides";

/// Takes every assembly apart as `tenfold apart` does, and counts classes `up_to` this. It may write a `proof`.
///
/// # Errors
/// As [`Solver::prove_levels`], or if a limit stops the search.
pub fn apart(
    solver: &Solver,
    model: &Model,
    up_to: UpTo,
    proof: Option<&Path>,
) -> Result<ApartReport, Error> {
    let (counts, how) = match proof {
        Some(proof) => (
            solver.prove_levels(&model.puzzle, proof)?,
            format!(", until `tenfold check` replays {}", printable(proof)),
        ),
        None => (
            solver.count_by_level(&model.puzzle)?,
            ". For an independent proof, add `--prove apart.proof`".into(),
        ),
    };
    let mut report = ApartReport::new(counts.complete()?, up_to, &model.expected());
    if report.counts.hardest.is_some() {
        report.claims = report
            .claims
            .checked("solution", "")
            .checked("moves", "the assembly that is shown, and its moves");
    }
    Ok(report.claiming(
        false,
        &format!("the counts, that each level is the least, and that the rest are stuck{how}"),
    ))
}

/// How many assemblies come apart, and at which levels. It is displayed as the tables of `tenfold apart`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApartReport {
    /// The classes that its text and its JSON count.
    pub up_to: UpTo,
    /// All three counts.
    pub counts: LevelCounts,
    /// The moves that are shown are checked. The counts are so only from their proof.
    pub claims: Claims,
    /// How the assemblies differ from the model's `expect`.
    pub mismatches: Vec<String>,
}

impl ApartReport {
    pub(super) fn new(counts: LevelCounts, up_to: UpTo, expected: &Expect) -> Self {
        Self {
            up_to,
            mismatches: expected.mismatches(&counts.assemblies()),
            counts,
            claims: Claims::default(),
        }
    }

    pub(super) fn claiming(mut self, is_checked: bool, words: &str) -> Self {
        let names = ["assemblies", "solutions", "levels"];
        self.claims =
            names.into_iter().fold(self.claims, |claims, name| claims.with(is_checked, name, words));
        self
    }

    /// Each level with its solutions, from the highest.
    pub fn levels(&self) -> impl Iterator<Item = (usize, &BigUint)> {
        self.counts.by_level.iter().rev().map(|(&level, counts)| (level, counts.up_to(self.up_to)))
    }

    /// The number of assemblies, and of those that come apart.
    pub fn totals(&self) -> [BigUint; 2] {
        [self.counts.assemblies(), self.counts.solutions()].map(|counts| counts.up_to(self.up_to).clone())
    }

    pub(super) fn keys(&self) -> Keys<'_> {
        let [assemblies, solutions] = self.totals();
        let levels = self.levels().map(|(level, count)| (level.to_string(), count.to_string())).collect();
        Keys {
            assemblies,
            solutions,
            levels,
            up_to: self.up_to.name(),
            tried: TRIED,
            hardest: &self.counts.hardest,
        }
    }
}

#[derive(Serialize)]
pub(super) struct Keys<'a> {
    #[serde(serialize_with = "serialize::text")]
    assemblies: BigUint,
    #[serde(serialize_with = "serialize::text")]
    solutions: BigUint,
    #[serde(serialize_with = "serialize::map")]
    levels: Vec<(String, String)>,
    up_to: &'static str,
    tried: &'static str,
    #[serde(flatten)]
    hardest: &'a Option<Disassembly>,
}

impl Serialize for ApartReport {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(tag = "status", rename = "complete")]
        struct Whole<'a> {
            #[serde(flatten)]
            keys: Keys<'a>,
            #[serde(flatten)]
            claims: &'a Claims,
        }
        Whole { keys: self.keys(), claims: &self.claims }.serialize(out)
    }
}

impl fmt::Display for ApartReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [assemblies, solutions] = self.totals().map(|count| count.to_string());
        let classes =
            if self.up_to == UpTo::None { "raw".into() } else { format!("up to {}", self.up_to.name()) };
        writeln!(out, "assemblies  {assemblies}  ({classes})")?;
        write!(out, "come apart  {solutions:>0$}  (only {TRIED} were tried)", assemblies.len())?;
        if !self.counts.by_level.is_empty() {
            write!(out, "\n\nlevel  solutions")?;
        }
        self.levels().try_for_each(|(level, count)| write!(out, "\n{level:5}  {count:9}"))
    }
}
