//! `tenfold nets`.

use crate::claims::Claims;
use crate::exit::Exit;
use crate::fold::box_size;
use crate::output::{self, Stream};
use crate::search::Search;
use itertools::Itertools;
use serde_json::{Value, json};
use std::ops::ControlFlow;
use tenfold::nets::{BoxSize, Net, NetCensus};
use tenfold::{Error, Outcome, Solver};

#[derive(clap::Args)]
pub struct Args {
    /// The box to unfold, such as 1x1x2; repeat it for the nets that several share [default: the cube]
    #[arg(long = "box", value_name = "AxBxC", value_parser = box_size)]
    boxes: Vec<BoxSize>,

    /// Unfold the four-dimensional cube into polycubes
    #[arg(long, conflicts_with = "boxes")]
    tesseract: bool,

    /// Print each net instead of the count
    #[arg(long)]
    list: bool,

    /// Print at most this many nets; implies --list
    #[arg(long, value_name = "N")]
    limit: Option<usize>,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    if args.list || args.limit.is_some() {
        return list(args, &args.search.listing_solver()?);
    }
    let solver = args.search.solver()?;
    let (json, text) = if args.boxes.is_empty() {
        describe_census(args, &census(args, &solver)?.complete()?)
    } else {
        describe_count(args, &solver.count_nets(&args.boxes)?.complete()?.to_string())
    };
    let claims = match args.boxes.is_empty() {
        true => of_nets_shown(),
        false => Claims::default().not_checked("count", "the count, or the nets behind it"),
    };
    output::print(if args.search.json { claims.on(json).to_string() } else { claims.below(&text) })?;
    Ok(Exit::Finished)
}

fn of_nets_shown() -> Claims {
    Claims::default()
        .checked("net", "each net folds")
        .not_checked("count", "that no net is missing or repeated")
}

fn census(args: &Args, solver: &Solver) -> Result<Outcome<NetCensus>, Error> {
    if args.tesseract { solver.tesseract_nets() } else { solver.cube_nets() }
}

fn list(args: &Args, solver: &Solver) -> Result<Exit, Error> {
    let (out, most) = (Stream::new(), args.limit.unwrap_or(usize::MAX));
    let mut shown = 0;
    let mut show = |net: Net| {
        if shown < most {
            shown += 1;
            if args.search.json {
                let mut line = net.to_json();
                line["checked"] = json!(["net"]);
                out.write(&format!("{line}\n"));
            } else {
                let family =
                    net.family.as_ref().map(|family| format!(", family {family}")).unwrap_or_default();
                out.write(&format!(
                    "{}net {shown}{family}\n{}",
                    if shown > 1 { "\n" } else { "" },
                    net.draw()
                ));
            }
        }
        if shown < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let result = if args.boxes.is_empty() {
        let found = census(args, solver).and_then(Outcome::complete);
        found.map(|census| _ = census.nets.into_iter().try_for_each(&mut show))
    } else {
        solver.list_nets(&args.boxes, show).and_then(Outcome::complete).map(drop)
    };
    out.flush();
    if shown > 0 {
        // A drawn net is a map that `fold` can read.
        of_nets_shown().tell_terminal();
    }
    if let Some(reason) = unequal_areas(&args.boxes) {
        output::note(format_args!("no common nets: {reason}"));
    }
    result.map(|()| Exit::Finished)
}

fn unequal_areas(boxes: &[BoxSize]) -> Option<String> {
    let (first, other) = boxes.iter().tuple_windows().find(|(a, b)| a.area() != b.area())?;
    Some(format!("the areas differ: {first} has {} squares and {other} has {}", first.area(), other.area()))
}

fn describe_count(args: &Args, count: &str) -> (Value, String) {
    let sides = args.boxes.iter().map(|size| size.sides()).collect_vec();
    let mut json = json!({ "status": "complete", "nets": count, "boxes": sides });
    let relation = if args.boxes.len() == 1 { "of" } else { "common to" };
    let noun = if count == "1" { "net" } else { "nets" };
    let mut text = format!("{count} {noun} {relation} {}", args.boxes.iter().join(" and "));
    match unequal_areas(&args.boxes) {
        Some(reason) => {
            text += &format!("\n{reason}");
            json["reason"] = reason.into();
        }
        None => json["area"] = args.boxes[0].area().into(),
    }
    (json, text)
}

fn describe_census(args: &Args, census: &NetCensus) -> (Value, String) {
    let (solid, forms) = if args.tesseract { ("tesseract", "octacubes") } else { ("cube", "hexominoes") };
    let (count, candidates) = (census.nets.len(), census.candidates);
    let mut json = json!({ "status": "complete", "nets": count.to_string(), forms: candidates.to_string() });
    let mut text = format!("{count} nets of the {solid}, among {candidates} {forms}\n");
    for (family, nets) in census.families() {
        json["families"][family] = nets.len().to_string().into();
        text += &format!("\nfamily {family}: {}\n{}", nets.len(), side_by_side(nets));
    }
    (json, text)
}

/// Nets of one family, which are equally high.
fn side_by_side(nets: &[Net]) -> String {
    let drawings = nets.iter().map(Net::draw).collect_vec();
    let line = |row: usize| {
        let parts =
            drawings.iter().map(|drawing| format!("{:6}", drawing.lines().nth(row).unwrap_or_default()));
        format!("  {}\n", { parts }.join("  ").trim_end())
    };
    (0..drawings[0].lines().count()).map(line).collect()
}
