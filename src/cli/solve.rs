//! `tenfold solve`.

use crate::exit::Exit;
use crate::input::Input;
use crate::output::{self, Stream};
use crate::search::{Classes, Search};
use tenfold::Error;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// List every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,

    /// List at most this many solutions [default: 1]
    #[arg(long, value_name = "N")]
    limit: Option<u64>,

    /// List one solution from each class of these
    #[arg(long, value_enum, ignore_case = true, value_name = "CLASSES", default_value = "rotation")]
    up_to: Classes,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.listing_solver()?;
    let puzzle = args.input.load()?.puzzle;
    let wanted = if args.all { u64::MAX } else { args.limit.unwrap_or(1) };
    if wanted == 0 {
        return Ok(Exit::Finished);
    }
    let solutions = solver.solutions(&puzzle, args.up_to.into())?;
    let (stream, ink) = (Stream::new(), output::ink());
    let mut found = 0;
    let listed = (1..=wanted).zip(solutions).try_for_each(|(number, answer)| {
        let answer = answer?;
        stream.write(&match number {
            _ if args.search.json => answer.to_json() + "\n",
            _ if wanted == 1 => puzzle.draw(&answer, ink),
            1 => format!("solution 1\n{}", puzzle.draw(&answer, ink)),
            _ => format!("\nsolution {number}\n{}", puzzle.draw(&answer, ink)),
        });
        found = number;
        Ok::<(), Error>(())
    });
    stream.flush();
    listed?;
    if found == 0 {
        output::note("there is no solution");
        return Ok(Exit::No);
    }
    Ok(Exit::Finished)
}
