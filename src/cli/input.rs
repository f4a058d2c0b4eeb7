//! The `FILE` that every command takes.

use crate::{output, signals};
use same_file::Handle;
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use tenfold::{Error, InputFormat, Model, Models};

/// What messages call standard input.
pub const STDIN: &str = "<stdin>";

#[derive(clap::Args)]
pub struct Input {
    /// A puzzle file in any format that is read, `-` for standard input, or a built-in model such as `soma`
    pub file: PathBuf,

    /// Take this puzzle of a file that holds several, counting from 1
    #[arg(long, value_name = "N")]
    pub problem: Option<NonZeroUsize>,

    /// The format of FILE: toml, dlx, xcc, matrix, sudoku, soma, polycube, burrtools, regions, lp, mps or
    /// opb. For `export` also puzzle, net or life [default: what it looks like]
    #[arg(long = "as", value_name = "FORMAT", value_parser = kind)]
    pub kind: Option<Kind>,

    #[command(flatten)]
    pub blocked: Blocked,
}

#[derive(Clone, clap::Args)]
pub struct Blocked {
    /// Take these cells out of the target, by name or as [x,y] or [x,y,z]; for example `--block Jan,25`
    #[arg(long = "block", value_name = "CELLS")]
    cells: Vec<String>,
}

impl Blocked {
    pub fn apply<'a>(&self, models: Models<'a>) -> Models<'a> {
        models.blocking(&self.cells.join(" "))
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }
}

/// What `--as` says that a file holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Puzzle(Option<InputFormat>),
    Net,
    Life,
}

fn kind(name: &str) -> Result<Kind, String> {
    match &*name.to_ascii_lowercase() {
        "puzzle" => Ok(Kind::Puzzle(None)),
        "net" => Ok(Kind::Net),
        "life" | "rle" => Ok(Kind::Life),
        _ => format(name).map(|format| Kind::Puzzle(Some(format))),
    }
}

/// Reads the value of `--as`.
pub fn format(name: &str) -> Result<InputFormat, String> {
    name.parse().map_err(|error: Error| error.remedy().to_owned())
}

impl Input {
    /// Reads the one model and prints its warnings.
    pub fn load(&self) -> Result<Model, Error> {
        let model = signals::while_reading(|| choose(self.open()?, self.problem))?;
        warn(&warnings(&model));
        Ok(model)
    }

    pub fn open(&self) -> Result<Models<'static>, Error> {
        Ok(self.blocked.apply(open(&self.file, self.format()?)?))
    }

    /// The puzzle's format, if `--as` names it.
    pub fn format(&self) -> Result<Option<InputFormat>, Error> {
        match self.kind {
            None => Ok(None),
            Some(Kind::Puzzle(format)) => Ok(format),
            Some(Kind::Net | Kind::Life) => {
                Err(Error::input("this command reads only puzzles", "name a puzzle's format after `--as`"))
            }
        }
    }
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What messages and labels call a file.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { STDIN.into() } else { path.to_string_lossy().into_owned() }
}

/// A path in a message, where it must not steer the terminal.
pub fn printable(path: &Path) -> String {
    name(path).replace(char::is_control, "\u{fffd}")
}

/// Refuses an option that would write over the puzzle `file`, or to standard output.
pub fn spare(file: &Path, option: &str, output: &Path) -> Result<(), Error> {
    if is_stdin(output) {
        return Err(Error::input(format!("`{option}` cannot write to standard output"), "name a file"));
    }
    if would_replace(output, file) {
        return Err(Error::input(format!("`{option}` names the puzzle's own file"), "choose another name"));
    }
    Ok(())
}

/// Whether `output` is the file that `input` is read from: under any name, by any link, or as standard input.
pub fn would_replace(output: &Path, input: &Path) -> bool {
    // Opening a pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let source = || if is_stdin(input) { Handle::stdin().ok() } else { handle(input) };
    handle(output).is_some_and(|output| source() == Some(output))
}

/// The bytes of a file, or of standard input.
pub fn reader(path: &Path) -> Result<Box<dyn Read>, Error> {
    Ok(if is_stdin(path) {
        Box::new(io::stdin().lock())
    } else {
        Box::new(File::open(path).map_err(unreadable)?)
    })
}

pub fn unreadable(error: io::Error) -> Error {
    let message = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        kind => format!("cannot read the file: {kind}"),
    };
    Error::input(message, "check the path and its permissions")
}

/// A file hides a built-in model of the same name; a folder does not.
pub fn open(path: &Path, format: Option<InputFormat>) -> Result<Models<'static>, Error> {
    let name = name(path);
    match path.try_exists() {
        _ if is_stdin(path) => Models::from_reader_as(std::io::stdin().lock(), STDIN, format),
        Ok(false) => Model::builtin(&name).map(Models::from).map_err(|error| {
            Error::input(format!("there is no file or built-in model `{name}`"), error.remedy())
        }),
        _ if path.is_dir() => Model::builtin(&name)
            .map(Models::from)
            .map_err(|_| Error::input(format!("`{name}` is a folder"), "name a file in it")),
        _ => Models::read_as(path, format),
    }
}

pub fn choose(mut models: Models<'_>, problem: Option<NonZeroUsize>) -> Result<Model, Error> {
    match problem {
        Some(number) => models.problem(number.get()),
        None => models.only(),
    }
}

/// The model as `--apart` has it.
pub fn coming_apart(model: &Model) -> Result<Model, Error> {
    let mut ruled = model.clone();
    ruled.puzzle = model.puzzle.coming_apart()?;
    Ok(ruled)
}

pub fn warnings(model: &Model) -> Vec<Error> {
    let all = model.warnings.iter().cloned().chain(model.puzzle.warnings());
    all.map(|warning| warning.in_file(model.name.as_deref().unwrap_or(STDIN))).collect()
}

pub fn warn(warnings: &[Error]) {
    warnings.iter().for_each(|warning| output::note(format_args!("warning: {warning}")));
}
