//! `tenfold count`.

use crate::batch::{Inputs, Task};
use crate::exit::{self, Exit};
use crate::long_run::LongRun;
use crate::search::{Classes, Search, one_of};
use crate::{output, plan, snake};
use itertools::Itertools;
use serde::Serialize;
use std::path::PathBuf;
use tenfold::report::{self, By, Claims, CountOptions, CountReport, ShardReport, StoppedReport};
use tenfold::{Error, ErrorKind, Shard, ShardResult, Solver, UpTo};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Compute only this count, and print it as a bare number
    #[arg(long, value_enum, ignore_case = true, value_name = "CLASSES")]
    up_to: Option<Classes>,

    /// Count only the assemblies that come apart by straight slides
    #[arg(long)]
    apart: bool,

    /// Write a proof of the counts to this file, for `tenfold check`
    #[arg(long, value_name = "PROOF")]
    prove: Option<PathBuf>,

    /// Tally the solutions by the cells that stay empty, or by the pieces that are used
    #[arg(long, value_parser = one_of(By::ALL, By::name), ignore_case = true, conflicts_with_all = ["up_to", "prove", "shard", "checkpoint"])]
    by: Option<By>,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    long_run: LongRun,

    /// Have the shard follow what `tenfold plan` wrote, in place of planning for itself
    #[arg(long, value_name = "PLAN", requires = "shard", help_heading = "Long runs")]
    plan: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.long_run.saving(args.search.solver()?);
    let proof = args.prove.as_deref().map(|proof| ("--prove", Some(proof)));
    let inputs =
        args.inputs.single(proof.into_iter().chain(args.long_run.options()))?.coming_apart(args.apart);
    let mut options = CountOptions::default();
    (options.only, options.proof) = (args.up_to.map(UpTo::from), args.prove.clone());
    let mut unchecked = false;
    let exit = inputs.each((&solver, &args.search), &mut unchecked, &|task, unchecked| {
        if let Some(shard) = args.long_run.shard {
            return count_shard(task, shard, args);
        }
        if let Some(by) = args.by {
            return tally(task, by, args);
        }
        let report = match CountReport::search(task.solver, task.model, &options) {
            Ok(report) => report,
            Err(error) => return unfinished(error, task, args.search.json, &args.long_run),
        };
        // People need not wait for the reason to see the count.
        if !args.search.json {
            print_text(&report, task, args.up_to.is_some())?;
        }
        let report = report.explain(task.solver, task.model)?;
        match (args.search.json, task.label, args.up_to) {
            (true, None, _) => output::print_json(&report)?,
            (true, Some(_), _) => task.stream.write(&task.json_line(&report)),
            (false, None, None) => output::print_claims(&report.claims)?,
            (false, None, Some(_)) => output::tell_terminal(&report.claims),
            (false, Some(_), _) => *unchecked |= !report.claims.not_checked.is_empty(),
        }
        task.explain(&report.explanation);
        Ok(exit::report_mismatches(&report.mismatches, |line| task.note(line)))
    });
    if unchecked {
        output::tell_terminal(&Claims::of_several_counts());
    }
    exit
}

fn tally(task: &Task, by: By, args: &Args) -> Result<Exit, Error> {
    let report = match report::tally(task.solver, task.model, by) {
        Ok(report) => report,
        Err(error) => return unfinished(error, task, args.search.json, &args.long_run),
    };
    if args.search.json {
        report.rows.iter().for_each(|row| task.stream.write(&task.json_line(row)));
    } else {
        report
            .to_string()
            .lines()
            .chain(report.claims.lines().collect_vec().iter().map(String::as_str))
            .for_each(|line| task.write_line(line));
    }
    Ok(exit::report_mismatches(&report.mismatches, |line| task.note(line)))
}

#[derive(Serialize)]
struct NamedShard<'a> {
    #[serde(flatten)]
    report: ShardReport,
    file: &'a Option<String>,
}

fn count_shard(task: &Task, shard: Shard, args: &Args) -> Result<Exit, Error> {
    let (puzzle, up_to) = (&task.model.puzzle, args.up_to.map_or(UpTo::Symmetry, UpTo::from));
    let plan = args.plan.as_deref().map(plan::read).transpose()?;
    let solver = plan.into_iter().fold(task.solver.clone(), Solver::plan);
    let result = match &args.prove {
        Some(proof) => solver.prove_shard(puzzle, shard, up_to, proof)?,
        None => solver.count_shard(puzzle, shard, up_to)?,
    };
    print_shard(task, result, &args.long_run)
}

/// The result is a file for `merge`, so it is always JSON.
pub fn print_shard(task: &Task, result: ShardResult, long_run: &LongRun) -> Result<Exit, Error> {
    let stopped = result.stopped();
    output::print_json(&NamedShard { report: ShardReport::new(task.model, result), file: &task.model.name })?;
    let Some(limit) = stopped else { return Ok(Exit::Finished) };
    exit::report_stop(limit, format_args!(" before the shard was complete{}", long_run.way_on()));
    Ok(Exit::Stopped)
}

/// Among several puzzles a stop is reported as any other error is.
pub fn unfinished(error: Error, task: &Task, json: bool, long_run: &LongRun) -> Result<Exit, Error> {
    let (ErrorKind::Stopped(limit), None) = (error.kind(), task.label) else { return Err(error) };
    if json {
        output::print_json(&StoppedReport { limit })?;
    }
    exit::report_stop(limit, format_args!(" before the count was complete{}", long_run.way_on()));
    Ok(Exit::Stopped)
}

/// A line for each count and any verdict, with the values in a column.
pub fn table(report: &CountReport) -> String {
    let counts = report.counts().map(|(key, count)| (key, count.to_string()));
    let rows = counts.chain(report.verdict.map(|verdict| ("verdict", verdict.to_string()))).collect_vec();
    let width = rows.iter().map(|(key, _)| key.len()).max().unwrap_or(0);
    rows.iter().map(|(key, value)| format!("{:width$}  {value}", key.replace('_', " "))).join("\n")
}

/// The one count that `--up-to` asks for.
pub fn bare(report: &CountReport) -> String {
    report.counts().map(|(_, count)| count).join(" ")
}

fn print_text(report: &CountReport, task: &Task, is_bare: bool) -> Result<(), Error> {
    if task.label.is_some() {
        let counts = report.counts().map(|(key, count)| format!("{} {count}", key.replace('_', " ")));
        let mut parts = counts.chain(report.verdict.map(|verdict| verdict.to_string()));
        task.write_line(if is_bare { bare(report) } else { parts.join(", ") });
        return Ok(());
    }
    output::print(if is_bare { bare(report) } else { table(report) })?;
    report.census.iter().try_for_each(|census| output::print(format_args!("\n{}", snake::table(census))))
}
