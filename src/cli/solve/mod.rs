//! `tenfold solve`.

mod printer;

use crate::batch::{Inputs, Task};
use crate::exit::{self, Exit};
use crate::long_run::LongRun;
use crate::output;
use crate::search::{Classes, Search};
use printer::Printer;
use std::path::PathBuf;
use std::time::Duration;
use tenfold::report::{ListingClaims, NoSolutionReport, Verdict};
use tenfold::{Answer, Error, ErrorKind, Ink, InputFormat, ListingOptions, UpTo};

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

    /// List only one of the solutions that are the same up to this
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
    let mut claims = ListingClaims::default();
    claims.is_shard = args.long_run.shard.is_some_and(|shard| shard.count() > 1);
    let list = if args.long_run.checkpoint.is_some() { list_saved } else { list };
    let exit = inputs.each(&solver, printer.json, |task| {
        if wanted == 0 {
            return Ok(Exit::Finished);
        }
        let is_tallied = task.model.format == InputFormat::Regions && task.label.is_some();
        regions += u64::from(is_tallied);
        claims.is_batch |= task.label.is_some();
        claims.has_sudoku |= task.model.format == InputFormat::Sudoku;
        let found = list(task, args, wanted, &printer, &mut claims)?;
        let mismatches =
            task.model.mismatches(args.up_to.into(), &found.into(), found < wanted && !claims.is_shard);
        let comparison = exit::report_mismatches(&mismatches, |line| task.note(line));
        if found > 0 {
            fitting += u64::from(is_tallied);
            return Ok(comparison);
        }
        if claims.is_shard {
            output::note("this shard has no solution");
            return Ok(Exit::No);
        }
        too_tight += u64::from(is_tallied);
        let report = NoSolutionReport::new(task.solver, task.model)?;
        printer.nothing(task, &report);
        claims.add_none(&report);
        Ok(Exit::No)
    });
    printer.close(&claims, args.long_run.checkpoint.is_some())?;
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

/// Prints the solutions, and gives their number.
fn list(
    task: &Task,
    args: &Args,
    wanted: u64,
    printer: &Printer,
    claims: &mut ListingClaims,
) -> Result<u64, Error> {
    let (puzzle, is_sudoku) = (&task.model.puzzle, task.model.format == InputFormat::Sudoku);
    if wanted == 1 && !is_sudoku && !claims.is_shard {
        let answer = task.solver.solve_one(puzzle)?;
        claims.add(answer.is_some().into(), wanted);
        return Ok(answer
            .inspect(|answer| task.stream.write(&printer.solution(task, 1, answer, None)))
            .is_some()
            .into());
    }
    let mut solutions = match args.long_run.shard.filter(|_| claims.is_shard) {
        Some(shard) => task.solver.solutions_of_shard(puzzle, shard, args.up_to.into())?,
        None => task.solver.solutions(puzzle, args.up_to.into())?,
    };
    // Two solutions are enough for a Sudoku's verdict.
    let ahead: Vec<Answer> =
        solutions.by_ref().take(if is_sudoku { 2 } else { 0 }).collect::<Result<_, _>>()?;
    let verdict =
        if claims.is_shard { verdict(task)? } else { is_sudoku.then(|| Verdict::of_sudoku(ahead.len())) };
    let mut found = 0;
    for (number, answer) in (1..=wanted).zip(ahead.into_iter().map(Ok).chain(solutions)) {
        task.stream.write(&printer.solution(task, number, &answer?, verdict));
        found = number;
        // It may never end, so it cannot be called complete yet.
        claims.add(found, found);
    }
    claims.add(found, wanted);
    Ok(found)
}

/// As [`list`], with a checkpoint.
fn list_saved(
    task: &Task,
    args: &Args,
    wanted: u64,
    printer: &Printer,
    claims: &mut ListingClaims,
) -> Result<u64, Error> {
    let mut options = ListingOptions::default();
    // One solution is the same whatever the classes.
    options.up_to = if wanted == 1 && !claims.is_shard { UpTo::Rotation } else { args.up_to.into() };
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
        let mut claims = claims.clone();
        claims.add(found, wanted);
        printer.closing(&claims)
    })?;
    claims.add(found, wanted);
    Ok(found)
}

/// A Sudoku's verdict, for a run that sees only some of its solutions. It is too quick to need the time limit.
fn verdict(task: &Task) -> Result<Option<Verdict>, Error> {
    if task.model.format != InputFormat::Sudoku {
        return Ok(None);
    }
    let solutions =
        task.solver.clone().time_limit(Duration::MAX).solutions(&task.model.puzzle, UpTo::None)?;
    Ok(Some(Verdict::of_sudoku(solutions.take(2).collect::<Result<Vec<_>, _>>()?.len())))
}
