//! The files of a command, and the options that say how to read them.

use crate::input;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use tenfold::{Error, InputFormat, Model, Models};

#[derive(Clone, clap::Args)]
pub struct Inputs {
    /// Puzzle files in any format that is read, `-` for standard input, or built-in models such as `soma`
    #[arg(required = true, value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,

    /// Take only this puzzle of each file, counting from 1
    #[arg(long, value_name = "N")]
    pub(super) problem: Option<NonZeroUsize>,

    /// The format of FILE: toml, dlx, xcc, matrix, sudoku, soma, polycube, burrtools, regions, lp, mps or
    /// opb [default: what it looks like]
    #[arg(long = "as", value_name = "FORMAT", value_parser = input::format)]
    format: Option<InputFormat>,

    #[command(flatten)]
    blocked: input::Blocked,

    /// There must be just one puzzle.
    #[arg(skip)]
    pub(super) is_single: bool,
    /// The command asks what comes apart.
    #[arg(skip)]
    pub(super) is_taken_apart: bool,
    /// Only what comes apart solves a puzzle.
    #[arg(skip)]
    must_come_apart: bool,
}

impl Inputs {
    /// The inputs of a run with options that are about one puzzle, each with the file that it writes.
    pub fn single<'a>(
        &self,
        outputs: impl IntoIterator<Item = (&'static str, Option<&'a Path>)>,
    ) -> Result<Self, Error> {
        let mut inputs = self.clone();
        for (option, path) in outputs {
            let [file] = &self.files[..] else {
                return Err(Error::input(
                    format!("`{option}` takes one puzzle, not several"),
                    "name one file",
                ));
            };
            path.map_or(Ok(()), |path| input::spare(file, option, path))?;
            inputs.is_single = true;
        }
        Ok(inputs)
    }

    pub fn taken_apart(self) -> Self {
        Self { is_taken_apart: true, ..self }
    }

    /// Obeys `--apart`.
    pub fn coming_apart(self, must_come_apart: bool) -> Self {
        Self { is_taken_apart: must_come_apart, must_come_apart, ..self }
    }

    pub(super) fn open(&self, path: &Path) -> Result<Models<'static>, Error> {
        input::open(path, self.format).map(|models| self.blocked.apply(models))
    }

    pub(super) fn ruled(&self, model: Model) -> Result<Model, Error> {
        if self.must_come_apart { input::coming_apart(&model) } else { Ok(model) }
    }
}
