//! `tenfold walk`.

use crate::exit::Exit;
use crate::fold::MapInput;
use crate::output;
use tenfold::nets::{Walk, WalkPosition, WalkReport};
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

pub fn run(args: &Args) -> Result<Exit, Error> {
    let (mut report, map) = args.map.with(|map| {
        Ok((if args.flat { WalkReport::flat(&map)? } else { WalkReport::new(&map, args.map.size)? }, map))
    })?;
    report.shows_routes = args.route;
    if args.json {
        output::print_json(&report)?;
    } else {
        output::print(report.claims.below(&draw(&report, &map, args)))?;
    }
    Ok(if matches!(report.folded, Some(Err(_))) { Exit::No } else { Exit::Finished })
}

fn draw(report: &WalkReport, map: &NetMap, args: &Args) -> String {
    let one = |name: &str, walk: &Walk| {
        let WalkPosition { row, column, facing } = walk.end;
        let (password, facing) = (walk.end.password(), facing.name());
        let end = format!("{name}: password {password} (row {row}, column {column}, facing {facing})\n");
        if args.route { format!("{end}\n{}\n", walk.draw(map, output::ink())) } else { end }
    };
    let solid = if args.map.size.is_some() { "box" } else { "cube" };
    let folded = match &report.folded {
        None => String::new(),
        Some(Ok(walk)) => one(solid, walk),
        Some(Err(misfold)) => format!("{solid}: does not fold: {misfold}"),
    };
    one("flat", &report.flat) + &folded
}
