//! `tenfold walk`.

use crate::claims::Claims;
use crate::exit::Exit;
use crate::fold::MapInput;
use crate::output;
use serde_json::{Value, json};
use tenfold::nets::{Misfold, Walk, WalkPosition};
use tenfold::{Error, NetMap};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapInput,

    /// Also show the route
    #[arg(long)]
    route: bool,

    /// Walk only on the flat map, which may then have any shape
    #[arg(long, conflicts_with = "size")]
    flat: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

struct Walks {
    map: NetMap,
    flat: Walk,
    /// None if it was not asked for.
    folded: Option<Result<Walk, Misfold>>,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let walks = args.map.with(|map| {
        let flat = map.walk(None)?;
        let folded = match (!args.flat).then(|| map.fold(args.map.size)).transpose()? {
            Some(Ok(folding)) => Some(Ok(map.walk(Some(&folding))?)),
            Some(Err(misfold)) => Some(Err(misfold)),
            None => None,
        };
        Ok(Walks { map, flat, folded })
    })?;
    let mut claims = Claims::default().checked("walk", "each walk, by replaying its path");
    if let Some(folded) = &walks.folded {
        claims = args.map.claims(claims, folded.is_ok());
    }
    if args.json {
        output::print(claims.on(to_json(&walks, args.route)))?;
    } else {
        output::print(claims.below(&draw(&walks, args)))?;
    }
    Ok(if matches!(walks.folded, Some(Err(_))) { Exit::No } else { Exit::Finished })
}

fn to_json(walks: &Walks, with_route: bool) -> Value {
    let write = if with_route { Walk::to_json_with_route } else { Walk::to_json };
    let flat = write(&walks.flat);
    match &walks.folded {
        None => json!({ "flat": flat }),
        Some(Ok(walk)) => json!({ "flat": flat, "cube": write(walk) }),
        Some(Err(misfold)) => json!({ "flat": flat, "cube": null, "fold": misfold.to_json() }),
    }
}

fn draw(walks: &Walks, args: &Args) -> String {
    let one = |name: &str, walk: &Walk| {
        let WalkPosition { row, column, facing } = walk.end;
        let (password, facing) = (walk.end.password(), facing.name());
        let end = format!("{name}: password {password} (row {row}, column {column}, facing {facing})\n");
        if args.route { format!("{end}\n{}\n", walk.draw(&walks.map, output::ink())) } else { end }
    };
    let solid = if args.map.size.is_some() { "box" } else { "cube" };
    let folded = match &walks.folded {
        None => String::new(),
        Some(Ok(walk)) => one(solid, walk),
        Some(Err(misfold)) => format!("{solid}: does not fold: {misfold}"),
    };
    one("flat", &walks.flat) + &folded
}
