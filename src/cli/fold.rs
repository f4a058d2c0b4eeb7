//! `tenfold fold`, and the map that it shares with `walk`.

use crate::exit::Exit;
use crate::{input, output};
use std::path::PathBuf;
use tenfold::nets::{BoxSize, FoldReport};
use tenfold::{Error, NetMap};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapInput,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct MapInput {
    /// A map of `.` and `#`, `-` for standard input, or a built-in map: monkey-map, staircase, two-boxes
    file: PathBuf,

    /// Fold into a box of these proportions, such as 1x2x3; creases and cuts may run along any grid line
    #[arg(long = "box", value_name = "AxBxC", value_parser = box_size)]
    pub size: Option<BoxSize>,
}

pub fn box_size(text: &str) -> Result<BoxSize, String> {
    text.parse().map_err(|error: Error| error.remedy().to_owned())
}

impl MapInput {
    /// Runs a command on the map, and names the file in its errors about the map.
    pub fn with<T>(&self, work: impl FnOnce(NetMap) -> Result<T, Error>) -> Result<T, Error> {
        let name = input::name(&self.file);
        let builtin =
            |fault: String| NetMap::builtin(&name).map_err(|error| Error::input(fault, error.remedy()));
        let map = match self.file.try_exists() {
            _ if input::is_stdin(&self.file) => NetMap::from_reader(std::io::stdin().lock()),
            Ok(false) => Ok(builtin(format!("there is no file or built-in map `{name}`"))?),
            _ if self.file.is_dir() => Ok(builtin(format!("`{name}` is a folder"))?),
            _ => NetMap::read(&self.file),
        };
        map.and_then(work).map_err(|error| error.in_file(&name))
    }
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let (report, map) = args.map.with(|map| Ok((FoldReport::new(&map, args.map.size)?, map)))?;
    match &report.folding {
        _ if args.json => output::print_json(&report)?,
        Ok(folding) => output::print(report.claims.below(&folding.draw(output::ink())))?,
        Err(misfold) => output::print(report.claims.below(&misfold.draw(&map, output::ink())))?,
    }
    Ok(if report.folding.is_ok() { Exit::Finished } else { Exit::No })
}
