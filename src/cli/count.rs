//! `tenfold count`.

use crate::batch::{Inputs, Task};
use crate::claims::Claims;
use crate::exit::{self, Exit};
use crate::long_run::LongRun;
use crate::search::{Classes, Search, stopped_json};
use crate::snake::Census;
use crate::{expect, input, output, why};
use itertools::Itertools;
use serde_json::{Map, Value, json};
use std::path::{Path, PathBuf};
use tenfold::{
    BigUint, Counts, Error, ErrorKind, InputFormat, Model, Puzzle, Reason, Shard, ShardResult, Solver, UpTo,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Compute only this count, and print it as a bare number
    #[arg(long, value_enum, ignore_case = true, value_name = "CLASSES")]
    up_to: Option<Classes>,

    /// Write a proof of the counts to this file, for `tenfold check`
    #[arg(long, value_name = "PROOF")]
    prove: Option<PathBuf>,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    long_run: LongRun,
}

const KEYS: [(UpTo, &str); 3] =
    [(UpTo::None, "raw"), (UpTo::Rotation, "up_to_rotation"), (UpTo::Symmetry, "up_to_symmetry")];

/// A count, with its key in JSON and in `expect`.
pub struct Count {
    pub up_to: UpTo,
    pub key: &'static str,
    pub value: BigUint,
}

impl Count {
    pub fn entry(&self) -> (&'static str, String) {
        (self.key, self.value.to_string())
    }
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.long_run.saving(args.search.solver()?);
    let proof = args.prove.as_deref().map(|proof| ("--prove", Some(proof)));
    let inputs = args.inputs.single(proof.into_iter().chain(args.long_run.options()))?;
    let mut unchecked = false;
    let exit = inputs.each(&solver, args.search.json, |task| {
        if let Some(shard) = args.long_run.shard {
            return count_shard(task, shard, args);
        }
        let only = args.up_to.map(|asked| {
            if matches!(task.model.puzzle, Puzzle::Cover(_)) { UpTo::None } else { asked.into() }
        });
        let counted = match &args.prove {
            Some(proof) => proved(task, only, proof).map(|counts| (counts, None)),
            None => counts(task.solver, &task.model.puzzle, only),
        };
        let (found, census) = match counted {
            Ok(counts) => counts,
            Err(error) => return unfinished(error, task, args),
        };
        let mismatches = task.model.expected().mismatches(&found);
        let mut counts = all(found);
        counts.retain(|count| only.is_none_or(|asked| asked == count.up_to));
        let is_zero = counts[0].value == BigUint::ZERO;
        // People need not wait for the reason to see the count.
        if !args.search.json {
            print_text(&counts, task, args.up_to.is_some())?;
            if let (Some(census), None) = (&census, task.label) {
                output::print(format_args!("\n{}", census.table()))?;
            }
        }
        let reason = if is_zero { why::find(task)? } else { None };
        let claims = claims(&counts, reason.as_ref(), args);
        match (args.search.json, task.label, args.up_to) {
            (true, ..) => print_json(&counts, census.as_ref(), task, (&claims, reason.as_ref()))?,
            (false, None, None) => claims.lines().try_for_each(output::print)?,
            (false, None, Some(_)) => claims.tell_terminal(),
            (false, Some(_), _) => unchecked |= reason.is_none(),
        }
        if is_zero {
            why::tell(task, reason.as_ref());
        }
        Ok(expect::report_for(task, &mismatches))
    });
    if unchecked {
        Claims::default()
            .not_checked("counts", "the counts; `--prove PROOF` writes a proof of one")
            .tell_terminal();
    }
    exit
}

/// The result is a file for `merge`, so it is always JSON.
fn count_shard(task: &Task, shard: Shard, args: &Args) -> Result<Exit, Error> {
    let (puzzle, up_to) = (&task.model.puzzle, args.up_to.map_or(UpTo::Symmetry, UpTo::from));
    let result = match &args.prove {
        Some(proof) => task.solver.prove_shard(puzzle, shard, up_to, proof)?,
        None => task.solver.count_shard(puzzle, shard, up_to)?,
    };
    let mut object = shard_json(&result, task.model);
    object.insert("file".into(), json!(task.model.name));
    output::print(Value::Object(object))?;
    let Some(limit) = result.stopped() else { return Ok(Exit::Finished) };
    exit::report_stop(limit, format_args!(" before the shard was complete{}", args.long_run.way_on()));
    Ok(Exit::Stopped)
}

pub fn shard_json(result: &ShardResult, model: &Model) -> Map<String, Value> {
    serde_json::from_str(&model.expected().shard_json(result)).expect("we read our own JSON")
}

