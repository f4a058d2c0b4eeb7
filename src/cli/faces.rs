//! `tenfold faces`.

use crate::check::Verdict;
use crate::exit::Exit;
use crate::input::Input;
use crate::search::Search;
use tenfold::{Error, Puzzle};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let _solver = args.search.solver()?;
    args.input.load()?;
    Err(unavailable())
}

/// Checks the text of a JSON object that has a `faces` key.
pub fn check_saved(_puzzle: &Puzzle, _text: &str) -> Result<Verdict, Error> {
    Err(unavailable())
}

fn unavailable() -> Error {
    Error::input("`faces` is not available yet", "use `count` or `solve`")
}
