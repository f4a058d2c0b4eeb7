//! `tenfold optimize`, and the checking of what it prints.

use crate::check::Verdict;
use crate::claims::Claims;
use crate::exit::{self, Exit};
use crate::input::{self, Input};
use crate::search::{Search, one_of};
use crate::{expect, output};
use serde_json::{Map, Value, json};
use std::path::PathBuf;
use tenfold::{
    Answer, Backend, Error, Evidence, Objective, Optimum, OptimumClaim, Puzzle, Solver, Status, UpTo,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// What to optimise [default: least-cost if anything has a cost, else most-cells if cells may stay empty,
    /// else fewest-pieces]
    #[arg(long, value_parser = one_of(Objective::ALL, Objective::name), ignore_case = true)]
    objective: Option<Objective>,

    /// Also write a proof of the result, which `check` replays
    #[arg(long, value_name = "PROOF")]
    prove: Option<PathBuf>,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.solver()?;
    args.prove.iter().try_for_each(|proof| input::spare(&args.input.file, "--prove", proof))?;
    let model = args.input.load()?;
    let (expected, puzzle) = (model.expected(), model.puzzle);
    let objective = args.objective.unwrap_or_else(|| Objective::default_for(&puzzle));
    if objective == Objective::LeastCost && Objective::default_for(&puzzle) != objective {
        output::note("warning: nothing has a cost, so every solution costs 0");
    }
    let optimum = match &args.prove {
        Some(path) => solver.prove_optimum(&puzzle, objective, path)?,
        None => solver.optimize(&puzzle, objective)?,
    };
    let reason = if optimum.status == Status::Infeasible { solver.explain(&puzzle)? } else { None };
    let is_proved = args.prove.is_some() && !matches!(optimum.status, Status::Stopped(_));
    let claims = claims(&puzzle, &optimum, reason.is_some(), is_proved);
    if args.search.json {
        let mut object = optimum.to_json(objective);
        let reason = reason.map(|reason| format!(",\"reason\":{}", reason.to_json()));
        let lists = claims.keys().into_iter().map(|(key, names)| format!(",\"{key}\":{names}"));
        object.insert_str(object.len() - "}".len(), &reason.into_iter().chain(lists).collect::<String>());
        output::print(object)?;
    } else {
        let reason = reason.map(|reason| reason.draw(&puzzle, output::ink())).unwrap_or_default();
        output::print(claims.below(&format!("{}\n{reason}", describe(&puzzle, objective, &optimum))))?;
    }
    let asked = args.search.backend;
    if asked != Backend::Auto && asked != optimum.method && optimum.solution.is_some() {
        output::note(format_args!(
            "warning: {} gave no result that held, so our own search took over",
            asked.name()
        ));
    }
    let found = u8::from(optimum.solution.is_some()).into();
    let is_infeasible = optimum.status == Status::Infeasible;
    let comparison = expect::report(&expected.mismatches_of_listing(UpTo::None, &found, is_infeasible));
    Ok(match optimum.status {
        Status::Stopped(limit) => {
            let proof = if args.prove.is_some() { ", so no proof is written" } else { "" };
            exit::report_stop(limit, proof);
            Exit::Stopped
        }
        Status::Infeasible => {
            if let Puzzle::Packing(_) = puzzle {
                output::note(
                    "help: the model's own rules stand; to let cells stay empty set `holes = \"any\"`, and to let \
                     pieces stay unused give them a range such as `copies = \"0..1\"`",
                );
            }
            Exit::No
        }
        _ => comparison,
    })
}

fn describe(puzzle: &Puzzle, objective: Objective, optimum: &Optimum<Answer>) -> String {
    let drawing =
        optimum.solution.as_ref().map(|answer| puzzle.draw(answer, output::ink())).unwrap_or_default();
    let (name, describe_evidence) = (objective.name(), describe_evidence(optimum.evidence));
    let summary = match (optimum.value, optimum.bound) {
        (_, None) if optimum.status == Status::Infeasible => "infeasible: there is no solution".to_owned(),
        (_, None) => "stopped: there is no solution, but the proof of that is unfinished".to_owned(),
        (Some(value), _) if optimum.status == Status::Optimal => {
            format!("optimal: {name} {value}, proved by {describe_evidence}")
        }
        (Some(value), Some(bound)) if value == bound => {
            format!(
                "stopped: {name} {value} is optimal by {describe_evidence}, but the proof of that is unfinished"
            )
        }
        (Some(value), Some(bound)) => {
            format!("stopped: {name} {value} so far, and nothing is better than {bound}")
        }
        (None, Some(bound)) => {
            format!("stopped: no solution so far, and none has {name} better than {bound}")
        }
    };
    format!("{summary}\n{drawing}").trim_end().to_owned()
}

