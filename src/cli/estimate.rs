//! `tenfold estimate`.

use crate::claims::Claims;
use crate::exit::Exit;
use crate::input::Input;
use crate::progress::in_words;
use crate::search::Search;
use crate::{expect, output};
use serde_json::json;
use tenfold::{Error, Estimate, Interval, UpTo};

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
    let model = args.input.load()?;
    let Estimate { solutions, nodes, seconds, probes, exact, .. } =
        solver.estimate(&model.puzzle, args.seed)?;
    let compare = |count| model.expected().mismatches_of_listing(UpTo::None, count, true);
    let mismatches = exact.as_ref().map(compare).unwrap_or_default();
    let claims = match exact {
        Some(_) => Claims::default().not_checked("count", "the count, which `count --prove` can prove"),
        None => Claims::default().not_checked("estimate", "any of these figures"),
    };
    if args.search.json {
        let ends = |interval: Interval| [interval.low, interval.high];
        output::print(claims.on(json!({
            "solutions": solutions.value,
            "nodes": nodes.value,
            "seconds": seconds.value,
            "intervals": { "solutions": ends(solutions), "nodes": ends(nodes), "seconds": ends(seconds) },
            "probes": probes,
            "exact": exact.map(|count| count.to_string()),
        })))?;
        return Ok(expect::report(&mismatches));
    }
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
    claims.print()?;
    Ok(expect::report(&mismatches))
}

fn rounded(number: f64) -> String {
    if number < 1000.0 { format!("{number:.0}") } else { format!("{number:.1e}") }
}
