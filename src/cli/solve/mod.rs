//! `tenfold solve`.

mod printer;

use crate::batch::{Inputs, Task, Totals};
use crate::exit::{self, Exit};
use crate::long_run::LongRun;
use crate::output;
use crate::search::{Classes, Search};
use printer::Printer;
use std::cell::OnceCell;
use std::path::PathBuf;
use std::time::Duration;
use tenfold::report::{ListingClaims, NoSolutionReport, Verdict};
use tenfold::{
    Answer, ComesApart, Decision, Error, ErrorKind, Ink, InputFormat, ListingOptions, ProofTarget, UpTo,
};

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

    /// List only the assemblies that come apart by straight slides, each with its level and its moves
    #[arg(long)]
    apart: bool,

    /// Picks the solution that is shown; other seeds mostly give others
    #[arg(long, value_name = "N", conflicts_with_all = ["all", "limit", "checkpoint", "shard"])]
    seed: Option<u64>,

    /// If there is no solution, write a proof of that to this file, for `tenfold check`
    #[arg(long, value_name = "PROOF", conflicts_with_all = ["all", "limit", "checkpoint", "shard"])]
    prove: Option<PathBuf>,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    long_run: LongRun,

    /// Write a listing with a checkpoint to this file, where it resumes with no solution lost or repeated
    #[arg(long, value_name = "FILE", requires = "checkpoint", help_heading = "Long runs")]
    output: Option<PathBuf>,
}

/// The claims of all the puzzles, and how many regions there were, fitted, and did not.
#[derive(Default)]
struct Summary {
    claims: ListingClaims,
    regions: u64,
    fitting: u64,
    too_tight: u64,
}