/// The name and the words of the claim that nothing betters a bound, or that there is no solution.
fn limit_claim(bound: Option<i128>) -> (&'static str, String) {
    match bound {
        Some(bound) => ("bound", format!("no solution is better than {bound}")),
        None => ("infeasible", "there is no solution".to_owned()),
    }
}

fn solution_claims(value: Option<i128>) -> Claims {
    let checked = |value| {
        Claims::default()
            .checked("solution", "the solution")
            .checked("value", format!("its value is {value}"))
    };
    value.map(checked).unwrap_or_default()
}

fn claims(puzzle: &Puzzle, optimum: &Optimum<Answer>, has_reason: bool, is_proved: bool) -> Claims {
    let (claims, (name, statement)) = (solution_claims(optimum.value), limit_claim(optimum.bound));
    // Multipliers speak of a matrix, and only proving holds that of a model against the checker's.
    let is_confirmed = optimum.evidence == Evidence::Checker;
    if has_reason || is_confirmed && (is_proved || matches!(puzzle, Puzzle::Cover(_))) {
        return claims.checked(name, statement);
    }
    let remedy = if is_proved { "`check` replays the proof" } else { "--prove writes a proof for `check`" };
    if is_confirmed {
        return claims
            .checked(name, statement)
            .not_checked("placements", format!("that the bound takes in every placement; {remedy}"));
    }
    claims.not_checked(name, format!("that {statement}; {remedy}"))
}

/// What the checker has derived from a proof: the value of a best solution, unless there is none.
pub fn proved(objective: Objective, value: Option<i128>) -> Verdict {
    let (name, statement) = limit_claim(value);
    let claims = solution_claims(value).checked(name, statement);
    let (status, summary) = match value {
        Some(value) => ("optimal", format!("a proof of the optimum: {} {value}", objective.name())),
        None => ("infeasible", "a proof of infeasibility".to_owned()),
    };
    let value = value.map_or(Value::Null, number);
    let details = [
        ("proof", json!("optimum")),
        ("status", json!(status)),
        ("objective", json!(objective.name())),
        ("value", value.clone()),
        ("bound", value),
    ];
    Verdict::valid(&summary, details.into_iter().map(|(key, value)| (key.into(), value)).collect(), claims)
}

fn describe_evidence(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Checker => "a bound that the checker confirmed in integers",
        Evidence::Search => "an exact search",
        _ => "the back end, in floating point",
    }
}

/// Adds a bound that a saved answer states. Only the checker's own word makes it checked.
pub fn saved_bound(claims: Claims, key: &str, statement: &str, evidence: Option<Evidence>) -> Claims {
    match evidence {
        Some(Evidence::Checker) => claims.checked(key, statement),
        Some(evidence) => claims
            .not_checked(key, format!("that {statement}, which rests on {}", describe_evidence(evidence))),
        None => claims.not_checked(key, format!("that {statement}, which a short search could not settle")),
    }
}

/// Checks what `optimize` printed, and says which parts were not looked into.
pub fn check_saved(puzzle: &Puzzle, claim: &OptimumClaim) -> Result<Verdict, Error> {
    let verdict = match Solver::new().check_optimum(puzzle, claim)? {
        Ok(verdict) => verdict,
        Err(flaw) => return Ok(Verdict::Invalid(flaw.to_string())),
    };
    let name = verdict.objective.name();
    let mut details = Map::from_iter([("objective".into(), json!(name))]);
    details.extend(verdict.value.map(|value| ("value".into(), number(value))));
    let summary = verdict
        .value
        .map_or("no solution is given".into(), |value| format!("a solution with {name} {value}"));
    let (mut claims, (key, statement)) = (solution_claims(verdict.value), limit_claim(verdict.bound));
    if verdict.bound.is_some() || claim.infeasible {
        claims = saved_bound(claims, key, &statement, verdict.evidence);
    }
    if let Some(evidence) = verdict.evidence {
        details.extend(verdict.bound.map(|bound| ("bound".into(), number(bound))));
        details.insert("evidence".into(), json!(evidence.name()));
        if evidence == Evidence::Checker && verdict.bound.is_some() && !matches!(puzzle, Puzzle::Cover(_)) {
            claims = claims.not_checked("placements", "that the bound takes in every placement");
        }
    }
    Ok(Verdict::valid(&summary, details, claims))
}

/// A number, or its digits as a string if it is beyond 64 bits.
fn number(value: i128) -> Value {
    serde_json::Number::from_i128(value).map_or_else(|| value.to_string().into(), Value::Number)
}
