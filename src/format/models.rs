//! The puzzles of a file, one after another.

use super::matrix::Table;
use super::model::Puzzles;
use super::recognise::{by_extension, is_sudoku_list, recognise};
use super::{
    InputFormat, Model, dlx, encoding, foreign, polycube, program, regions, soma, sudoku, toml_model, xcc,
    xmpuzzle,
};
use crate::model::{Cover, Error, Program, unreadable};
use std::io::{BufReader, Cursor, Read};
use std::path::Path;

/// How much of a stream is looked at to see whether it can be read line by line.
const HEAD_BYTES: u64 = 1 << 14;

/// The puzzles of one file, in any format. A faulty one is an error in its place, and the rest still follow.
///
/// ```
/// use tenfold::{Models, Solver};
///
/// let list = Models::parse("0:\n##\n\n2x2: 2\n3x1: 2\n")?;
/// assert!(list.has_several());
/// for model in list {
///     let model = model?;
///     let fits = Solver::new().solve_one(&model.puzzle)?.is_some();
///     assert_eq!(fits, model.problem == 1);
/// }
/// # Ok::<(), tenfold::Error>(())
/// ```
pub struct Models<'a> {
    puzzles: Puzzles<'a>,
    has_several: bool,
    format: InputFormat,
    name: Option<String>,
    /// About the file as a whole. The first model takes them.
    warnings: Vec<Error>,
    passed: usize,
}

impl<'a> Models<'a> {
    fn new(format: InputFormat, mut rest: Puzzles<'a>) -> Self {
        let ahead: Vec<_> = rest.by_ref().take(2).collect();
        let has_several = ahead.len() > 1;
        let puzzles = Box::new(ahead.into_iter().chain(rest));
        Self { puzzles, has_several, format, name: None, warnings: Vec::new(), passed: 0 }
    }

