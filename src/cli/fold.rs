//! `tenfold fold`, and the map that it shares with `walk`.

use crate::claims::Claims;
use crate::exit::Exit;
use crate::{input, output};
use std::path::PathBuf;
use tenfold::nets::BoxSize;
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
    /// Adds the claims of an attempt to fold. The checker can refute a folding only of six whole squares.
    pub fn claims(&self, claims: Claims, folds: bool) -> Claims {
        if folds {
            claims.checked("folding", "the squares cover the box, and the edges meet as stated")
        } else if self.size.is_none() {
            claims.checked("no-folding", "the map does not fold").not_checked("reason", "the reason given")
        } else {
            claims.not_checked("no-folding", "that the map does not fold")
        }
    }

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
    let (verdict, map) = args.map.with(|map| Ok((map.fold(args.map.size)?, map)))?;
    let claims = args.map.claims(Claims::default(), verdict.is_ok());
    output::print(match (&verdict, args.json) {
        (Ok(folding), true) => claims.on(folding.to_json()).to_string(),
        (Ok(folding), false) => claims.below(&folding.draw(output::ink())),
        (Err(misfold), true) => claims.on(misfold.to_json()).to_string(),
        (Err(misfold), false) => claims.below(&misfold.draw(&map, output::ink())),
    })?;
    Ok(if verdict.is_ok() { Exit::Finished } else { Exit::No })
}
