//! `tenfold models`.

use crate::exit::Exit;
use crate::output;
use serde::Serialize;
use tenfold::{Cell, Error, Model, Puzzle};

#[derive(clap::Args)]
pub struct Args {
    /// The model to print, as a starting point for your own
    name: Option<String>,
    /// Draw the pieces of a named set, such as `hexiamonds`, with their names
    #[arg(long, value_name = "SET", conflicts_with = "name")]
    set: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    name: String,
    description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<&'static str>,
}

#[derive(Serialize)]
struct Catalogue {
    models: Vec<Entry>,
}

#[derive(Serialize)]
struct Set<'a> {
    grid: &'static str,
    pieces: Vec<Piece<'a>>,
}

#[derive(Serialize)]
struct Piece<'a> {
    name: &'a str,
    cells: &'a [Cell],
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    // A name that only a set has needs no option.
    let set_alone = args
        .name
        .as_deref()
        .filter(|name| Model::builtin_text(name).is_err())
        .and_then(|name| Model::piece_set(name).ok());
    if let Some(Model { puzzle: Puzzle::Packing(set), .. }) =
        args.set.as_deref().map(Model::piece_set).transpose()?.or(set_alone)
    {
        let pieces = set.pieces().map(|(name, cells)| Piece { name, cells }).collect();
        if args.json {
            output::print_json(&Set { grid: set.grid().name(), pieces })?
        } else {
            output::print(set.draw_pieces())?
        }
        return Ok(Exit::Finished);
    }
    match (&args.name, args.json) {
        (Some(name), false) => output::print(Model::builtin_text(name)?.trim_end())?,
        (Some(name), true) => {
            output::print_json(&Entry { text: Some(Model::builtin_text(name)?), ..summary(name)? })?
        }
        (None, true) => {
            let models = Model::builtin_names().map(summary).collect::<Result<Vec<_>, _>>()?;
            output::print_json(&Catalogue { models })?;
        }
        (None, false) => {
            let width = Model::builtin_names().map(str::len).max().unwrap_or(0);
            for name in Model::builtin_names() {
                output::print(format!("{name:width$}  {}", description(name)?))?;
            }
        }
    }
    Ok(Exit::Finished)
}

fn summary(name: &str) -> Result<Entry, Error> {
    Ok(Entry { name: name.to_lowercase(), description: description(name)?, text: None })
}

/// A format that has no description begins with a comment instead.
fn description(name: &str) -> Result<String, Error> {
    let comment = Model::builtin_text(name)?.lines().next().unwrap_or_default();
    Ok(Model::builtin(name)?.description.unwrap_or_else(|| comment.trim_matches(['|', ' ', '.']).to_owned()))
}
