//! Reads a file that holds one puzzle, or a built-in model.

use super::{Model, Models, builtin, suggest, toml_model};
use crate::model::{Error, Puzzle};
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

impl Model {
    /// Reads a model from its text.
    ///
    /// # Errors
    /// At the first fault, with its line and column, or if the text holds several puzzles.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Models::parse(text)?.only()
    }

    /// Reads a model saved as UTF-8, or as UTF-16 with a byte-order mark, gzipped or not. Any other encoding is
    /// guessed, with a warning.
    ///
    /// # Errors
    /// As [`Self::parse`], or if the bytes are not text.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Models::from_bytes(bytes)?.only()
    }

    /// Reads a model from a stream, which errors and warnings call by `name`.
    ///
    /// # Errors
    /// As [`Self::from_bytes`], or if the stream fails or is too long.
    pub fn from_reader(source: impl Read, name: &str) -> Result<Self, Error> {
        Models::from_reader(source, name)?.only()
    }

    /// Reads a model file.
    ///
    /// # Errors
    /// As [`Self::from_bytes`], or if the file cannot be read or is too large.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Models::read(path)?.only()
    }

    /// The built-in model with this name, such as `soma`.
    ///
    /// # Errors
    /// If there is none. The remedy gives the nearest name.
    pub fn builtin(name: &str) -> Result<Self, Error> {
        match builtin::MODELS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((name, text)) => Self::from_reader(text.as_bytes(), name),
            None => {
                let stem = Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or(name);
                let remedy = suggest::choices(stem, "the built-in models", Self::builtin_names());
                Err(Error::input(format!("there is no built-in model `{name}`"), remedy))
            }
        }
    }

    /// A model that has the pieces of a named set, such as `pentominoes`, and a target of no interest.
    ///
    /// # Errors
    /// If there is no such set. The remedy gives the nearest name.
    pub fn piece_set(name: &str) -> Result<Self, Error> {
        let text = format!("box = [1, 1]\npieces = [{}]", toml_model::quoted(name));
        Self::parse(&text).map_err(|error| Error::input(error.message(), error.remedy()))
    }

    /// The names that [`Self::builtin`] knows.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> + Clone {
        builtin::MODELS.iter().map(|&(name, _)| name)
    }

    /// The file of a built-in model, as a starting point for another.
    ///
    /// # Errors
    /// As [`Self::builtin`].
    pub fn builtin_text(name: &str) -> Result<&'static str, Error> {
        let name = Self::builtin(name)?.name;
        Ok(builtin::MODELS
            .iter()
            .find(|(known, _)| Some(*known) == name.as_deref())
            .map_or("", |&(_, text)| text))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a puzzle as [`Model::parse`] does, without its warnings.
    fn from_str(text: &str) -> Result<Self, Error> {
        Model::parse(text).map(|model| model.puzzle)
    }
}