    /// Reads a text.
    ///
    /// # Errors
    /// At a fault that spoils the whole file, with its line and column.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_as(text, None)
    }

    /// As [`Self::parse`], in this format if one is given.
    ///
    /// # Errors
    /// As [`Self::parse`].
    pub fn parse_as(text: &str, format: Option<InputFormat>) -> Result<Self, Error> {
        Self::from_text(text, format, None)
    }

    /// `named` is the format that the file's extension suggests.
    fn from_text(text: &str, format: Option<InputFormat>, named: Option<InputFormat>) -> Result<Self, Error> {
        encoding::check_size(text.len() as u64)?;
        let text = encoding::tidy(text);
        let format = format.map_or_else(|| recognise(&text, named), Ok)?;
        let one = |model: Model| -> Puzzles<'a> { Box::new(std::iter::once(Ok(model))) };
        let puzzles = match format {
            InputFormat::Toml => Box::new(toml_model::read(&text)?.into_iter()),
            InputFormat::Dlx => one(matrix(&text, dlx::read)?),
            InputFormat::Xcc => one(matrix(&text, xcc::read)?),
            InputFormat::Matrix => one(matrix(&text, |text, warnings| Table::read(text)?.cover(warnings))?),
            InputFormat::Lp => one(of_program(program::read(&text, program::lp::read)?)),
            InputFormat::Mps => one(of_program(program::read(&text, program::mps::read)?)),
            InputFormat::Opb => one(of_program(program::read(&text, program::opb::read)?)),
            InputFormat::BurrTools => xmpuzzle::read(text.into_owned())?,
            InputFormat::Polycube => polycube::read(text.into_owned()),
            InputFormat::Soma => soma::read(text.into_owned()),
            InputFormat::Sudoku => sudoku::read(Cursor::new(text.into_owned())),
            InputFormat::Regions => regions::read(text.into_owned())?,
        };
        Ok(Self::new(format, puzzles))
    }

    /// Reads bytes, decoded as by [`Model::from_bytes`].
    ///
    /// # Errors
    /// As [`Self::parse`], or if the bytes are not text.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(bytes, None, None)
    }

    /// The text of a file, as [`Self::from_bytes`] would read it, and a warning if its encoding was guessed.
    ///
    /// # Errors
    /// If the bytes are not text.
    pub fn text_of(bytes: &[u8]) -> Result<(String, Vec<Error>), Error> {
        Self::with_text(bytes, |text| Ok(encoding::tidy(text).into_owned()))
    }

    fn with_text<T>(
        bytes: &[u8],
        read: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Result<(T, Vec<Error>), Error> {
        let mut warnings = Vec::new();
        let bytes = encoding::unpack(bytes)?;
        if let Some(error) = foreign::binary(&bytes) {
            return Err(error);
        }
        Ok((read(&encoding::decode(&bytes, &mut warnings)?)?, warnings))
    }

    fn decode(bytes: &[u8], format: Option<InputFormat>, named: Option<InputFormat>) -> Result<Self, Error> {
        let (mut models, warnings) = Self::with_text(bytes, |text| Self::from_text(text, format, named))?;
        // BurrTools itself writes text in the encoding of the user's system.
        if models.format != InputFormat::BurrTools {
            models.warnings = warnings;
        }
        Ok(models)
    }

    /// Reads a stream, which errors and warnings call by `name`. Of Sudoku lines, one is held at a time.
    ///
    /// # Errors
    /// As [`Self::from_bytes`], or if the stream fails or is too long.
    pub fn from_reader(source: impl Read + 'a, name: &str) -> Result<Self, Error> {
        Self::from_reader_as(source, name, None)
    }

    /// As [`Self::from_reader`], in this format if one is given.
    ///
    /// # Errors
    /// As [`Self::from_reader`].
    pub fn from_reader_as(
        mut source: impl Read + 'a,
        name: &str,
        format: Option<InputFormat>,
    ) -> Result<Self, Error> {
        let named = by_extension(name);
        let models = encoding::read_all(source.by_ref().take(HEAD_BYTES)).and_then(|head| {
            let may_be_sudoku = format.map_or(
                !matches!(
                    named,
                    Some(InputFormat::Dlx | InputFormat::Lp | InputFormat::Mps | InputFormat::Opb)
                ),
                |format| format == InputFormat::Sudoku,
            );
            let is_streamed = may_be_sudoku && is_sudoku_stream(&head);
            let source = Cursor::new(head).chain(source);
            if is_streamed {
                return Ok(Self::new(InputFormat::Sudoku, sudoku::read(BufReader::new(source))));
            }
            Self::decode(&encoding::read_all(source)?, format, named)
        });
        Ok(Self { name: Some(name.to_owned()), ..models.map_err(|error| error.in_file(name))? })
    }

    /// Reads a file.
    ///
    /// # Errors
    /// As [`Self::from_bytes`], or if the file cannot be read or is too large.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_as(path, None)
    }

    /// As [`Self::read`], in this format if one is given.
    ///
    /// # Errors
    /// As [`Self::read`].
    pub fn read_as(path: impl AsRef<Path>, format: Option<InputFormat>) -> Result<Self, Error> {
        let name = path.as_ref().to_string_lossy();
        let open = || {
            let file = encoding::open(path.as_ref())?;
            encoding::check_size(file.metadata().map_err(unreadable)?.len())?;
            Ok(file)
        };
        Self::from_reader_as(open().map_err(|error: Error| error.in_file(&name))?, &name, format)
    }

    /// The same puzzles without some cells, as [`Model::block`] takes them. An empty list changes nothing.
    #[must_use]
    pub fn blocking(self, cells: &str) -> Self {
        let cells = cells.to_owned();
        if cells.is_empty() {
            return self;
        }
        Self { puzzles: Box::new(self.puzzles.map(move |model| model?.block(&cells))), ..self }
    }

    /// Whether the file holds more than one puzzle, faulty ones included.
    pub fn has_several(&self) -> bool {
        self.has_several
    }

    /// Goes forward to the puzzle at this position in the file, from 1.
    ///
    /// # Errors
    /// If that puzzle is faulty, has been passed or is not there.
    pub fn problem(&mut self, number: usize) -> Result<Model, Error> {
        let Some(ahead) = number.checked_sub(self.passed + 1) else {
            let remedy = format!("the next is problem {}", self.passed + 1);
            return Err(self.in_file(Error::input(format!("problem {number} does not lie ahead"), remedy)));
        };
        self.nth(ahead).unwrap_or_else(|| {
            let remedy = match self.passed {
                1 => "the file holds just one puzzle".to_owned(),
                last => format!("choose from 1 to {last}"),
            };
            Err(self.in_file(Error::input(format!("there is no problem {number}"), remedy)))
        })
    }

    /// The file's one puzzle.
    ///
    /// # Errors
    /// If it is faulty, or the file holds several.
    pub fn only(mut self) -> Result<Model, Error> {
        if self.has_several {
            let remedy = "choose one with `--problem N`, counting from 1";
            return Err(self.in_file(Error::input("the file holds several puzzles", remedy)));
        }
        self.problem(1)
    }

    fn in_file(&self, error: Error) -> Error {
        match &self.name {
            Some(name) => error.in_file(name),
            None => error,
        }
    }
}

impl From<Model> for Models<'_> {
    /// A list of this model alone.
    fn from(model: Model) -> Self {
        let name = model.name.clone();
        Self { name, ..Self::new(model.format, Box::new(std::iter::once(Ok(model)))) }
    }
}

impl Iterator for Models<'_> {
    type Item = Result<Model, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let model = self.puzzles.next()?;
        self.passed += 1;
        Some(model.map_err(|error| self.in_file(error)).map(|mut model| {
            model.warnings.splice(..0, self.warnings.drain(..));
            let warnings = model.warnings.into_iter().map(|warning| self.in_file(warning)).collect();
            Model { name: self.name.clone(), format: self.format, problem: self.passed, warnings, ..model }
        }))
    }
}

impl std::fmt::Debug for Models<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("Models").field("name", &self.name).finish_non_exhaustive()
    }
}

fn matrix(text: &str, read: fn(&str, &mut Vec<Error>) -> Result<Cover, Error>) -> Result<Model, Error> {
    let mut warnings = Vec::new();
    let cover = read(text, &mut warnings)?;
    let expect = dlx::expect_comment(text)?.map(|line| toml_model::read_expect(text, line));
    Ok(Model::new(cover, warnings, expect.transpose()?.unwrap_or_default()))
}

fn of_program((program, warnings): (Program, Vec<Error>)) -> Model {
    Model::new(program, warnings, Default::default())
}

fn is_sudoku_stream(head: &[u8]) -> bool {
    let Some(end) = head.iter().rposition(|&byte| byte == b'\n') else { return false };
    let text = String::from_utf8_lossy(&head[..end]);
    !head.contains(&0) && is_sudoku_list(&encoding::tidy(&text))
}
