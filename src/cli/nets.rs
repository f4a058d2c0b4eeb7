//! `tenfold nets`.

use crate::exit::Exit;
use crate::fold::box_size;
use crate::output;
use crate::search::Search;
use crate::stream::Stream;
use itertools::Itertools;
use std::ops::ControlFlow;
use tenfold::nets::{self, BoxSize, Net, NetCensus, NetCountReport, NetReport};
use tenfold::{Error, Outcome, Solver, report};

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
    if args.boxes.is_empty() {
        let census = census(args, &solver)?;
        if args.search.json {
            output::print_json(&census)?
        } else {
            output::print(describe_census(args, &census))?
        }
    } else {
        let report = NetCountReport::search(&solver, &args.boxes)?;
        if args.search.json { output::print_json(&report)? } else { output::print(describe_count(&report))? }
    }
    Ok(Exit::Finished)
}

fn census(args: &Args, solver: &Solver) -> Result<NetCensus, Error> {
    if args.tesseract { nets::tesseract_nets(solver) } else { nets::cube_nets(solver) }
}

fn list(args: &Args, solver: &Solver) -> Result<Exit, Error> {
    let (out, most) = (Stream::new(), args.limit.unwrap_or(usize::MAX));
    let mut shown = 0;
    let mut show = |net: Net| {
        if shown < most {
            shown += 1;
            if args.search.json {
                out.write(&(report::to_json(&NetReport::new(&net)) + "\n"));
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
        census(args, solver).map(|census| _ = census.nets.into_iter().try_for_each(&mut show))
    } else {
        nets::list(solver, &args.boxes, show).and_then(Outcome::complete).map(drop)
    };
    out.flush();
    if shown > 0 {
        // A drawn net is a map that `fold` can read.
        output::tell_terminal(&NetReport::claims());
    }
    if let Some(reason) = nets::unequal_areas(&args.boxes) {
        output::note(format_args!("no common nets: {reason}"));
    }
    result.map(|()| Exit::Finished)
}

fn describe_count(NetCountReport { nets, boxes, reason, claims, .. }: &NetCountReport) -> String {
    let relation = if boxes.len() == 1 { "of" } else { "common to" };
    let noun = if *nets == 1u8.into() { "net" } else { "nets" };
    let reason = reason.as_deref().unwrap_or_default();
    claims.below(&format!("{nets} {noun} {relation} {}\n{reason}", boxes.iter().join(" and ")))
}

fn describe_census(args: &Args, census: &NetCensus) -> String {
    let (solid, forms) = if args.tesseract { ("tesseract", "octacubes") } else { ("cube", "hexominoes") };
    let mut text =
        format!("{} nets of the {solid}, among {} {forms}\n", census.nets.len(), census.candidates);
    for (family, nets) in census.families() {
        text += &format!("\nfamily {family}: {}\n{}", nets.len(), side_by_side(nets));
    }
    census.claims.below(&text)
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
