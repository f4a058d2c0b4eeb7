//! `tenfold sample`.

use crate::exit::Exit;
use crate::input::Input;
use crate::output;
use crate::search::Search;
use crate::stream::Stream;
use tenfold::Error;
use tenfold::report::{self, Claims, SolutionReport};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// How many to draw; they may repeat
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The same seed gives the same draws
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.listing_solver()?;
    let puzzle = args.input.load()?.puzzle;
    let (stream, ink, mut drawn) = (Stream::new(), output::ink(), 0);
    let listed = solver.sample(&puzzle, args.count, args.seed)?.try_for_each(|answer| {
        let answer = answer?;
        drawn += 1;
        stream.write(&match drawn {
            _ if args.search.json => report::to_json(&SolutionReport::new(&answer)) + "\n",
            _ if args.count == 1 => puzzle.draw(&answer, ink),
            _ => {
                format!("{}sample {drawn}\n{}", if drawn > 1 { "\n" } else { "" }, puzzle.draw(&answer, ink))
            }
        });
        Ok::<(), Error>(())
    });
    stream.flush();
    if drawn > 0 {
        let claims = Claims::of_samples(true);
        if args.search.json { output::tell_terminal(&claims) } else { output::print_claims(&claims)? }
    }
    listed?;
    if drawn < args.count {
        output::note("there is no solution");
        let claims = Claims::of_samples(false);
        if args.search.json {
            output::tell_terminal(&claims)
        } else {
            claims.lines().for_each(output::note)
        }
        return Ok(Exit::No);
    }
    Ok(Exit::Finished)
}
