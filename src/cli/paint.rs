//! `tenfold paint`.

use crate::exit::{self, Exit};
use crate::input::{self, Input, is_stdin};
use crate::search::{Search, one_of};
use crate::{output, signals};
use std::path::{Path, PathBuf};
use tenfold::faces::{self, Face, FaceClaim};
use tenfold::paint::{PaintReport, Paper, Picture, Printing};
use tenfold::{Error, Limit, Model, Painting, Puzzle, Saved, SavedAnswers, Solver, Status, Uniqueness};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,

    /// PNG or JPEG pictures, in order; numbered ones fill in for those that are missing
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,

    /// The folder to write into, which is created if need be
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Check and paint what `faces --json` printed, instead of searching; `-` for standard input
    #[arg(long, value_name = "SAVED", conflicts_with = "unique")]
    faces: Option<PathBuf>,

    /// When a face belongs to one assembly alone, as for `faces`
    #[arg(long, value_name = "READING", value_parser = one_of(Uniqueness::ALL, Uniqueness::name))]
    #[arg(ignore_case = true, default_value = "fixed-pose")]
    unique: Uniqueness,

    /// The edge of a sticker, in mm, cm or in. The default fits the pieces that `export` makes for a printer
    #[arg(long, value_name = "LENGTH", value_parser = millimetres, default_value = "19.8mm")]
    cell: f64,

    /// The size of the sheets
    #[arg(long, value_parser = one_of(Paper::ALL, Paper::name), ignore_case = true, default_value = "a4")]
    paper: Paper,

    #[command(flatten)]
    search: Search,
}

pub fn run(args: &Args) -> Result<Exit, Error> {
    let printing = Printing::new(args.cell, args.paper)?;
    if is_stdin(&args.input.file) && args.faces.as_deref().is_some_and(is_stdin) {
        return Err(Error::input("the model and the faces are both standard input", "save one in a file"));
    }
    let solver = args.search.solver()?;
    let model = args.input.load()?;
    let pictures: Vec<Picture> =
        signals::while_reading(|| args.images.iter().map(Picture::read).collect::<Result<_, _>>())?;
    for (path, picture) in args.images.iter().zip(&pictures) {
        if let Some(warning) = picture.warning() {
            input::warn(&[warning.in_file(&input::name(path))]);
        }
    }
    let (faces, stopped) = match &args.faces {
        Some(path) => {
            saved_faces(&solver, &model.puzzle, path).map_err(|error| error.in_file(&input::name(path)))?
        }
        None => found_faces(&solver, &model, args.unique)?,
    };

    // What a limit left is worth painting, if it has room for the pictures.
    let gives_up = stopped.is_some_and(|limit| limit == Limit::Interrupt || faces.len() < pictures.len());
    let report = if faces.is_empty() || gives_up {
        output::note(if stopped.is_some() { "nothing was written" } else { "there is no face to paint" });
        PaintReport::nothing(stopped)
    } else {
        let painting = Painting::new(&model.puzzle, &faces, pictures)?.title(title(&model));
        let inputs = args.images.iter().chain(&args.faces).chain([&args.input.file]).map(PathBuf::as_path);
        let files = painting.save(&args.out, printing, &inputs.collect::<Vec<_>>())?;
        PaintReport::new(&painting, &files, stopped)
    };
    if !args.search.json && report.pictures > 0 {
        output::print(report.files.join("\n"))?;
        output::tell_terminal(&report.claims);
    }
    for (numbers, reason) in [
        (&report.interlocked, "no order of straight moves builds its assembly"),
        (&report.unsettled, "the search for an order of straight moves gave up"),
    ] {
        for number in numbers.iter().flatten() {
            output::note(format_args!("warning: picture {number}: {reason}, so the animation cuts to it"));
        }
    }
    if args.search.json {
        output::print_json(&report)?;
    }
    if let Some(limit) = stopped {
        exit::report_stop(limit, "");
        return Ok(Exit::Stopped);
    }
    Ok(if faces.is_empty() { Exit::No } else { Exit::Finished })
}

/// Faces, and the limit that cut their search or their check short.
type Faces = (Vec<Face>, Option<Limit>);

fn found_faces(solver: &Solver, model: &Model, unique: Uniqueness) -> Result<Faces, Error> {
    let name = model.name.as_deref().unwrap_or(input::STDIN);
    let set = solver.faces(&model.puzzle, unique).map_err(|error| error.in_file(name))?;
    Ok((set.faces, if let Status::Stopped(limit) = set.status { Some(limit) } else { None }))
}

fn saved_faces(solver: &Solver, puzzle: &Puzzle, path: &Path) -> Result<Faces, Error> {
    const REMEDY: &str = "give what `faces --json` printed for this puzzle";
    let objects: Vec<(usize, Saved)> = signals::while_reading(|| {
        SavedAnswers::new(input::reader(path)?)?.take(2).collect::<Result<_, Error>>()
    })?;
    let [(_, Saved::Faces(text))] = objects.as_slice() else {
        return Err(Error::input("the file must hold one set of faces and nothing else", REMEDY));
    };
    let claim = FaceClaim::from_json(text)?;
    let verdict = faces::check(solver, puzzle, &claim)?;
    let verdict = verdict.map_err(|flaw| Error::input(format!("the faces are invalid: {flaw}"), REMEDY))?;
    Ok((claim.faces, verdict.stopped))
}

fn title(model: &Model) -> String {
    let stem =
        model.name.as_deref().filter(|&name| name != input::STDIN).map(Path::new).and_then(Path::file_stem);
    stem.map_or("Painted cube".into(), |stem| stem.to_string_lossy().into_owned())
}

fn millimetres(text: &str) -> Result<f64, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let units = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("", 1.0)];
    let length =
        |(unit, size): (&str, f64)| Some(text.strip_suffix(unit)?.trim_end().parse::<f64>().ok()? * size);
    units.into_iter().find_map(length).ok_or("give a length such as 20mm, 2cm or 0.75in")
}