impl Totals for Summary {
    fn add(&mut self, later: Self) {
        self.claims.append(later.claims);
        self.regions += later.regions;
        self.fitting += later.fitting;
        self.too_tight += later.too_tight;
    }
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.long_run.saving(args.search.listing_solver()?.seed(args.seed.unwrap_or(0)));
    let output = args.output.as_deref().map(|file| ("--output", Some(file)));
    let proof = args.prove.as_deref().map(|file| ("--prove", Some(file)));
    let inputs =
        args.inputs.single(args.long_run.options().chain(output).chain(proof))?.coming_apart(args.apart);
    let wanted = if args.all { u64::MAX } else { args.limit.unwrap_or(1) };
    let ink = if args.output.is_some() { Ink::Plain } else { output::ink() };
    let printer = Printer { json: args.search.json, ink, is_listing: wanted > 1 };
    let mut summary = Summary::default();
    let claims = &mut summary.claims;
    claims.is_shard = args.long_run.shard.is_some_and(|shard| shard.count() > 1);
    claims.is_apart = args.apart;
    let is_one = wanted == 1 && !claims.is_shard && args.long_run.checkpoint.is_none();
    let list = if args.long_run.checkpoint.is_some() { list_saved } else { list };
    let exit = inputs.each((&solver, &args.search), &mut summary, &|task, summary| {
        let Summary { claims, regions, fitting, too_tight } = summary;
        if wanted == 0 {
            return Ok(Exit::Finished);
        }
        let is_tallied = task.model.format == InputFormat::Regions && task.label.is_some();
        *regions += u64::from(is_tallied);
        claims.is_batch |= task.label.is_some();
        claims.has_sudoku |= task.model.format == InputFormat::Sudoku;
        // A Sudoku's verdict takes a listing of two, of which the first will do as a rule.
        let is_plain_sudoku =
            task.model.format == InputFormat::Sudoku && args.seed.is_none() && args.prove.is_none();
        let (found, none) = if is_one && !is_plain_sudoku {
            let none = decide(task, args, &printer, claims)?;
            claims.add(none.is_none().into(), wanted);
            (none.is_none().into(), none)
        } else {
            (list(task, args, wanted, &printer, claims)?, None)
        };
        let mismatches =
            task.model.mismatches(args.up_to.into(), &found.into(), found < wanted && !claims.is_shard);
        let comparison = exit::report_mismatches(&mismatches, |line| task.note(line));
        if found > 0 {
            *fitting += u64::from(is_tallied);
            return Ok(comparison);
        }
        if claims.is_shard {
            output::note("this shard has no solution");
            return Ok(Exit::No);
        }
        *too_tight += u64::from(is_tallied);
        let report = none.map_or_else(|| NoSolutionReport::new(task.solver, task.model), Ok)?;
        printer.nothing(task, &report);
        claims.add_none(&report);
        Ok(Exit::No)
    });
    let Summary { claims, regions, fitting, too_tight } = summary;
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

/// Prints one solution, or gives the report that there is none.
fn decide(
    task: &Task,
    args: &Args,
    printer: &Printer,
    claims: &mut ListingClaims,
) -> Result<Option<NoSolutionReport>, Error> {
    match task.solver.decide(&task.model.puzzle, args.prove.as_deref().map(ProofTarget::from))? {
        Decision::NoSolution(reason) => {
            Ok(Some(NoSolutionReport::with_reason(task.model, reason, args.prove.as_deref())))
        }
        Decision::Solved(answer) => {
            let apart =
                if args.apart { None } else { task.solver.comes_apart(&task.model.puzzle, &answer)? };
            claims.add_apart(apart.as_ref());
            task.stream.write(&printer.only_solution(task, &answer, verdict(task, args)?, apart));
            args.prove.iter().for_each(|_| task.note("note: there is a solution, so no proof was written"));
            Ok(None)
        }
    }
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
    let mut solutions = match args.long_run.shard.filter(|_| claims.is_shard) {
        Some(shard) => task.solver.solutions_of_shard(puzzle, shard, args.up_to.into())?,
        None => {
            task.solver.some_solutions(puzzle, args.up_to.into(), wanted.max(2 * u64::from(is_sudoku)))?
        }
    };
    // Two solutions are enough for a Sudoku's verdict.
    let ahead: Vec<Answer> =
        solutions.by_ref().take(if is_sudoku { 2 } else { 0 }).collect::<Result<_, _>>()?;
    let verdict = if claims.is_shard {
        verdict(task, args)?
    } else {
        is_sudoku.then(|| Verdict::of_sudoku(ahead.len()))
    };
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
    let verdict = verdict(task, args)?;
    let listing = task.solver.open_listing(&task.model.puzzle, &options)?;
    listing.notice().inspect(|notice| output::note(format_args!("note: {notice}")));
    let apart = OnceCell::new();
    let solution = |number, answer: &Answer| {
        if args.output.is_none() {
            output::make_way();
        }
        if wanted > 1 || args.apart {
            return printer.solution(task, number, answer, verdict);
        }
        let found =
            task.solver.comes_apart(&task.model.puzzle, answer).unwrap_or(Some(ComesApart::Unsettled));
        printer.only_solution(task, answer, verdict, apart.get_or_init(|| found).clone())
    };
    let found = listing.write(solution, |found| {
        let mut claims = claims.clone();
        claims.add_apart(apart.get().and_then(Option::as_ref));
        claims.add(found, wanted);
        printer.closing(&claims)
    })?;
    claims.add(found, wanted);
    Ok(found)
}

/// A Sudoku's verdict, for a run that sees only some of its solutions.
fn verdict(task: &Task, args: &Args) -> Result<Option<Verdict>, Error> {
    if task.model.format != InputFormat::Sudoku {
        return Ok(None);
    }
    let is_long_run = args.long_run.options().next().is_some();
    // A long run must get on however short its time is.
    let solver = task.solver.clone();
    let solver = if is_long_run { solver.time_limit(Duration::MAX) } else { solver };
    let solutions = solver.some_solutions(&task.model.puzzle, UpTo::None, 2)?;
    Ok(Some(Verdict::of_sudoku(solutions.collect::<Result<Vec<_>, _>>()?.len())))
}
