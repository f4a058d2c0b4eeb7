//! `tenfold solve`.

mod printer;
mod said;

use crate::batch::{Inputs, Task};
use crate::exit::{self, Exit};
use crate::long_run::LongRun;
use crate::search::{Classes, Search};
use crate::{count, expect, output};
use printer::Printer;
use said::Said;
use std::path::PathBuf;
use std::time::Duration;
use tenfold::{Answer, Error, ErrorKind, Ink, InputFormat, ListingOptions, Puzzle, UpTo};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// List every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,

    /// List at most this many solutions [default: 1]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// List one solution from each class of these
    #[arg(long, value_enum, ignore_case = true, value_name = "CLASSES", default_value = "rotation")]
    up_to: Classes,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    long_run: LongRun,

    /// Write a listing with a checkpoint to this file, where it resumes with no solution lost or repeated
    #[arg(long, value_name = "FILE", requires = "checkpoint", help_heading = "Long runs")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.long_run.saving(args.search.listing_solver()?);
    let output = args.output.as_deref().map(|file| ("--output", Some(file)));
    let inputs = args.inputs.single(args.long_run.options().chain(output))?;
    let wanted = if args.all { u64::MAX } else { args.limit.unwrap_or(1) };
    let ink = if args.output.is_some() { Ink::Plain } else { output::ink() };
    let printer = Printer { json: args.search.json, ink, is_listing: wanted > 1 };
    let (mut regions, mut fitting, mut too_tight) = (0, 0, 0);
    let mut said = Said::default();
    said.is_shard = args.long_run.shard.is_some_and(|shard| shard.count() > 1);
    let list = if args.long_run.checkpoint.is_some() { list_saved } else { list };
    let exit = inputs.each(&solver, printer.json, |task| {
        if wanted == 0 {
            return Ok(Exit::Finished);
        }
        let is_tallied = task.model.format == InputFormat::Regions && task.label.is_some();
        regions += u64::from(is_tallied);
        said.has_labels |= task.label.is_some();
        said.has_sudoku |= task.model.format == InputFormat::Sudoku;
        let found = list(task, args, wanted, &printer, &mut said)?;
        let comparison = compare(task, args, found, found < wanted && !said.is_shard);
        if found > 0 {
            fitting += u64::from(is_tallied);
            return Ok(comparison);
        }
        if said.is_shard {
            output::note("this shard has no solution");
            return Ok(Exit::No);
        }
        too_tight += u64::from(is_tallied);
        let has_reason = printer.nothing(task)?;
        said.none_with_reason |= has_reason;
        said.none_without_reason |= !has_reason;
        Ok(Exit::No)
    });
    said.tell(printer.json)?;
    if let Err(ErrorKind::Stopped(limit)) = exit.as_ref().map_err(Error::kind) {
        exit::report_stop(limit, args.long_run.way_on());
        return Ok(Exit::Stopped);
    }
    let exit = exit?;
    if regions > 0 && !printer.json {
        let open = regions - fitting - too_tight;
        let doubt = if open > 0 { format!(", and {open} undecided") } else { String::new() };
        output::print(format_args!("{fitting} of {regions} regions fit{doubt}"))?;
    }
    Ok(exit)
}

/// Holds the length of a listing against the model's `expect`.
fn compare(task: &Task, args: &Args, found: u64, is_complete: bool) -> Exit {
    let up_to = if matches!(task.model.puzzle, Puzzle::Cover(_)) { UpTo::None } else { args.up_to.into() };
    expect::report_for(task, &task.model.expected().mismatches_of_listing(up_to, &found.into(), is_complete))
}

/// Prints the solutions, and gives their number.
fn list(task: &Task, args: &Args, wanted: u64, printer: &Printer, said: &mut Said) -> Result<u64, Error> {
    let (puzzle, is_sudoku) = (&task.model.puzzle, task.model.format == InputFormat::Sudoku);
    if wanted == 1 && !is_sudoku && !said.is_shard {
        let answer = task.solver.solve_one(puzzle)?;
        said.listed(answer.is_some().into(), wanted);
        return Ok(answer
            .inspect(|answer| task.stream.write(&printer.solution(task, 1, answer, None)))
            .is_some()
            .into());
    }
    let mut solutions = match args.long_run.shard.filter(|_| said.is_shard) {
        Some(shard) => task.solver.solutions_of_shard(puzzle, shard, args.up_to.into())?,
        None => task.solver.solutions(puzzle, args.up_to.into())?,
    };
    // Two solutions are enough for a Sudoku's verdict.
    let ahead: Vec<Answer> =
        solutions.by_ref().take(if is_sudoku { 2 } else { 0 }).collect::<Result<_, _>>()?;
    let verdict =
        if said.is_shard { verdict(task)? } else { is_sudoku.then(|| count::verdict(&ahead.len().into())) };
    let mut found = 0;
    for (number, answer) in (1..=wanted).zip(ahead.into_iter().map(Ok).chain(solutions)) {
        task.stream.write(&printer.solution(task, number, &answer?, verdict));
        found = number;
        // It may never end, so it cannot be called complete yet.
        said.listed(found, found);
    }
    said.listed(found, wanted);
    Ok(found)
}

/// As [`list`], with a checkpoint.
fn list_saved(
    task: &Task,
    args: &Args,
    wanted: u64,
    printer: &Printer,
    said: &mut Said,
) -> Result<u64, Error> {
    let mut options = ListingOptions::default();
    // One solution is the same whatever the classes.
    options.up_to = if wanted == 1 && !said.is_shard { UpTo::Rotation } else { args.up_to.into() };
    options.shard = args.long_run.shard;
    options.limit = (!args.all).then_some(wanted);
    options.style = if printer.json { "--json" } else { "" }.into();
    options.output.clone_from(&args.output);
    let verdict = verdict(task)?;
    let listing = task.solver.open_listing(&task.model.puzzle, &options)?;
    listing.notice().inspect(|notice| output::note(format_args!("note: {notice}")));
    let solution = |number, answer: &Answer| {
        if args.output.is_none() {
            output::make_way();
        }
        printer.solution(task, number, answer, verdict)
    };
    let found = listing.write(solution, |found| {
        let mut said = said.clone();
        said.listed(found, wanted);
        said.closing(printer.json)
    })?;
    said.listed(found, wanted);
    said.is_written = true;
    Ok(found)
}

/// A Sudoku's verdict, for a run that sees only some of its solutions. It is too quick to need the time limit.
fn verdict(task: &Task) -> Result<Option<&'static str>, Error> {
    if task.model.format != InputFormat::Sudoku {
        return Ok(None);
    }
    let solutions =
        task.solver.clone().time_limit(Duration::MAX).solutions(&task.model.puzzle, UpTo::None)?;
    Ok(Some(count::verdict(&solutions.take(2).collect::<Result<Vec<_>, _>>()?.len().into())))
}
