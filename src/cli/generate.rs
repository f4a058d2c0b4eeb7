//! `tenfold generate`.

use crate::exit::Exit;
use crate::output;
use serde::Serialize;
use tenfold::{Error, Snake};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// A snake cube that can be solved by taking it apart; legal turns may not reach the solution
    Snake {
        /// The same seed always gives the same cube
        #[arg(long, default_value_t = 0)]
        seed: u64,
        /// The cubies along an edge: 2 or 3
        #[arg(long, default_value_t = 3)]
        size: usize,
        /// The stickers that the snake runs over [default: 44, or 20 for size 2]
        #[arg(long)]
        length: Option<usize>,
        /// Print JSON, with the model under `text`
        #[arg(long)]
        json: bool,
    },
}

#[derive(Serialize)]
struct Generated {
    text: String,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let Kind::Snake { seed, size, length, json } = args.kind;
    let text = Snake::generate(size, length.unwrap_or(if size == 2 { 20 } else { 44 }), seed)?;
    if json {
        output::print_json(&Generated { text })?
    } else {
        output::print(text.trim_end())?
    }
    Ok(Exit::Finished)
}
