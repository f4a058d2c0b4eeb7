//! `tenfold optimize`, and the checking of what it prints.

use crate::check::Verdict;
use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::search::{Search, one_of};
use serde_json::{Map, Value, json};
use tenfold::{Answer, Backend, Error, Evidence, Objective, Optimum, OptimumClaim, Puzzle, Solver, Status};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// What to optimise [default: least-cost if anything has a cost, else most-cells if cells may stay empty,
    /// else fewest-pieces]
    #[arg(long, value_parser = one_of(Objective::ALL, Objective::name), ignore_case = true)]
    objective: Option<Objective>,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.solver()?;
    let puzzle = args.input.load()?.puzzle;
    let objective = args.objective.unwrap_or_else(|| Objective::default_for(&puzzle));
    if objective == Objective::LeastCost && Objective::default_for(&puzzle) != objective {
        output::note("warning: nothing has a cost, so every solution costs 0");
    }
    let optimum = solver.optimize(&puzzle, objective)?;
    let reason = if optimum.status == Status::Infeasible { solver.explain(&puzzle)? } else { None };
    let mut result =
        if args.search.json { optimum.to_json(objective) } else { describe(&puzzle, objective, &optimum) };
    match reason {
        Some(reason) if args.search.json => {
            result.insert_str(result.len() - "}".len(), &format!(",\"reason\":{}", reason.to_json()));
        }
        Some(reason) => result = format!("{result}\n{}", reason.draw(&puzzle, output::ink()).trim_end()),
        None => {}
    }
    output::print(result)?;
    let asked = args.search.backend;
    if asked != Backend::Auto && asked != optimum.method && optimum.solution.is_some() {
        output::note(format_args!(
            "warning: {} gave no result that held, so our own search took over",
            asked.name()
        ));
    }
    Ok(match optimum.status {
        Status::Stopped(limit) => {
            output::note(format_args!("stopped by {limit}"));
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
        _ => Exit::Finished,
    })
}

fn describe(puzzle: &Puzzle, objective: Objective, optimum: &Optimum<Answer>) -> String {
    let drawing =
        optimum.solution.as_ref().map(|answer| puzzle.draw(answer, output::ink())).unwrap_or_default();
    let (name, voucher) = (objective.name(), voucher(optimum.evidence));
    let summary = match (optimum.value, optimum.bound) {
        (_, None) => "infeasible: there is no solution".to_owned(),
        (Some(value), Some(bound)) if value == bound => {
            format!("optimal: {name} {value}, proved by {voucher}")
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

fn voucher(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Checker => "a bound that the checker confirmed in integers",
        Evidence::Search => "an exact search",
        _ => "the back end, in floating point",
    }
}

/// Checks the text of a JSON object that `optimize` printed, and says which parts were not looked into.
pub fn check_saved(puzzle: &Puzzle, text: &str) -> Result<Verdict, Error> {
    let claim = OptimumClaim::from_json(text)?;
    let verdict = match Solver::new().check_optimum(puzzle, &claim)? {
        Ok(verdict) => verdict,
        Err(flaw) => return Ok(Verdict::Invalid(flaw.to_string())),
    };
    let name = verdict.objective.name();
    let mut details = Map::from_iter([("objective".into(), json!(name))]);
    let (mut lines, mut checked, mut unchecked) =
        (vec!["no solution is given".to_owned()], Vec::new(), Vec::new());
    if let Some(value) = verdict.value {
        lines[0] = format!("a solution with {name} {value}");
        checked.extend(["solution", "value"]);
        details.insert("value".into(), number(value));
    }
    let rest = match verdict.bound {
        Some(bound) => Some(("bound", format!("no solution is better than {bound}"))),
        None => claim.infeasible.then(|| ("infeasible", "there is no solution".to_owned())),
    };
    match (rest, verdict.evidence) {
        (Some((key, statement)), Some(evidence)) => {
            checked.push(key);
            details.extend(verdict.bound.map(|bound| ("bound".into(), number(bound))));
            details.insert("evidence".into(), json!(evidence.name()));
            lines.push(format!("checked: {statement}, by {}", voucher(evidence)));
        }
        (Some((key, statement)), None) => {
            unchecked.push(key);
            lines.push(format!("not checked: that {statement}, which a short search could not settle"));
        }
        (None, _) => {}
    }
    details.extend([("checked".into(), json!(checked)), ("not_checked".into(), json!(unchecked))]);
    Ok(Verdict::Valid { summary: lines.join("\n  "), details })
}

/// A number, or its digits as a string if it is beyond 64 bits.
fn number(value: i128) -> Value {
    serde_json::Number::from_i128(value).map_or_else(|| value.to_string().into(), Value::Number)
}
