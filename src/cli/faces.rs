//! `tenfold faces`.

use crate::exit::{self, Exit};
use crate::input::{self, Input};
use crate::output;
use crate::search::Search;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::path::PathBuf;
use tenfold::faces::{self, FacesReport};
use tenfold::{Error, Status, Uniqueness};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// When a face belongs to one assembly alone
    #[arg(long, value_name = "READING", value_parser = readings(), ignore_case = true, default_value = "fixed-pose")]
    unique: Uniqueness,

    /// Also count the largest sets
    #[arg(long)]
    count: bool,

    /// Also write a proof of the assemblies, the candidates and the maximum, which `check` replays
    #[arg(long, value_name = "PROOF", conflicts_with = "count")]
    prove: Option<PathBuf>,

    #[command(flatten)]
    search: Search,
}

pub fn readings() -> impl TypedValueParser<Value = Uniqueness> {
    let values =
        Uniqueness::ALL.iter().map(|reading| PossibleValue::new(reading.name()).help(reading.meaning()));
    PossibleValuesParser::new(values).try_map(|name| {
        let named = |reading: &Uniqueness| reading.name().eq_ignore_ascii_case(&name);
        Uniqueness::ALL.iter().copied().find(named).ok_or("there is no such reading")
    })
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.solver()?;
    args.prove.iter().try_for_each(|path| input::spare(&args.input.file, "--prove", path))?;
    let model = args.input.load()?;
    let found = match &args.prove {
        Some(path) => faces::prove(&solver, &model.puzzle, args.unique, path),
        None if args.count => faces::count(&solver, &model.puzzle, args.unique),
        None => solver.faces(&model.puzzle, args.unique),
    };
    let set = found.map_err(|error| match &model.name {
        Some(name) => error.in_file(name),
        None => error,
    })?;
    let report = FacesReport::new(set, args.prove.as_deref());
    if args.search.json {
        output::print_json(&report)?;
    } else {
        output::print(report.claims.below(&report.set.draw(output::ink())))?;
    }
    if let Status::Stopped(limit) = report.set.status {
        let proof = if args.prove.is_some() { ", so no proof is written" } else { "" };
        exit::report_stop(limit, proof);
        return Ok(Exit::Stopped);
    }
    Ok(Exit::Finished)
}
