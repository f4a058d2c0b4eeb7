//! `tenfold merge`.

use crate::exit::{self, Exit};
use crate::search::Classes;
use crate::{count, input, output};
use std::path::PathBuf;
use tenfold::report::Merger;
use tenfold::{Error, UpTo};

#[derive(clap::Args)]
pub struct Args {
    /// What `count --shard` or `apart --shard` printed, or `check --json` for a shard's proof; a file may hold several, and `-` is standard input
    #[arg(required = true, value_name = "SHARD")]
    files: Vec<PathBuf>,

    /// Print only this count, as a bare number
    #[arg(long, value_enum, ignore_case = true, value_name = "CLASSES")]
    up_to: Option<Classes>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let mut merger = Merger::default();
    for path in &args.files {
        let name = input::name(path);
        let shards = input::reader(path).and_then(|source| merger.read(&name, source));
        if shards.map_err(|error| error.in_file(&name))? == 0 {
            output::note(format_args!("warning: {} is empty", input::printable(path)));
        }
    }
    merger.warning().inspect(|warning| output::note(format_args!("warning: {warning}")));
    if merger.has_levels() {
        let report = merger.finish_levels(args.up_to.map(UpTo::from))?;
        let hardest = report.counts.hardest.as_ref().map(|hardest| {
            format!(
                "\n\nthe hardest has level {}; `--json` gives its placements and moves",
                hardest.level_string()
            )
        });
        match args.json {
            true => output::print_json(&report)?,
            false => output::print(report.claims.below(&format!("{report}{}", hardest.unwrap_or_default())))?,
        }
        return Ok(exit::report_mismatches(&report.mismatches, output::note));
    }
    let report = merger.finish(None, args.up_to.map(UpTo::from))?;
    if args.json {
        output::print_json(&report)?;
    } else if args.up_to.is_some() {
        output::print(count::bare(&report))?;
        output::tell_terminal(&report.claims);
    } else {
        output::print(report.claims.below(&count::table(&report)))?;
    }
    Ok(exit::report_mismatches(&report.mismatches, output::note))
}
