//! `tenfold life`.

use crate::exit::{self, Exit};
use crate::search::Search;
use crate::stream::Stream;
use crate::{input, output, signals};
use std::path::{Path, PathBuf};
use tenfold::life::{self, GenerationReport, LifeReport, LifeWindow};
use tenfold::{Error, LifePattern, LifeRule, Solver, Status};

const FORWARD: [&str; 4] = ["cycles", "each", "slices", "max_slices"];

#[derive(clap::Args)]
pub struct Args {
    /// A `.`/`#` picture, an RLE or plaintext file, `-` for standard input, or a built-in pattern such as `glider`
    #[arg(required_unless_present = "still")]
    file: Option<PathBuf>,

    /// The axes of the grid, from 2 [default: 2, or 3 for a start with layers]
    #[arg(long, value_name = "D")]
    dimensions: Option<usize>,

    /// The cycles to run
    #[arg(long, value_name = "N", default_value = "6")]
    cycles: u64,

    /// The neighbours for birth and survival, as B3/S23, 23/3 or B5,10-12/S4-7 [default: the file's, or B3/S23]
    #[arg(long)]
    rule: Option<String>,

    /// Give the count of every cycle
    #[arg(long)]
    each: bool,

    /// Draw the slices of every generation, or with `=last` of the last
    #[arg(long, value_enum, value_name = "WHICH", num_args = 0..=1, require_equals = true, default_missing_value = "all")]
    slices: Option<Which>,

    /// The most slices to draw of a generation
    #[arg(long, value_name = "N", default_value = "100", requires = "slices")]
    max_slices: usize,

    /// Find a pattern that becomes this one in one cycle, or show that the window holds none
    #[arg(long, conflicts_with_all = FORWARD)]
    before: bool,

    /// The window of --before is the pattern's box and this many cells on each side [default: 1]
    #[arg(long, value_name = "CELLS", conflicts_with = "still", conflicts_with_all = FORWARD)]
    margin: Option<u32>,

    /// Find the densest still life in a square of this side
    #[arg(long, value_name = "N", conflicts_with_all = ["file", "before"], conflicts_with_all = FORWARD)]
    still: Option<u32>,

    #[command(flatten)]
    search: Search,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Which {
    All,
    Last,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let solver = args.search.solver()?;
    let asked = args.rule.as_deref().map(str::parse::<LifeRule>).transpose()?;
    if args.margin.is_some() && !args.before {
        return Err(Error::input("--margin sets the window of --before", "add --before, or remove --margin"));
    }
    if (args.before || args.still.is_some()) && args.dimensions.is_some_and(|dimensions| dimensions != 2) {
        return Err(Error::input("--before and --still work in 2 dimensions", "remove --dimensions"));
    }
    let pattern = args.file.as_deref().map(load).transpose()?.unwrap_or_default();
    let rule = asked.or_else(|| pattern.rule().cloned()).unwrap_or_default();
    match args.still {
        Some(side) => still(args, &solver, side, &rule),
        None if args.before => before(args, &solver, &pattern, &rule),
        None => forward(args, &solver, &pattern, &rule),
    }
}

/// A file hides a built-in pattern of the same name; a folder does not.
fn load(path: &Path) -> Result<LifePattern, Error> {
    let name = input::name(path);
    signals::while_reading(|| {
        if input::is_stdin(path) {
            LifePattern::from_reader(std::io::stdin().lock()).map_err(|error| error.in_file(&name))
        } else if path.is_dir() || matches!(path.try_exists(), Ok(false)) {
            let message = format!("there is no file or built-in pattern `{name}`");
            LifePattern::builtin(&name).map_err(|error| Error::input(message, error.remedy()))
        } else {
            LifePattern::read(path)
        }
    })
}

fn forward(args: &Args, solver: &Solver, start: &LifePattern, rule: &LifeRule) -> Result<Exit, Error> {
    let dimensions = args.dimensions.unwrap_or(2 + usize::from(start.is_layered()));
    let mut evolution = solver.evolve(start, dimensions, rule)?;
    let neighbours = 3u64.saturating_pow(dimensions as u32) - 1;
    if u64::from(rule.largest_count()) > neighbours {
        output::note(format_args!(
            "warning: the rule {rule} names more than the {neighbours} neighbours that a cell has"
        ));
    }
    let is_listed = args.each || args.slices.is_some();
    let first = if args.each || args.slices == Some(Which::All) { 0 } else { args.cycles };
    let (mut listed, mut bytes) = (Vec::new(), 0);
    let mut last = None;
    let stream = (is_listed && !args.search.json).then(Stream::new);
    for cycle in first..=args.cycles {
        let outcome = evolution.advance_to(cycle).and_then(|generation| {
            let is_drawn = args.slices.is_some_and(|which| which == Which::All || cycle == args.cycles);
            Ok((is_drawn.then(|| generation.slices(args.max_slices)).transpose()?, generation))
        });
        let (slices, generation) = outcome.inspect_err(|_| stream.iter().for_each(Stream::flush))?;
        if let Some(stream) = &stream {
            let drawing = slices.map(|slices| slices.draw() + "\n").unwrap_or_default();
            stream.write(&format!("cycle {cycle}: {} active\n{drawing}", generation.active));
        } else if is_listed {
            let report = GenerationReport::new(&generation, slices);
            bytes += report.bytes();
            evolution.reserve(bytes);
            listed.push(report);
        }
        last = Some(generation);
    }
    stream.iter().for_each(Stream::flush);
    let report = LifeReport::new(&last.expect("the last cycle is always run"), rule, listed);
    if args.search.json {
        output::print_json(&report)?;
    } else {
        let LifeReport { active, cycles, claims, .. } = report;
        output::print(
            claims
                .below(&format!("{active} active after cycle {cycles} of {rule} in {dimensions} dimensions")),
        )?;
    }
    Ok(Exit::Finished)
}

fn before(args: &Args, solver: &Solver, target: &LifePattern, rule: &LifeRule) -> Result<Exit, Error> {
    let report = life::predecessor(solver, target, args.margin.unwrap_or(1), rule)?;
    if args.search.json {
        output::print_json(&report)?;
    } else {
        let LifeWindow { min, max, .. } = report.window;
        let place = format!("under {rule} within x = {} to {}, y = {} to {}", min[0], max[0], min[1], max[1]);
        output::print(report.claims.below(&match &report.pattern {
            Some(found) => format!("a predecessor {place}\n{}", found.draw(report.window)),
            None => format!("no predecessor {place}, by an exact search; a larger --margin may hold one"),
        }))?;
    }
    Ok(if report.pattern.is_some() { Exit::Finished } else { Exit::No })
}

fn still(args: &Args, solver: &Solver, side: u32, rule: &LifeRule) -> Result<Exit, Error> {
    let report = life::still_life(solver, side, rule)?;
    let limit = if let Status::Stopped(limit) = report.status { Some(limit) } else { None };
    if args.search.json {
        output::print_json(&report)?;
    } else {
        let (value, bound) = (report.value.unwrap_or(0), report.bound.unwrap_or(i128::from(side * side)));
        output::print(match limit {
            None => format!("optimal: the densest still life of {rule} in {side}x{side} has {value} cells"),
            Some(_) => format!("stopped: {value} cells so far, and no still life has more than {bound}"),
        })?;
        if let Some(found) = &report.pattern {
            output::print(found.draw(LifeWindow::square(side)).trim_end())?;
        }
        output::print_claims(&report.claims)?;
    }
    limit.inspect(|limit| exit::report_stop(*limit, ""));
    Ok(if limit.is_some() { Exit::Stopped } else { Exit::Finished })
}
