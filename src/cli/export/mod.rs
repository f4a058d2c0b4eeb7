//! `tenfold export`.

mod subject;

use crate::exit::{self, Exit};
use crate::faces::readings;
use crate::fold::box_size;
use crate::input::{self, Input, Kind, is_stdin};
use crate::search::{Classes, Search, one_of};
use crate::{output, signals};
use itertools::Itertools;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use subject::Subject;
use tenfold::design::Paper;
use tenfold::nets::BoxSize;
use tenfold::{
    Answer, Error, Export, ExportFormat, LifePattern, LifeRule, Model, NetMap, Objective, Puzzle,
    SavedAnswers, Solver, Uniqueness, UpTo,
};

const SOLUTIONS: &str = "Solutions in .svg, .glb and .html";
const POSED: &str = "Puzzles to solve, in .svg and .pdf";
const PRINTING: &str = "Pieces in .stl and .3mf";
const OTHERS: &str = "Nets and Life in .svg and .html";
const LIFE: [&str; 3] = ["dimensions", "cycles", "rule"];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// The file to write. Its extension chooses the format: .svg, .html, .glb, .stl, .3mf, .dlx, .lp, .mps, .opb,
    /// .pbp (a proof for VeriPB), .pdf (a booklet), .toml or .xmpuzzle
    out: PathBuf,
    /// What an .lp, .mps, .opb or .pbp file optimises [default: as for `optimize`]
    #[arg(long, value_parser = one_of(Objective::ALL, Objective::name))]
    objective: Option<Objective>,
    /// Write the integer program of `faces --unique READING` instead of the puzzle
    #[arg(long, value_name = "READING", value_parser = readings(), ignore_case = true, conflicts_with = "objective")]
    faces: Option<Uniqueness>,

    /// Draw every solution
    #[arg(long, conflicts_with = "limit", help_heading = SOLUTIONS)]
    all: bool,
    /// Draw at most this many solutions [default: 1000 in .html, otherwise 1]
    #[arg(long, value_name = "N", help_heading = SOLUTIONS)]
    limit: Option<NonZeroU64>,
    /// Draw only one of the solutions that are the same up to this [default: rotation]
    #[arg(long, value_enum, ignore_case = true, value_name = "CLASSES", help_heading = SOLUTIONS)]
    up_to: Option<Classes>,
    /// Draw only assemblies that come apart: animated in .html and .glb, and with building steps in .svg
    #[arg(long, help_heading = SOLUTIONS)]
    apart: bool,
    /// Draw the solutions that are saved in this file, or `-` for standard input, instead of searching
    #[arg(long, value_name = "ANSWERS", conflicts_with = "up_to", help_heading = SOLUTIONS)]
    answers: Option<PathBuf>,

    /// Draw the target, the pieces given and the pieces left. A booklet then has no solutions
    #[arg(long, conflicts_with_all = ["all", "limit", "up_to", "answers"], help_heading = POSED)]
    unsolved: bool,
    /// The paper of a booklet [default: a4]
    #[arg(long, value_parser = one_of(Paper::ALL, Paper::name), ignore_case = true, help_heading = POSED)]
    paper: Option<Paper>,

    /// The edge of a cell, in mm, cm or in [default: 20mm]
    #[arg(long, value_name = "LENGTH", value_parser = millimetres, allow_hyphen_values = true, help_heading = PRINTING)]
    cell: Option<f64>,
    /// The gap between two pieces side by side [default: 0.2mm]
    #[arg(long, value_name = "LENGTH", value_parser = millimetres, allow_hyphen_values = true, help_heading = PRINTING)]
    clearance: Option<f64>,
    /// The printer's bed, such as 220x220 or 18x25cm. Pieces that do not fit on one get further files
    #[arg(long, value_name = "WIDTHxDEPTH", value_parser = bed, help_heading = PRINTING)]
    bed: Option<[f64; 2]>,
    /// Write a file for each piece, with its name after that of OUT
    #[arg(long, help_heading = PRINTING)]
    split: bool,

    /// Fold a net into a box of these proportions, such as 1x2x3
    #[arg(long = "box", value_name = "AxBxC", value_parser = box_size, conflicts_with_all = LIFE, help_heading = OTHERS)]
    size: Option<BoxSize>,
    /// The axes of Life's grid, from 2 [default: 2, or 3 for a start with layers]
    #[arg(long, value_name = "D", help_heading = OTHERS)]
    dimensions: Option<usize>,
    /// The cycles of Life to show, up to 10000 [default: 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=10_000), help_heading = OTHERS)]
    cycles: Option<u64>,
    /// The rule of Life, such as B3/S23 [default: the file's, or B3/S23]
    #[arg(long, help_heading = OTHERS)]
    rule: Option<String>,

    #[command(flatten)]
    search: Search,
}

