//! `tenfold paint`, and the checking of its table.

use crate::check::Verdict;
use crate::claims::Claims;
use crate::exit::{self, Exit};
use crate::input::{self, Input, is_stdin};
use crate::search::{Search, one_of, stopped_json};
use crate::{output, signals};
use serde_json::{Map, json};
use std::path::{Path, PathBuf};
use tenfold::faces::{Face, FaceClaim};
use tenfold::paint::{Paper, Picture, Printing};
use tenfold::{Error, Limit, Model, Painting, Puzzle, Saved, Solver, Status, Uniqueness};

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

    let mut report = stopped.map_or_else(|| json!({ "status": "complete" }), stopped_json);
    report["files"] = json!([]);
    // What a limit left is worth painting, if it has room for the pictures.
    let gives_up = stopped.is_some_and(|limit| limit == Limit::Interrupt || faces.len() < pictures.len());
    let mut claims = Claims::default();
    if faces.is_empty() || gives_up {
        if stopped.is_none() {
            claims = claims.not_checked("faces", "that there is no face");
        }
        report["pictures"] = json!(0);
        output::note(if stopped.is_some() { "nothing was written" } else { "there is no face to paint" });
    } else {
        let painting = Painting::new(&model.puzzle, &faces, pictures)?.title(title(&model));
        let inputs = args.images.iter().chain(&args.faces).chain([&args.input.file]).map(PathBuf::as_path);
        let files = painting.save(&args.out, printing, &inputs.collect::<Vec<_>>())?;
        let files: Vec<_> = files.iter().map(|path| path.to_string_lossy()).collect();
        claims = Claims::default()
            .checked("faces", "the assemblies are solutions, and their faces share no facelet")
            .checked("painting", "in the table, each picture is whole, upright and not mirrored")
            .not_checked("comes_apart", "the moves that build each assembly")
            .not_checked("files", "the stickers, the model and the page, which are drawn from the table");
        if !args.search.json {
            output::print(files.join("\n"))?;
            claims.tell_terminal();
        }
        (report["files"], report["pictures"]) = (json!(files), json!(faces.len()));
        for (key, faces, reason) in [
            ("interlocked", painting.interlocked(), "no order of straight moves builds its assembly"),
            ("unsettled", painting.unsettled(), "the search for an order of straight moves gave up"),
        ] {
            let numbers: Vec<usize> = faces.iter().map(|face| face + 1).collect();
            for number in &numbers {
                output::note(format_args!(
                    "warning: picture {number}: {reason}, so the animation cuts to it"
                ));
            }
            report[key] = json!(numbers);
        }
    }
    if args.search.json {
        output::print(claims.on(report))?;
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
    let objects: Vec<(usize, Saved)> =
        signals::while_reading(|| crate::check::open(path)?.take(2).collect::<Result<_, Error>>())?;
    let [(_, Saved::Faces(text))] = objects.as_slice() else {
        return Err(Error::input("the file must hold one set of faces and nothing else", REMEDY));
    };
    let claim = FaceClaim::from_json(text)?;
    let verdict = solver.check_faces(puzzle, &claim)?;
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

/// Checks the text of a JSON object that has a `facelets` key.
pub fn check_saved(puzzle: &Puzzle, text: &str) -> Result<Verdict, Error> {
    Ok(match puzzle.check_painting(text)? {
        Ok(pictures) => {
            let count =
                if pictures == 1 { "1 picture,".into() } else { format!("{pictures} pictures, each") };
            let claims =
                Claims::default().checked("painting", "the assemblies and every facelet of the table");
            Verdict::valid(
                &format!("{count} whole, upright and not mirrored on its assembly"),
                Map::from_iter([("pictures".into(), json!(pictures))]),
                claims.not_checked("comes_apart", "whether the assemblies come apart"),
            )
        }
        Err(flaw) => Verdict::Invalid(flaw.to_string()),
    })
}
