//! `tenfold estimate`.

use crate::exit::{self, Exit};
use crate::input::Input;
use crate::output;
use crate::progress::in_words;
use crate::search::Search;
use tenfold::report::{self, EstimateReport};
use tenfold::{Error, Estimate, Interval};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// The seed of the probes
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.solver()?;
    let report = report::estimate(&solver, &args.input.load()?, args.seed)?;
    if args.search.json {
        output::print_json(&report)?
    } else {
        print_text(&report)?
    }
    Ok(exit::report_mismatches(&report.mismatches, output::note))
}

fn print_text(report: &EstimateReport) -> Result<(), Error> {
    let Estimate { solutions, nodes, seconds, probes, ref exact, .. } = report.estimate;
    if let Some(count) = exact {
        let time = in_words(seconds.value);
        output::print(format_args!(
            "solutions  {count}, counted in full\nnodes      {}\ntime       {time}",
            nodes.value
        ))?;
    } else {
        let rows = [
            ("solutions", solutions, rounded as fn(f64) -> String),
            ("nodes", nodes, rounded),
            ("time", seconds, in_words),
        ];
        for (name, Interval { value, low, high, .. }, show) in rows {
            output::print(format_args!(
                "{name:9}  about {}, likely {} to {}",
                show(value),
                show(low),
                show(high)
            ))?;
        }
        output::print(format_args!(
            "from {probes} probes; a rare large subtree can make each of these higher"
        ))?;
    }
    output::print_claims(&report.claims)
}

fn rounded(number: f64) -> String {
    if number < 1000.0 { format!("{number:.0}") } else { format!("{number:.1e}") }
}