fn millimetres(text: &str) -> Result<f64, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let units = [("mm", 1.0), ("cm", 10.0), ("in", 25.4)];
    let measured = units.iter().find_map(|&(unit, size)| Some((text.strip_suffix(unit)?, size)));
    let (number, size) = measured.unwrap_or((&text, 1.0));
    let number = number.trim().parse::<f64>().ok().filter(|number| number.is_finite() && *number >= 0.0);
    number.map(|number| number * size).ok_or("give a length such as 20mm, 1.5cm or 0.75in")
}

/// One length is a square. A unit at the end is that of both.
fn bed(text: &str) -> Result<[f64; 2], &'static str> {
    let (width, depth) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let unit = depth.trim_start_matches(|letter: char| !letter.is_alphabetic());
    let width = millimetres(&format!("{width}{unit}")).or_else(|_| millimetres(width));
    width
        .and_then(|width| Ok([width, millimetres(depth)?]))
        .map_err(|_| "give a size such as 220x220, 18x25cm or 8x8in")
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    // Before the input, which may take long to read.
    let format = ExportFormat::of_path(&args.out)?;
    if is_stdin(&args.input.file) && args.answers.as_deref().is_some_and(is_stdin) {
        return Err(Error::input("the model and the answers are both standard input", "save one in a file"));
    }
    if args.answers.iter().chain([&args.input.file]).any(|input| input::would_replace(&args.out, input)) {
        let error = Error::input("the export would replace its own input", "choose another name");
        return Err(args.about_output(error));
    }
    let solver = args.search.listing_solver()?;
    let is_life = args.dimensions.is_some() || args.cycles.is_some() || args.rule.is_some();
    let implied = is_life.then_some(Kind::Life).or(args.size.map(|_| Kind::Net));
    if args.input.kind.is_some() && implied.is_some() && args.input.kind != implied {
        let remedy = "--box is for a net; --dimensions, --cycles and --rule are for Life";
        return Err(Error::input("an option does not go with --as", remedy));
    }
    let kind = args
        .input
        .kind
        .or(implied)
        .or((args.unsolved || args.answers.is_some()).then_some(Kind::Puzzle(None)));
    let subject = signals::while_reading(|| Subject::load(&args.input, kind, format))?;
    let has_solutions = format.draws_solutions() && matches!(subject, Subject::Puzzle(_));
    let chooses = args.all || args.limit.is_some() || args.up_to.is_some() || args.answers.is_some();
    if !has_solutions && (chooses || args.apart && format != ExportFormat::Pdf) {
        let remedy =
            "remove --all, --limit, --up-to, --answers and --apart, or draw a puzzle as .svg, .glb or .html";
        return Err(args.about_output(Error::input("the file will hold no solutions to choose", remedy)));
    }
    let name = args.input.file.file_stem().filter(|_| !is_stdin(&args.input.file));
    let title = name.map_or("Tenfold".into(), |name| name.to_string_lossy());
    match subject {
        Subject::Puzzle(model) if args.apart => {
            puzzle(args, format, &solver, &input::coming_apart(&model)?, &title)
        }
        Subject::Puzzle(model) => puzzle(args, format, &solver, &model, &title),
        Subject::Booklet(models) => {
            let ruled = models
                .iter()
                .map(|model| if args.apart { input::coming_apart(model) } else { Ok(model.clone()) });
            let models: Vec<Model> = ruled.collect::<Result<_, _>>()?;
            input::warn(&models.iter().flat_map(input::warnings).dedup().collect_vec());
            args.prepare(Export::booklet(&models).title(&title), format)?.solver(&solver).save(&args.out)?;
            Ok(Exit::Finished)
        }
        Subject::Net(map) => net(args, format, &map, &title),
        Subject::Life(start) => life(args, format, &solver, &start, &title),
    }
}

impl Args {
    fn about_output(&self, error: Error) -> Error {
        error.in_file(&self.out.to_string_lossy())
    }

    /// Adds the settings, and confirms that they suit the format.
    fn prepare<'a>(&self, export: Export<'a>, format: ExportFormat) -> Result<Export<'a>, Error> {
        let export = self.objective.map_or(export, |objective| export.objective(objective));
        let export = self.faces.map_or(export, |unique| export.faces(unique));
        let export = self.cell.map_or(export, |cell| export.cell(cell));
        let export = self.clearance.map_or(export, |clearance| export.clearance(clearance));
        let export = self.bed.map_or(export, |bed| export.bed(bed)).split(self.split);
        let export = self.paper.map_or(export, |paper| export.paper(paper)).unsolved(self.unsolved);
        export.suits(format).map(|()| export).map_err(|error| self.about_output(error))
    }
}

