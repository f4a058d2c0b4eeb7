//! The report of a proof that the checker has replayed.

use super::apart::{self, ApartReport, TRIED};
use super::check::{CheckReport, Finding};
use super::claims::{Claims, VALID_FACES};
use super::count::CountReport;
use super::expect::KEYS;
use super::optimum::{bound_claim, describe_value, solution_claims, unbounded_claims};
use crate::format::{Expect, Model};
use crate::model::{
    Counts, Decimal, Error, Objective, Proved, ProvedFaces, ShardResult, Status, Uniqueness, UpTo,
};
use crate::run::Solver;
use itertools::Itertools;
use serde::{Serialize, Serializer};
use std::io::Read;

impl CheckReport {
    /// Replays a proof, and holds what it shows against the model's `expect`.
    ///
    /// # Errors
    /// As [`Solver::check_proof`].
    pub fn of_proof(solver: &Solver, model: &Model, proof: impl Read) -> Result<Self, Error> {
        let proved = match solver.check_proof(&model.puzzle, proof)? {
            Ok(proved) => proved,
            Err(flaw) => return Ok(Self::invalid(flaw)),
        };
        let (subject, claims, mismatches) = match &proved {
            Proved::Counts(counts) => {
                let report = CountReport::new(counts.clone(), None, &model.expected());
                let claims = report.counts().fold(Claims::default(), |claims, (key, count)| {
                    claims.checked(key, format!("{} {count}", key.replace('_', " ")))
                });
                ("the count".to_owned(), claims, report.mismatches)
            }
            Proved::Unbounded { .. } => {
                let claims = unbounded_claims(None).checked("solution", "the solution that it starts from");
                ("unboundedness".to_owned(), claims, Vec::new())
            }
            Proved::Optimum { objective, best, decimals } => {
                let value = best.as_ref().map(|&(_, value)| Decimal::new(value, *decimals));
                let (name, statement) = bound_claim(value);
                (
                    value.map_or("infeasibility".into(), |value| {
                        format!("the optimum: {}", describe_value(*objective, value))
                    }),
                    solution_claims(value).checked(name, statement),
                    model.mismatches(UpTo::None, &u8::from(best.is_some()).into(), best.is_none()),
                )
            }
            Proved::Faces(faces) => (
                format!("the most faces: {}", faces.faces.len()),
                faces_claims(faces),
                model.mismatches(UpTo::Rotation, &faces.assemblies.into(), false),
            ),
            Proved::Levels(levels) => {
                let report = ApartReport::new(levels.clone(), UpTo::Symmetry, &model.expected());
                let words = |counts: Counts| {
                    let keys = KEYS.iter().map(|(_, key)| key.replace('_', " "));
                    keys.zip(counts.all()).map(|(key, count)| format!("{key} {count}")).join(", ")
                };
                let by_level =
                    report.levels().map(|(level, count)| format!("{count} of level {level}")).join(", ");
                let claims = Claims::default()
                    .checked("assemblies", format!("the assemblies: {}", words(levels.assemblies())))
                    .checked(
                        "solutions",
                        format!("those that come apart by {TRIED}: {}", words(levels.solutions())),
                    )
                    .checked(
                        "levels",
                        if by_level.is_empty() {
                            by_level
                        } else {
                            format!("their least levels, up to symmetry: {by_level}")
                        },
                    );
                ("what comes apart".to_owned(), claims, report.mismatches)
            }
            Proved::Shard(result) => {
                let words = "its part of the count; with `--json` this prints it for `merge`";
                (format!("shard {}", result.shard()), Claims::default().checked("shard", words), Vec::new())
            }
        };
        let expect = if matches!(proved, Proved::Shard(_)) { model.expected() } else { Expect::default() };
        let report = Self::valid(format!("a proof of {subject}"), Some(Finding::Proof(proved)), claims);
        Ok(Self { mismatches, expect, ..report })
    }
}

fn faces_claims(ProvedFaces { unique, assemblies, candidates, faces }: &ProvedFaces) -> Claims {
    Claims::default()
        .checked("assemblies", format!("the assemblies are exactly {assemblies}, up to rotation"))
        .checked("candidates", format!("the candidate faces are exactly {candidates}"))
        .checked("faces", VALID_FACES)
        .checked("unique", format!("each face is as unique as `--unique {}` asks", unique.name()))
        .checked("bound", format!("no set is larger than {}", faces.len()))
}

/// The kind of `proof`, and the numbers that it shows.
impl Serialize for Proved {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(tag = "proof", rename_all = "lowercase")]
        enum Keys<'a> {
            Count(&'a Counts),
            Optimum {
                #[serde(flatten)]
                status: Status,
                objective: Objective,
                value: Option<Decimal>,
                bound: Option<Decimal>,
            },
            Faces {
                #[serde(flatten)]
                status: Status,
                unique: Uniqueness,
                assemblies: usize,
                candidates: usize,
                maximum: usize,
                bound: usize,
            },
            Shard(&'a ShardResult),
            Apart {
                #[serde(flatten)]
                levels: apart::Keys<'a>,
                #[serde(flatten)]
                solutions: Counts,
            },
        }
        let report;
        let keys = match *self {
            Self::Counts(ref counts) => Keys::Count(counts),
            Self::Unbounded { .. } => Keys::Optimum {
                status: Status::Unbounded,
                objective: Objective::Stated,
                value: None,
                bound: None,
            },
            Self::Optimum { objective, ref best, decimals } => {
                let value = best.as_ref().map(|&(_, value)| Decimal::new(value, decimals));
                let status = if best.is_some() { Status::Optimal } else { Status::Infeasible };
                Keys::Optimum { status, objective, value, bound: value }
            }
            Self::Faces(ProvedFaces { unique, assemblies, candidates, ref faces }) => {
                let maximum = faces.len();
                Keys::Faces {
                    status: Status::Optimal,
                    unique,
                    assemblies,
                    candidates,
                    maximum,
                    bound: maximum,
                }
            }
            Self::Shard(ref result) => Keys::Shard(result),
            Self::Levels(ref levels) => {
                report = ApartReport::new(levels.clone(), UpTo::Symmetry, &Expect::default());
                Keys::Apart { levels: report.keys(), solutions: levels.solutions() }
            }
        };
        keys.serialize(out)
    }
}
