//! Results as JSON, with the names of the claims that the checker has verified and of those that it has not.

use serde_json::{Value, json};
use tenfold::{Answer, BigUint, Counts, Evidence, Expect, Ink, Objective, Optimum, Puzzle, Reason, Status};
use tenfold::faces::{FaceSet};

/// Adds the lists `checked` and `not_checked`.
pub fn claiming<'a>(mut object: Value, claims: impl IntoIterator<Item = (&'a str, bool)>) -> Value {
    let (checked, rest): (Vec<_>, Vec<_>) = claims.into_iter().partition(|&(_, is_checked)| is_checked);
    for (key, claims) in [("checked", checked), ("not_checked", rest)] {
        object[key] = claims.into_iter().map(|(name, _)| name).collect();
    }
    object
}

pub fn counts(counts: Counts, is_checked: bool, expected: &Expect) -> Value {
    let mismatches = expected.mismatches(&counts);
    let all = [
        ("raw", Some(counts.raw)),
        ("up_to_rotation", counts.up_to_rotation),
        ("up_to_symmetry", counts.up_to_symmetry),
    ];
    let known: Vec<(_, BigUint)> = all.into_iter().filter_map(|(key, count)| Some((key, count?))).collect();
    let values: Value = known.iter().map(|(key, count)| (*key, count.to_str_radix(16))).collect();
    claiming(
        json!({ "counts": values, "mismatches": mismatches }),
        known.iter().map(|(key, _)| (*key, is_checked)),
    )
}

/// Why there is no solution, as far as that is known.
pub fn why(puzzle: &Puzzle, reason: Option<&Reason>) -> Option<String> {
    let words = reason.map(|reason| reason.draw(puzzle, Ink::Plain).trim_end().to_owned());
    let is_one_sided = matches!(puzzle, Puzzle::Packing(packing) if packing.is_one_sided());
    if !is_one_sided || words.as_ref().is_some_and(|words| words.contains("turned over")) {
        return words;
    }
    Some(words.map(|words| words + "\n").unwrap_or_default() + "The pieces may not be turned over.")
}

/// The claims about a solution with this value, if there is one.
pub fn solution_claims(value: Option<i128>) -> impl Iterator<Item = (&'static str, bool)> {
    value.into_iter().flat_map(|_| [("solution", true), ("value", true)])
}

pub fn limit_claim(bound: Option<i128>) -> &'static str {
    if bound.is_some() { "bound" } else { "infeasible" }
}

pub fn optimum(
    puzzle: &Puzzle,
    optimum: &Optimum<Answer>,
    objective: Objective,
    reason: Option<&Reason>,
) -> Value {
    let is_confirmed = optimum.evidence == Evidence::Checker;
    // Multipliers speak of a matrix, and only a proof holds that of a model against the checker's.
    let trusts_matrix = is_confirmed && reason.is_none() && !matches!(puzzle, Puzzle::Cover(_));
    let claims = solution_claims(optimum.value)
        .chain([(limit_claim(optimum.bound), is_confirmed || reason.is_some())])
        .chain(trusts_matrix.then_some(("placements", false)));
    let reason = (optimum.status == Status::Infeasible).then(|| why(puzzle, reason));
    claiming(
        json!({ "json": optimum.to_json(objective), "reason": reason, "limit": limit(optimum.status) }),
        claims,
    )
}

pub fn faces(set: &FaceSet) -> Value {
    let claims = [("faces", true), ("unique", true), ("bound", set.evidence == Evidence::Checker)];
    let on_trust = ["assemblies", "candidates"].into_iter().chain(set.stats.as_ref().map(|_| "stats"));
    let object =
        json!({ "json": set.to_json(), "drawing": set.draw(Ink::Plain), "limit": limit(set.status) });
    claiming(object, claims.into_iter().chain(on_trust.map(|name| (name, false))))
}

fn limit(status: Status) -> Option<&'static str> {
    if let Status::Stopped(limit) = status { Some(limit.name()) } else { None }
}
