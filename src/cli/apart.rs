//! `tenfold apart`.

use crate::batch::{Inputs, Task};
use crate::exit::{self, Exit};
use crate::long_run::LongRun;
use crate::search::{Classes, Search};
use crate::{count, output};
use std::path::PathBuf;
use tenfold::report::{self, ApartReport, Claims};
use tenfold::{Answer, Error};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Count only one of the assemblies that are the same up to this
    #[arg(long, value_enum, ignore_case = true, value_name = "CLASSES", default_value = "symmetry")]
    up_to: Classes,

    /// Write a proof of the counts and the levels to this file, for `tenfold check`
    #[arg(long, value_name = "PROOF", conflicts_with = "shard")]
    prove: Option<PathBuf>,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    long_run: LongRun,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let (solver, json) = (args.long_run.saving(args.search.solver()?), args.search.json);
    let proof = args.prove.as_deref().map(|proof| ("--prove", Some(proof)));
    let inputs = args.inputs.single(proof.into_iter().chain(args.long_run.options()))?.taken_apart();
    let mut has_lines = false;
    let exit = inputs.each((&solver, &args.search), &mut has_lines, &|task, has_lines| {
        if let Some(shard) = args.long_run.shard {
            let result = task.solver.count_shard_by_level(&task.model.puzzle, shard, args.up_to.into())?;
            return count::print_shard(task, result, &args.long_run);
        }
        let report = match report::apart(task.solver, task.model, args.up_to.into(), args.prove.as_deref()) {
            Ok(report) => report,
            Err(error) => return count::unfinished(error, task, json, &args.long_run),
        };
        match (json, task.label) {
            (true, None) => output::print_json(&report)?,
            (true, Some(_)) => task.stream.write(&task.json_line(&report)),
            (false, None) => output::print(report.claims.below(&text(&report, task)))?,
            (false, Some(_)) => {
                task.write_line(line(&report));
                *has_lines = true;
            }
        }
        Ok(exit::report_mismatches(&report.mismatches, |line| task.note(line)))
    });
    if has_lines {
        output::print_claims(&Claims::of_several_levels())?;
    }
    exit
}

fn text(report: &ApartReport, task: &Task) -> String {
    let draw = |hardest| task.model.puzzle.draw(&Answer::Disassembly(hardest), output::ink());
    let hardest = report.counts.hardest.clone().map(|hardest| format!("\n\nthe hardest:\n{}", draw(hardest)));
    format!("{report}{}", hardest.unwrap_or_default())
}

fn line(report: &ApartReport) -> String {
    let [assemblies, solutions] = report.totals();
    let hardest =
        report.counts.hardest.as_ref().map(|hardest| format!(", highest level {}", hardest.level_string()));
    format!("assemblies {assemblies}, come apart {solutions}{}", hardest.unwrap_or_default())
}
