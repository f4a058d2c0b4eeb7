//! The one error type: what went wrong, where, and what to do about it.

use serde::Serialize;
use std::fmt;

/// Who can put an [`Error`] right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input or the request is wrong, or too large.
    Input,
    /// A limit ended the work early.
    Stopped(Limit),
    /// A back end failed, or the checker refused one of our own answers.
    Internal,
}

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Limit {
    /// The time limit passed.
    Time,
    /// The caller asked for a stop, as the command line does on a signal.
    Interrupt,
    /// The search used up its nodes.
    Nodes,
    /// The work would have outgrown the memory allowed.
    Memory,
}

impl Limit {
    pub(crate) const ALL: &[Self] = &[Self::Time, Self::Interrupt, Self::Nodes, Self::Memory];

    /// The name that JSON uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Interrupt => "interrupt",
            Self::Nodes => "nodes",
            Self::Memory => "memory",
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Time => "the time limit",
            Self::Interrupt => "an interrupt",
            Self::Nodes => "the node limit",
            Self::Memory => "the memory limit",
        })
    }
}

/// A position in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    excerpt: String,
    caret: usize,
}

impl Place {
    /// Characters shown on each side of the place; a matrix may have megabytes on one line.
    const CONTEXT: usize = 48;

    fn find(text: &str, offset: usize) -> Self {
        let offset = (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let (before, after) = text.split_at(offset);
        let head = before.rsplit('\n').next().unwrap_or_default();
        let tail = after.lines().next().unwrap_or_default();
        let column = head.chars().count();
        let caret = column.min(Self::CONTEXT);
        let shown = head.chars().skip(column - caret).chain(tail.chars().take(Self::CONTEXT));
        let excerpt = shown.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        Self { line: before.matches('\n').count() + 1, column: column + 1, excerpt, caret }
    }
}

/// An error or a warning, with its place and remedy where it has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    remedy: String,
    file: Option<String>,
    place: Option<Place>,
}

impl Error {
    /// The limit that caused it. Any other error is passed on.
    pub(crate) fn limit(self) -> Result<Limit, Self> {
        if let ErrorKind::Stopped(limit) = self.kind() { Ok(limit) } else { Err(self) }
    }

    /// A fault in the input: what is wrong, and how to put it right.
    pub fn input(message: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message.into(), remedy.into())
    }

    pub(crate) fn internal(message: impl Into<String>) -> Self {
        let remedy = "this is a fault in Tenfold or its back end; please report it with the input";
        Self::new(ErrorKind::Internal, message.into(), remedy.into())
    }

    pub(crate) fn stopped(limit: Limit) -> Self {
        let remedy =
            if limit == Limit::Memory { "allow more memory" } else { "allow the search to run longer" };
        Self::new(ErrorKind::Stopped(limit), format!("stopped by {limit}"), remedy.into())
    }

    fn new(kind: ErrorKind, message: String, remedy: String) -> Self {
        Self(Box::new(Details { kind, message, remedy, file: None, place: None }))
    }

    /// Points at a byte of `text`, unless a place is known already.
    pub(crate) fn at(mut self, text: &str, offset: usize) -> Self {
        self.0.place.get_or_insert_with(|| Place::find(text, offset));
        self
    }

    /// Points at `part`, which is a slice of `text`.
    pub(crate) fn at_part(self, text: &str, part: &str) -> Self {
        self.at(text, (part.as_ptr() as usize).saturating_sub(text.as_ptr() as usize))
    }

    /// Moves the place down, for a text that begins after so many lines of its file.
    pub(crate) fn below(mut self, lines: usize) -> Self {
        self.0.place.iter_mut().for_each(|place| place.line += lines);
        self
    }

    /// Names the file that the error is about, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: &str) -> Self {
        self.0.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Who can put it right.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn remedy(&self) -> &str {
        &self.0.remedy
    }

    /// Where it is, for errors in a text.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

/// Messages quote the user's names, which must not steer the terminal.
fn printable(text: &str) -> String {
    text.chars().map(|letter| if letter.is_control() { '\u{fffd}' } else { letter }).collect()
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { message, remedy, file, place, .. } = &*self.0;
        match (file, place) {
            (Some(file), Some(place)) => {
                write!(out, "{}:{}:{}: ", printable(file), place.line, place.column)?
            }
            (Some(file), None) => write!(out, "{}: ", printable(file))?,
            (None, Some(place)) => write!(out, "line {}, column {}: ", place.line, place.column)?,
            (None, None) => {}
        }
        write!(out, "{}", printable(message))?;
        if let Some(Place { excerpt, caret, .. }) = place.as_ref().filter(|place| !place.excerpt.is_empty()) {
            write!(out, "\n  | {}\n  | {:caret$}^", excerpt.trim_end(), "")?;
        }
        write!(out, "\n  help: {}", printable(remedy))
    }
}

impl std::error::Error for Error {}

pub(crate) fn unreadable(error: std::io::Error) -> Error {
    let message = match error.kind() {
        std::io::ErrorKind::NotFound => "there is no such file".to_owned(),
        kind => format!("cannot read the file: {kind}"),
    };
    Error::input(message, "check the path and its permissions")
}
