//! `tenfold generate`.

use crate::exit::{self, Exit};
use crate::fold::box_size;
use crate::input::{self, Input};
use crate::search::{Search, one_of};
use crate::{output, signals};
use serde::Serialize;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use tenfold::design::{self, Ending, Paper, Request};
use tenfold::nets::BoxSize;
use tenfold::{Error, InputFormat, Model, Snake};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Positions of a packing that have exactly one solution and no needless given piece, with a booklet
    Challenge(ChallengeArgs),
    /// Pieces that go together in exactly one way that comes apart, after many moves
    Dissection(DissectionArgs),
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

#[derive(clap::Args)]
struct ChallengeArgs {
    #[command(flatten)]
    input: Input,
    /// How many, no two alike under symmetry
    #[arg(long = "count", value_name = "N", default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    challenges: u32,
    /// The same seed always gives the same challenges
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The folder for a model of each, and booklet.pdf
    #[arg(long, value_name = "DIR", default_value = "challenges")]
    out: PathBuf,
    /// The paper of the booklet
    #[arg(long, value_parser = one_of(Paper::ALL, Paper::name), ignore_case = true, default_value = "a4")]
    paper: Paper,
    #[command(flatten)]
    search: Search,
}

#[derive(clap::Args)]
struct DissectionArgs {
    /// The box to cut, such as 5x5x5
    #[arg(long = "box", value_name = "AxBxC", value_parser = box_size, required_unless_present = "target", conflicts_with_all = ["target", "problem", "format"])]
    size: Option<BoxSize>,
    /// Cut the target of this puzzle instead
    #[arg(long, value_name = "FILE")]
    target: Option<PathBuf>,
    /// Take this puzzle of a FILE that holds several, counting from 1
    #[arg(long, value_name = "N")]
    problem: Option<NonZeroUsize>,
    /// The format of FILE [default: what it looks like]
    #[arg(long = "as", value_name = "FORMAT", value_parser = input::format)]
    format: Option<InputFormat>,
    /// How many pieces, from 2 to 32
    #[arg(long, value_name = "N")]
    pieces: usize,
    /// The cells that stay empty, and give the pieces room to move
    #[arg(long, value_name = "N", default_value_t = 1)]
    holes: usize,
    /// The fewest moves before the first piece comes out [default: as many as are soon found]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// The same seed always gives the same pieces
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    search: Search,
}

#[derive(Serialize)]
struct Generated {
    text: String,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    match &args.kind {
        Kind::Challenge(args) => challenge(args),
        Kind::Dissection(args) => dissection(args),
        &Kind::Snake { seed, size, length, json } => {
            let text = Snake::generate(size, length.unwrap_or(if size == 2 { 20 } else { 44 }), seed)?;
            if json {
                output::print_json(&Generated { text })?
            } else {
                output::print(text.trim_end())?
            }
            Ok(Exit::Finished)
        }
    }
}

/// Says why a search has fallen short, with `result` for what it has.
fn conclude(ending: Ending, result: &str, remedy: &str) -> Exit {
    match ending {
        Ending::Complete => return Exit::Finished,
        Ending::Stopped(limit) => {
            exit::report_stop(limit, format_args!(", with {result}"));
            return Exit::Stopped;
        }
        Ending::NoSolution => output::note("the puzzle has no solution, so it has no challenge"),
        _ => output::note(format_args!(
            "gave up with {result}: the search has long found nothing more\n  help: {remedy}"
        )),
    }
    Exit::No
}

fn challenge(args: &ChallengeArgs) -> Result<Exit, Error> {
    if args.out.is_file() {
        return Err(Error::input(
            format!("`{}` is a file", input::printable(&args.out)),
            "name a folder after `--out`",
        ));
    }
    let (solver, model) = (args.search.solver()?, args.input.load()?);
    let mut report = design::challenges(&solver, &model.puzzle, args.challenges as usize, args.seed)?;
    let stem = args.input.file.file_stem().filter(|_| !input::is_stdin(&args.input.file));
    let title =
        model.label.clone().or(stem.map(|stem| stem.to_string_lossy().into())).unwrap_or("Challenges".into());
    report.save(&args.out, &title, args.paper, Some(&args.input.file))?;
    if args.search.json {
        output::print_json(&report)?;
    } else if !report.files.is_empty() {
        let words = report.challenges.iter().map(|one| format!("  {}, {} given", one.grade, one.given.len()));
        let lines = report
            .files
            .iter()
            .zip(words.chain([String::new()]))
            .map(|(file, words)| input::printable(file) + &words);
        output::print(report.claims.below(&lines.collect::<Vec<_>>().join("\n")))?;
    }
    let found = format!("{} of {} challenges", report.challenges.len(), args.challenges);
    Ok(conclude(report.ending, &found, "the puzzle may have no more; ask for fewer"))
}

fn dissection(args: &DissectionArgs) -> Result<Exit, Error> {
    let solver = args.search.solver()?;
    let shape = match (&args.target, args.size.map(BoxSize::sides)) {
        (Some(path), _) => {
            signals::while_reading(|| input::choose(input::open(path, args.format)?, args.problem))?
        }
        (None, sides) => Model::parse(&format!("box = {:?}\npiece = []", sides.unwrap_or_default()))
            .map_err(|error| Error::input(error.message(), "give a smaller box"))?,
    };
    let mut request = Request::new(args.pieces);
    (request.holes, request.level, request.seed) = (args.holes, args.level, args.seed);
    let report = design::dissect(&solver, &shape.puzzle, request, |best| {
        output::note(format_args!("best so far: level {}", best.level))
    })?;
    if args.search.json {
        output::print_json(&report)?;
    } else if let Some(best) = &report.best {
        output::print(best.text.trim_end())?;
        report.claims.lines().for_each(output::note);
    }
    let found = report.best.map_or("no dissection".into(), |best| format!("level {}", best.level));
    Ok(conclude(
        report.ending,
        &found,
        "ask for a lower level or more holes, or give a `--time-limit` to search until then",
    ))
}
