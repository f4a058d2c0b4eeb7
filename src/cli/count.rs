//! `tenfold count`.

use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::search::{Classes, Search, stopped_json};
use serde_json::json;
use tenfold::{BigUint, Error, Limit, Model, Outcome, Puzzle, Solver, UpTo};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// Compute only this count, and print it as a bare number
    #[arg(long, value_enum, ignore_case = true, value_name = "CLASSES")]
    up_to: Option<Classes>,

    #[command(flatten)]
    search: Search,
}

const KEYS: [(UpTo, &str); 3] =
    [(UpTo::None, "raw"), (UpTo::Rotation, "up_to_rotation"), (UpTo::Symmetry, "up_to_symmetry")];

/// A count, with its key in JSON and in `expect`.
struct Count {
    up_to: UpTo,
    key: &'static str,
    value: BigUint,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.solver()?;
    let model = args.input.load()?;
    let counts = match counts(&solver, &model.puzzle, args.up_to.map(UpTo::from))? {
        Ok(counts) => counts,
        Err(limit) => {
            if args.search.json {
                output::print(stopped_json(limit))?;
            }
            output::note(format_args!("stopped by {limit} before the count was complete"));
            return Ok(Exit::Stopped);
        }
    };
    if args.search.json {
        let mut object = json!({ "status": "complete" });
        counts.iter().for_each(|count| object[count.key] = count.value.to_string().into());
        output::print(object)?;
    } else if args.up_to.is_some() {
        counts.iter().try_for_each(|count| output::print(&count.value))?;
    } else {
        let width = counts.iter().map(|count| count.key.len()).max().unwrap_or(0);
        for Count { key, value, .. } in &counts {
            output::print(format_args!("{:width$}  {value}", key.replace('_', " ")))?;
        }
    }
    Ok(compare(&model, &counts))
}

/// The counts that were asked for, or the limit that stopped them.
fn counts(solver: &Solver, puzzle: &Puzzle, only: Option<UpTo>) -> Result<Result<Vec<Count>, Limit>, Error> {
    let values = match only {
        None => match solver.count(puzzle)? {
            Outcome::Complete(all) => [Some(all.raw), all.up_to_rotation, all.up_to_symmetry],
            Outcome::Stopped { limit, .. } => return Ok(Err(limit)),
        },
        Some(asked) => {
            let asked = if matches!(puzzle, Puzzle::Cover(_)) { UpTo::None } else { asked };
            match solver.count_up_to(puzzle, asked)? {
                Outcome::Complete(value) => KEYS.map(|(up_to, _)| (up_to == asked).then(|| value.clone())),
                Outcome::Stopped { limit, .. } => return Ok(Err(limit)),
            }
        }
    };
    let known = KEYS.into_iter().zip(values);
    Ok(Ok(known.filter_map(|((up_to, key), value)| Some(Count { up_to, key, value: value? })).collect()))
}

/// A file with `expect` is a test, which a different count fails.
fn compare(model: &Model, counts: &[Count]) -> Exit {
    let mut exit = Exit::Finished;
    for Count { up_to, key, value } in counts {
        if let Some(expected) = model.expect.count(*up_to).filter(|&expected| expected != value) {
            output::note(format_args!("mismatch: `{key}` is {value}, but the model expects {expected}"));
            exit = Exit::No;
        }
    }
    exit
}
