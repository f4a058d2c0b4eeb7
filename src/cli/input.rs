//! The `FILE` that every command takes.

use crate::{output, signals};
use std::path::{Path, PathBuf};
use tenfold::{Error, Model};

/// What messages call standard input.
pub const STDIN: &str = "<stdin>";

#[derive(clap::Args)]
pub struct Input {
    /// A model in TOML or a matrix in .dlx, `-` for standard input, or a built-in model such as `soma`
    pub file: PathBuf,
}

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

impl Input {
    /// Reads the model and prints its warnings.
    pub fn load(&self) -> Result<Model, Error> {
        let model = signals::while_reading(|| self.read())?;
        let name = model.name.as_deref().unwrap_or(STDIN);
        for warning in model.warnings.iter().cloned().chain(model.puzzle.warnings()) {
            output::note(format_args!("warning: {}", warning.in_file(name)));
        }
        Ok(model)
    }

    /// A file hides a built-in model of the same name; a folder does not.
    fn read(&self) -> Result<Model, Error> {
        let name = self.file.to_string_lossy();
        match self.file.try_exists() {
            _ if is_stdin(&self.file) => Model::from_reader(std::io::stdin().lock(), STDIN),
            Ok(false) => Model::builtin(&name).map_err(|error| {
                Error::input(format!("there is no file or built-in model `{name}`"), error.remedy())
            }),
            _ if self.file.is_dir() => Model::builtin(&name)
                .map_err(|_| Error::input(format!("`{name}` is a folder"), "name a file in it")),
            _ => Model::read(&self.file),
        }
    }
}
