//! Checks a proof, or a stream of saved answers.

use crate::puzzle::Puzzle;
use crate::results::{self, claiming, limit_claim, solution_claims};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{self, Read};
use tenfold::{Answer, Error, Evidence, Expect, Flaw, Limit, OptimumClaim, Outcome, Proved, RemarkChecker, Saved, SavedAnswers, Solver, UpTo};
use tenfold::faces::{FaceClaim};

/// What was found, with its claims, or the first flaw.
type Verdict<Name = &'static str> = Result<(Value, Vec<(Name, bool)>), String>;

pub fn unreadable(error: io::Error) -> Error {
    Error::input(format!("cannot read the file: {}", error.kind()), "check the path and its permissions")
}

/// `limit` tells when to give up between answers.
pub fn check(
    solver: &Solver,
    puzzle: &Puzzle,
    mut source: impl Read,
    limit: impl Fn() -> Option<Limit>,
) -> Result<Value, Error> {
    let mut head = Vec::new();
    source.by_ref().take(16).read_to_end(&mut head).map_err(unreadable)?;
    let source = head.as_slice().chain(source);
    let verdict = if Proved::is_proof(&head) {
        solver
            .check_proof(&puzzle.inner, source)?
            .map_err(|flaw| flaw.to_string())
            .and_then(|found| proved(found, &puzzle.expected()))
    } else {
        answers(solver, puzzle, SavedAnswers::new(source)?, limit)?.map(|(found, claims)| {
            claiming(found, claims.iter().map(|(name, is_checked)| (&**name, *is_checked)))
        })
    };
    Ok(verdict.unwrap_or_else(|flaw| claiming(json!({ "flaw": flaw }), [])))
}

fn proved(proved: Proved, expected: &Expect) -> Result<Value, String> {
    Ok(match proved {
        Proved::Counts(counts) => results::counts(counts, true, expected),
        Proved::Optimum { best, .. } => {
            let value = best.map(|(_, value)| value);
            let mut found = valued(value);
            let solutions = u8::from(value.is_some()).into();
            found["mismatches"] =
                expected.mismatches_of_listing(UpTo::None, &solutions, value.is_none()).into();
            claiming(found, solution_claims(value).chain([(limit_claim(value), true)]))
        }
        Proved::Faces(proved) => {
            let claims = ["assemblies", "candidates", "faces", "unique", "bound"];
            claiming(valued(Some(proved.faces.len())), claims.map(|name| (name, true)))
        }
        Proved::Shard(result) => {
            claiming(json!({ "shard": expected.shard_json(&result) }), [("shard", true)])
        }
        _ => return Err("this kind of proof cannot be shown".into()),
    })
}

fn valued(value: Option<impl ToString>) -> Value {
    json!({ "value": value.map(|value| value.to_string()) })
}

fn answers(
    solver: &Solver,
    puzzle: &Puzzle,
    mut source: SavedAnswers<'_>,
    limit: impl Fn() -> Option<Limit>,
) -> Result<Verdict<String>, Error> {
    let checker = puzzle.inner.checker();
    let remarks = puzzle.model.as_deref().map_or_else(|| puzzle.inner.clone().into(), RemarkChecker::new);
    // Each claim, and whether it was checked in every answer that makes it.
    let (mut claims, mut answers, mut last) = (BTreeMap::new(), 0u64, json!({}));
    while let Some(saved) = source.next() {
        if let Some(limit) = limit() {
            Outcome::Stopped { so_far: (), limit }.complete()?;
        }
        let (line, saved) = saved?;
        let (verdict, answer) = match saved {
            Saved::Unanswered => {
                claims.extend(source.remarks().denies_solutions().then(|| ("no-solution".to_owned(), false)));
                continue;
            }
            Saved::Solution(answer) => (solution(puzzle, answer.clone(), &checker), Some(answer)),
            Saved::Optimum(text) => {
                let claim = OptimumClaim::from_json(&text)?;
                (optimum(solver, puzzle, claim.clone())?, claim.solution)
            }
            Saved::Faces(text) => (faces(solver, puzzle, &FaceClaim::from_json(&text)?)?, None),
            _ => return Err(Error::input("Python cannot check this kind of answer", "use `tenfold check`")),
        };
        let verdict = verdict.and_then(|(found, made)| {
            let keys = remarks.check(source.remarks(), answer.as_ref()).map_err(|flaw| flaw.to_string())?;
            Ok((found, made.into_iter().map(|(name, is_checked)| (name.to_owned(), is_checked)).chain(keys)))
        });
        let (found, made) = match verdict {
            Ok(verdict) => verdict,
            Err(flaw) if line == 1 => return Ok(Err(flaw)),
            Err(flaw) => return Ok(Err(format!("line {line}: {flaw}"))),
        };
        made.for_each(|(name, is_checked)| *claims.entry(name).or_insert(true) &= is_checked);
        (answers, last) = (answers + 1, found);
    }
    Ok(match answers {
        0 => Err("the file holds no answer".into()),
        1 => Ok((last, claims.into_iter().collect())),
        _ => {
            claims.insert("count".into(), false);
            Ok((json!({}), claims.into_iter().collect()))
        }
    })
}

fn solution(puzzle: &Puzzle, answer: Answer, checker: impl Fn(&Answer) -> Result<(), Flaw>) -> Verdict {
    checker(&puzzle.inward(answer)?).map_err(|flaw| flaw.to_string())?;
    Ok((json!({}), vec![("solution", true)]))
}

fn optimum(solver: &Solver, puzzle: &Puzzle, mut claim: OptimumClaim) -> Result<Verdict, Error> {
    claim.solution = match claim.solution.take().map(|answer| puzzle.inward(answer)).transpose() {
        Ok(solution) => solution,
        Err(flaw) => return Ok(Err(flaw)),
    };
    Ok(solver.check_optimum(&puzzle.inner, &claim)?.map_err(|flaw| flaw.to_string()).map(|verdict| {
        let has_limit = verdict.bound.is_some() || claim.infeasible;
        let is_checked = verdict.evidence == Some(Evidence::Checker);
        let limit = has_limit.then(|| (limit_claim(verdict.bound), is_checked));
        let trusts_matrix =
            is_checked && verdict.bound.is_some() && !matches!(puzzle.inner, tenfold::Puzzle::Cover(_));
        let claims =
            solution_claims(verdict.value).chain(limit).chain(trusts_matrix.then_some(("placements", false)));
        (valued(verdict.value), claims.collect())
    }))
}

fn faces(solver: &Solver, puzzle: &Puzzle, claim: &FaceClaim) -> Result<Verdict, Error> {
    Ok(solver.check_faces(&puzzle.inner, claim)?.map_err(|flaw| flaw.to_string()).map(|verdict| {
        let mut claims = vec![("faces", true), ("unique", verdict.unique.is_some())];
        let is_checked = verdict.bound == Some(Evidence::Checker);
        claims.extend((claim.optimal || claim.bound.is_some()).then_some(("bound", is_checked)));
        claims.extend(["assemblies", "candidates", "stats"].map(|name| (name, false)));
        (valued(Some(claim.faces.len())), claims)
    }))
}
