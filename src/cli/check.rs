//! `tenfold check`.

use crate::answered::{self, Answered};
use crate::exit::{self, Exit};
use crate::input::{self, Input, is_stdin};
use crate::{backstop, output, search, signals};
use std::path::PathBuf;
use std::time::Duration;
use tenfold::{Error, Solver, verify};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// A proof, what `solve`, `faces` or `optimize` printed with `--json`, the table that `paint` wrote, or `-` for
    /// standard input
    answer: PathBuf,

    /// Print JSON
    #[arg(long)]
    json: bool,

    /// Stop after this long, with exit code 3
    #[arg(long, value_name = "SECONDS", value_parser = search::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// The most memory that a proof may make the checker take, such as 256M or 1.5G [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = search::bytes, allow_negative_numbers = true)]
    memory: Option<u64>,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    if is_stdin(&args.input.file) && is_stdin(&args.answer) {
        return Err(Error::input("the model and the answer are both standard input", "save one in a file"));
    }
    let solver = backstop::deadline().into_iter().fold(Solver::new(), Solver::deadline);
    let solver = args.memory.into_iter().fold(solver, Solver::memory);
    let report = signals::while_reading(|| {
        let piped = answered::piped(&args.input)?;
        let puzzles = Answered::new(&args.input, piped.as_deref())?;
        let report = input::reader(&args.answer).and_then(|source| verify::check(&solver, puzzles, source));
        report.map_err(|error| error.in_file(&input::name(&args.answer)))
    })?;
    if args.json {
        output::print_json(&report)?
    } else {
        output::print(&report)?
    }
    let comparison = exit::report_mismatches(&report.mismatches, output::note);
    Ok(if report.flaw.is_some() { Exit::No } else { comparison })
}
