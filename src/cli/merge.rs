//! `tenfold merge`.

use crate::answered::MOST_BYTES;
use crate::claims::Claims;
use crate::count::{self, Count};
use crate::exit::Exit;
use crate::search::Classes;
use crate::{expect, input, output};
use serde_json::json;
use std::io::Read;
use std::path::{Path, PathBuf};
use tenfold::{Error, Expect, ShardResult, UpTo};

#[derive(clap::Args)]
pub struct Args {
    /// What `count --shard` printed, or `check --json` for a shard's proof; a file may hold several, and `-` is standard input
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
    let (mut results, mut expected) = (Vec::new(), Expect::default());
    for path in &args.files {
        let name = input::name(path);
        let read = read(path, &mut expected).map_err(|error| error.in_file(&name))?;
        if read.is_empty() {
            output::note(format_args!("warning: {} is empty", input::printable(path)));
        }
        results.extend(read.into_iter().map(|result| (name.clone(), result)));
    }
    let is_checked = results.iter().all(|(_, result)| result.is_checked() || result.stopped().is_some());
    let merged = ShardResult::merge(results)?;
    let mismatches = expected.mismatches(&merged);
    let mut counts = count::all(merged);
    if let Some(asked) = args.up_to.map(UpTo::from) {
        counts.retain(|count| count.up_to == asked);
    }
    if counts.is_empty() {
        return Err(Error::input(
            "the shards do not have that count",
            "leave out `--up-to`; a matrix has only the raw count",
        ));
    }

    let words = match is_checked {
        true => "the count, since `check` has replayed the proof of every shard",
        false => "the count; `--prove PROOF` writes a proof of a shard",
    };
    let claims =
        counts.iter().fold(Claims::default(), |claims, count| claims.with(is_checked, count.key, words));
    if args.json {
        let mut object = json!({ "status": "complete" });
        counts.iter().for_each(|Count { key, value, .. }| object[key] = value.to_string().into());
        output::print(claims.on(object))?;
    } else if args.up_to.is_some() {
        output::print(&counts[0].value)?;
        claims.tell_terminal();
    } else {
        output::print(claims.below(&count::table(counts.iter().map(Count::entry))))?;
    }
    Ok(expect::report(&mismatches))
}

fn read(path: &Path, expected: &mut Expect) -> Result<Vec<ShardResult>, Error> {
    let mut bytes = Vec::new();
    input::reader(path)?.take(MOST_BYTES).read_to_end(&mut bytes).map_err(input::unreadable)?;
    let results = ShardResult::read(&bytes[..])?;
    expected.add_from_shards(&bytes[..])?;
    Ok(results)
}
