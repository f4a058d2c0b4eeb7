//! A puzzle as it comes from a file.

use super::recognise::{Format, recognise};
use super::{builtin, dlx, encoding, suggest, toml_model};
use crate::model::{Error, Puzzle, UpTo};
use num_bigint::BigUint;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

/// A puzzle and what its file says about it. The format, TOML or `.dlx`, is recognised from the content.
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
    /// Its author's words about it.
    pub description: Option<String>,
    /// What is legal in the file but probably a mistake.
    pub warnings: Vec<Error>,
    /// The results that the file says it has.
    pub expect: Expect,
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
        Self { puzzle: puzzle.into(), name: None, description: None, warnings, expect }
    }

    /// Reads a model from its text.
    ///
    /// # Errors
    /// At the first fault, with its line and column.
    pub fn parse(text: &str) -> Result<Self, Error> {
        encoding::check_size(text.len() as u64)?;
        let text = &*encoding::tidy(text);
        match recognise(text) {
            Format::Toml => toml_model::read(text),
            Format::Dlx => {
                let mut warnings = Vec::new();
                let cover = dlx::read(text, &mut warnings)?;
                let expect = dlx::expect_comment(text).map(|line| toml_model::read_expect(text, line));
                Ok(Self::new(cover, warnings, expect.transpose()?.unwrap_or_default()))
            }
        }
    }

    /// Reads a model saved as UTF-8 or UTF-16. Other bytes are read as Windows-1252, with a warning.
    ///
    /// # Errors
    /// As [`Self::parse`], or if the bytes are not text.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut warnings = Vec::new();
        let mut model = Self::parse(&encoding::decode(bytes, &mut warnings)?)?;
        model.warnings.splice(..0, warnings);
        Ok(model)
    }

    /// Reads a model from a stream, which errors and warnings call by `name`.
    ///
    /// # Errors
    /// As [`Self::from_bytes`], or if the stream fails or is too long.
    pub fn from_reader(source: impl Read, name: &str) -> Result<Self, Error> {
        let model = encoding::read_all(source).and_then(|bytes| Self::from_bytes(&bytes));
        let mut model = model.map_err(|error| error.in_file(name))?;
        model.warnings = model.warnings.into_iter().map(|warning| warning.in_file(name)).collect();
        model.name = Some(name.to_owned());
        Ok(model)
    }

    /// Reads a model file.
    ///
    /// # Errors
    /// As [`Self::from_bytes`], or if the file cannot be read or is too large.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().to_string_lossy();
        let open = || {
            let file = encoding::open(path.as_ref())?;
            encoding::check_size(file.metadata().map_err(encoding::unreadable)?.len())?;
            Ok(file)
        };
        Self::from_reader(open().map_err(|error: Error| error.in_file(&name))?, &name)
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
