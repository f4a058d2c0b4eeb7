//! A puzzle as it comes from a file.

use super::{InputFormat, Models, builtin, sudoku, suggest};
use crate::model::{Answer, Cover, Error, Puzzle, UpTo};
use num_bigint::BigUint;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

/// A puzzle and what its file says about it. The format is recognised from the content and the extension.
///
/// A file that may hold several puzzles is read with [`Models`].
///
/// ```
/// use tenfold::{Model, UpTo};
///
/// let model = Model::parse("box = [3, 3, 3]\npieces = 'soma'\nexpect = { raw = 11520 }")?;
/// assert_eq!(model.expect.count(UpTo::None), Some(&11520u32.into()));
/// assert_eq!(model.puzzle, Model::builtin("soma")?.puzzle);
/// # Ok::<(), tenfold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Model {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The path of its file or its built-in name, if it has either.
    pub name: Option<String>,
    /// The format of its file.
    pub format: InputFormat,
    /// Its position in its file, from 1.
    pub problem: usize,
    /// What its file calls it, among the puzzles there.
    pub label: Option<String>,
    /// Its author's words about it.
    pub description: Option<String>,
    /// What is legal in the file but probably a mistake.
    pub warnings: Vec<Error>,
    /// The results that the file says it has.
    pub expect: Expect,
    pub(super) sudoku: Option<sudoku::Notation>,
}

/// The results that a model file says it has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expect {
    pub(super) counts: Vec<(UpTo, BigUint)>,
}

impl Expect {
    /// The expected count, if the file gives this one.
    pub fn count(&self, up_to: UpTo) -> Option<&BigUint> {
        self.counts.iter().find(|(which, _)| *which == up_to).map(|(_, count)| count)
    }
}

impl Model {
    pub(super) fn new(puzzle: impl Into<Puzzle>, warnings: Vec<Error>, expect: Expect) -> Self {
        Self {
            puzzle: puzzle.into(),
            name: None,
            format: InputFormat::Toml,
            problem: 1,
            label: None,
            description: None,
            warnings,
            expect,
            sudoku: None,
        }
    }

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

    /// The cells of an answer, row by row and in the file's own symbols, if this is a Sudoku.
    ///
    /// A cell that the answer leaves open is a `.`. If symbols have two digits, spaces part the cells.
    pub fn sudoku_grid(&self, answer: &Answer) -> Option<String> {
        self.sudoku_parts(answer).map(|(notation, cover, options)| notation.line(cover, options))
    }

    /// As [`Self::sudoku_grid`], but in rows, with rules between the boxes.
    pub fn sudoku_drawing(&self, answer: &Answer) -> Option<String> {
        self.sudoku_parts(answer).map(|(notation, cover, options)| notation.ruled(cover, options))
    }

    fn sudoku_parts<'a>(&'a self, answer: &'a Answer) -> Option<(sudoku::Notation, &'a Cover, &'a [usize])> {
        match (&self.puzzle, answer) {
            (Puzzle::Cover(cover), Answer::Options(options)) => Some((self.sudoku?, cover, options)),
            _ => None,
        }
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

    /// The names that [`Self::builtin`] knows.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> + Clone {
        builtin::MODELS.iter().map(|&(name, _)| name)
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a puzzle as [`Model::parse`] does, without its warnings.
    fn from_str(text: &str) -> Result<Self, Error> {
        Model::parse(text).map(|model| model.puzzle)
    }
}
