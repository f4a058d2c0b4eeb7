//! Finds the puzzle that a saved answer belongs to.

use crate::input::{self, Input, STDIN};
use std::io::Read;
use std::path::Path;
use tenfold::verify::Puzzles;
use tenfold::{Error, Model, Models};

/// More than the library takes, so that it is the one to refuse.
const MOST_BYTES: u64 = (2 << 30) + 1;

/// The puzzles of `FILE`, of which one is held at a time.
pub struct Answered<'a> {
    input: &'a Input,
    /// What came on standard input, which could not be read twice.
    piped: Option<&'a [u8]>,
    /// The puzzles after the current one, unless the command is about one puzzle alone.
    rest: Option<Models<'a>>,
    current: Option<Model>,
}

/// Standard input, if that is where the puzzles are.
pub fn piped(input: &Input) -> Result<Option<Vec<u8>>, Error> {
    if !input::is_stdin(&input.file) {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    let failed =
        |error: std::io::Error| Error::input(format!("cannot read {STDIN}: {}", error.kind()), "name a file");
    std::io::stdin().take(MOST_BYTES).read_to_end(&mut bytes).map_err(failed)?;
    Ok(Some(bytes))
}

impl<'a> Answered<'a> {
    pub fn new(input: &'a Input, piped: Option<&'a [u8]>) -> Result<Self, Error> {
        let mut answered = Self { input, piped, rest: None, current: None };
        let models = answered.open()?;
        if models.has_several() && input.problem.is_none() {
            answered.rest = Some(models);
        } else {
            let model = input::choose(models, input.problem)?;
            input::warn(&input::warnings(&model));
            answered.current = Some(model);
        }
        Ok(answered)
    }

    fn open(&self) -> Result<Models<'a>, Error> {
        match self.piped {
            Some(bytes) => {
                Ok(self.input.blocked.apply(Models::from_reader_as(bytes, STDIN, self.input.format()?)?))
            }
            None => self.input.open(),
        }
    }
}

impl Puzzles for Answered<'_> {
    /// Whether an answer's labels are those of another file, or of a problem that `--problem` leaves out.
    ///
    /// A label that names nothing here is taken to mean this file, which may have been moved or renamed.
    fn excludes(&self, file: Option<&str>, problem: Option<usize>) -> bool {
        let is_other = |file: &str| {
            let is_ours = |path| self.input.file.canonicalize().is_ok_and(|ours| ours == path);
            match Path::new(file).canonicalize() {
                _ if self.piped.is_some() || self.input.file.as_os_str() == file => false,
                Ok(path) => !is_ours(path),
                Err(_) => Model::builtin_names().any(|name| name == file),
            }
        };
        file.is_some_and(is_other)
            || self.input.problem.zip(problem).is_some_and(|(chosen, given)| chosen.get() != given)
    }

    fn model(&mut self, problem: Option<usize>) -> Result<&Model, Error> {
        let held = self.current.as_ref().map(|model| model.problem);
        if self.rest.is_some() && problem.is_some() && problem < held {
            self.rest = Some(self.open()?);
        }
        if let Some(rest) = &mut self.rest {
            match problem {
                Some(_) if problem == held => {}
                Some(number) => self.current = Some(rest.problem(number)?),
                None => self.current = None,
            }
        }
        self.current.as_ref().ok_or_else(|| {
            let message = "the file holds several puzzles, and an answer has no `problem` label";
            Error::input(message, "choose one with `--problem N`, counting from 1")
                .in_file(&input::name(&self.input.file))
        })
    }
}
