//! `tenfold hint`.

use crate::exit::Exit;
use crate::input::{self, Input};
use crate::output;
use crate::search::Search;
use tenfold::Error;
use tenfold::design::{self, Hint};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// Lead only to an assembly that comes apart by straight slides
    #[arg(long)]
    apart: bool,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let (solver, model) = (args.search.solver()?, args.input.load()?);
    let model = if args.apart { input::coming_apart(&model)? } else { model };
    let report = design::hint(&solver, &model.puzzle)?;
    if args.search.json {
        output::print_json(&report)?;
    } else {
        output::print(report.claims.below(report.draw(&model.puzzle, output::ink()).trim_end()))?;
    }
    Ok(if matches!(report.hint, Hint::Place { .. } | Hint::Finished) { Exit::Finished } else { Exit::No })
}