/// Among several puzzles a stop is reported as any other error is.
fn unfinished(error: Error, task: &Task, args: &Args) -> Result<Exit, Error> {
    let (ErrorKind::Stopped(limit), None) = (error.kind(), task.label) else { return Err(error) };
    if args.search.json {
        output::print(stopped_json(limit))?;
    }
    exit::report_stop(limit, format_args!(" before the count was complete{}", args.long_run.way_on()));
    Ok(Exit::Stopped)
}

/// The counts as far as the one that was asked for. With all of a snake cube's comes its census.
fn counts(solver: &Solver, puzzle: &Puzzle, only: Option<UpTo>) -> Result<(Counts, Option<Census>), Error> {
    if let (None, Puzzle::Snake(snake)) = (only, puzzle) {
        let census = Census::new(snake, solver.count_by_loops(snake)?.complete()?);
        return Ok((census.counts.solutions.clone(), Some(census)));
    }
    Ok((solver.count_as_far_as(puzzle, only.unwrap_or(UpTo::Symmetry))?.complete()?, None))
}

fn proved(task: &Task, only: Option<UpTo>, proof: &Path) -> Result<Counts, Error> {
    task.solver.prove_count(&task.model.puzzle, only.unwrap_or(UpTo::Symmetry), proof)?.complete()
}

pub fn all(counts: Counts) -> Vec<Count> {
    let values = [Some(counts.raw), counts.up_to_rotation, counts.up_to_symmetry];
    let known = KEYS.into_iter().zip(values);
    known.filter_map(|((up_to, key), value)| Some(Count { up_to, key, value: value? })).collect()
}

/// A count is checked only by `check`, from its proof, or by a reason why it is 0.
fn claims(counts: &[Count], reason: Option<&Reason>, args: &Args) -> Claims {
    let words = match (&args.prove, reason) {
        (_, Some(_)) => "there is no solution".to_owned(),
        (Some(proof), None) => {
            format!("the count, until `tenfold check` replays {}", input::printable(proof))
        }
        (None, None) => "the count; `--prove PROOF` writes a proof of it".to_owned(),
    };
    let add = if reason.is_some() { Claims::checked } else { Claims::not_checked };
    counts.iter().fold(Claims::default(), |claims, count| add(claims, count.key, words.clone()))
}

/// What a Sudoku with so many solutions is called.
pub fn verdict(solutions: &BigUint) -> &'static str {
    match u8::try_from(solutions) {
        Ok(0) => "none",
        Ok(1) => "unique",
        _ => "many",
    }
}

/// The keys and their values, with the verdict that the puzzle's kind calls for.
fn entries(counts: &[Count], task: &Task) -> Vec<(&'static str, String)> {
    let verdict = match task.model.format {
        InputFormat::Sudoku => Some(verdict(&counts[0].value)),
        InputFormat::Regions => Some(if counts[0].value == BigUint::ZERO { "does not fit" } else { "fits" }),
        _ => None,
    };
    let numbers = counts.iter().map(Count::entry);
    numbers.chain(verdict.map(|verdict| ("verdict", verdict.to_owned()))).collect()
}

/// A line for each key, with the values in a column.
pub fn table(entries: impl Iterator<Item = (&'static str, String)> + Clone) -> String {
    let width = entries.clone().map(|(key, _)| key.len()).max().unwrap_or(0);
    entries.map(|(key, value)| format!("{:width$}  {value}", key.replace('_', " "))).join("\n")
}

fn print_text(counts: &[Count], task: &Task, is_bare: bool) -> Result<(), Error> {
    let entries = entries(counts, task).into_iter();
    let in_words = |(key, value): (&str, String)| {
        if key == "verdict" { value } else { format!("{} {value}", key.replace('_', " ")) }
    };
    let text = match task.label {
        _ if is_bare => counts[0].value.to_string(),
        None => table(entries),
        Some(_) => entries.map(in_words).join(", "),
    };
    if task.label.is_none() {
        return output::print(text);
    }
    task.write_line(text);
    Ok(())
}

fn print_json(
    counts: &[Count],
    census: Option<&Census>,
    task: &Task,
    (claims, reason): (&Claims, Option<&Reason>),
) -> Result<(), Error> {
    let mut object = json!({ "status": "complete" });
    entries(counts, task).into_iter().for_each(|(key, value)| object[key] = value.into());
    census.inspect(|census| census.add_to(&mut object));
    let line = with_reason(&claims.on(object), reason);
    if task.label.is_none() {
        return output::print(line);
    }
    task.write_json(&line);
    Ok(())
}

/// The text of an object that has keys, with `reason` as the last.
pub fn with_reason(object: &Value, reason: Option<&Reason>) -> String {
    let mut line = object.to_string();
    if let Some(reason) = reason {
        line.insert_str(line.len() - 1, &format!(",\"reason\":{}", reason.to_json()));
    }
    line
}