fn puzzle(
    args: &Args,
    format: ExportFormat,
    solver: &Solver,
    model: &Model,
    name: &str,
) -> Result<Exit, Error> {
    input::warn(&input::warnings(model));
    let export =
        args.prepare(Export::new(&model.puzzle).title(model.label.as_deref().unwrap_or(name)), format)?;
    let export = model.description.as_ref().map_or(export, |description| export.description(description));
    if !format.draws_solutions() || args.unsolved {
        let files = export.solver(solver).save_all(&args.out)?;
        files
            .iter()
            .filter(|&file| *file != args.out)
            .try_for_each(|file| output::print(input::printable(file)))?;
        if matches!(&model.puzzle, Puzzle::Snake(snake) if !snake.allows_loops()) {
            output::note(
                "warning: the file cannot forbid closed loops, so every matching assembly solves it",
            );
        }
        return Ok(Exit::Finished);
    }
    let limit = args.all.then_some(u64::MAX).or(args.limit.map(NonZeroU64::get));
    if let Some(path) = &args.answers {
        let named = |error: Error| error.in_file(&input::name(path));
        let mut answers = signals::while_reading(|| saved(path, model, limit)).map_err(named)?;
        if answers.is_empty() {
            output::note("no solution of this puzzle is saved there, so no file is written");
            return Ok(Exit::No);
        }
        for (answer, number) in answers.iter_mut().zip(1..) {
            if args.apart && !matches!(answer, Answer::Disassembly(_)) {
                let stuck = || {
                    Error::input(
                        format!("solution {number} does not come apart"),
                        "leave it out, or `--apart`",
                    )
                };
                *answer = Answer::Disassembly(
                    solver
                        .take_apart(&model.puzzle, answer)
                        .and_then(|moves| moves.ok_or_else(stuck))
                        .map_err(named)?,
                );
            }
            let wrong = |flaw| {
                Error::input(format!("solution {number} is wrong: {flaw}"), "give solutions of this puzzle")
            };
            model.puzzle.check(answer).map_err(wrong).map_err(named)?;
        }
        return export.answers(&answers).solver(solver).save(&args.out).map(|()| Exit::Finished);
    }
    let up_to = args.up_to.map_or(UpTo::Rotation, UpTo::from);
    let (answers, is_cut_short) = solver.first_solutions(&model.puzzle, format, up_to, limit)?;
    if answers.is_empty() {
        let none =
            if args.apart { "no assembly comes apart by straight slides" } else { "there is no solution" };
        output::note(format_args!("{none}, so no file is written"));
        return Ok(Exit::No);
    }
    export.answers(&answers).cut_short(is_cut_short).solver(solver).save(&args.out)?;
    Ok(exit::report_mismatches(&model.mismatches(up_to, &answers.len().into(), !is_cut_short), output::note))
}

fn saved(path: &Path, model: &Model, limit: Option<u64>) -> Result<Vec<Answer>, Error> {
    let most = limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX);
    SavedAnswers::new(input::reader(path)?)?.solutions(model.problem).take(most).collect()
}

fn net(args: &Args, format: ExportFormat, map: &NetMap, title: &str) -> Result<Exit, Error> {
    let export = args.prepare(Export::net(map, args.size).title(title), format)?;
    let verdict = map.fold(args.size).map_err(|error| {
        if args.input.kind.is_none() && args.size.is_none() {
            output::note("note: the file is read as a net; `--as life` reads it as a Life pattern");
        }
        error.in_file(&input::name(&args.input.file))
    })?;
    // The page shows where the fault is.
    if verdict.is_ok() || format == ExportFormat::Html {
        export.save(&args.out)?;
    }
    let Err(misfold) = verdict else { return Ok(Exit::Finished) };
    output::note(format_args!("does not fold: {misfold}"));
    Ok(Exit::No)
}

fn life(
    args: &Args,
    format: ExportFormat,
    solver: &Solver,
    start: &LifePattern,
    name: &str,
) -> Result<Exit, Error> {
    let _ = args.prepare(Export::life(&[]), format)?;
    let asked = args.rule.as_deref().map(str::parse::<LifeRule>).transpose()?;
    let rule = asked.or_else(|| start.rule().cloned()).unwrap_or_default();
    let dimensions = args.dimensions.unwrap_or(2 + usize::from(start.is_layered()));
    let mut evolution = solver.evolve(start, dimensions, &rule)?;
    let generations = (0..=args.cycles.unwrap_or(6)).map(|cycle| evolution.advance_to(cycle));
    let generations: Vec<_> = generations.collect::<Result<_, _>>()?;
    Export::life(&generations)
        .title(&format!("{name}: {rule} in {dimensions} dimensions"))
        .save(&args.out)?;
    Ok(Exit::Finished)
}
