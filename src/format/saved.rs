//! Reads a file of saved answers, holding one at a time.

use super::answer_json::{PlacementIn, REMEDY, parse};
use super::encoding;
use crate::model::{Answer, Error};
use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::Path;

/// One JSON object of an answer file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Saved {
    /// A solution.
    Solution(Answer),
    /// The text of an object with a `faces` key. Blank lines before it keep the file's line numbers.
    Faces(String),
    /// The text of an object that `optimize` printed, with blank lines before it likewise.
    Optimum(String),
    /// The text of a table that `paint` wrote, with blank lines before it likewise.
    Painting(String),
    /// A line that stands for a puzzle of a listing which got no solution, and so holds nothing to check.
    Unanswered,
}

/// The JSON objects of a stream, one to a line or spread over many, each with the line on which it begins.
///
/// It ends after the first error.
///
/// ```
/// use tenfold::{Answer, Saved, SavedAnswers};
///
/// let mut saved = SavedAnswers::new("\n{\"options\": [0, 3]}\n".as_bytes())?;
/// assert_eq!(saved.next(), Some(Ok((2, Saved::Solution(Answer::Options(vec![0, 3]))))));
/// assert_eq!(saved.next(), None);
/// # Ok::<(), tenfold::Error>(())
/// ```
pub struct SavedAnswers<'a> {
    source: Box<dyn BufRead + 'a>,
    lines_passed: usize,
    failed: bool,
    problem: Option<usize>,
    file: Option<String>,
}

#[derive(Deserialize)]
struct Object {
    placements: Option<Vec<PlacementIn>>,
    options: Option<Vec<usize>>,
    faces: Option<IgnoredAny>,
    facelets: Option<IgnoredAny>,
    value: Option<IgnoredAny>,
    bound: Option<IgnoredAny>,
    objective: Option<IgnoredAny>,
    // Other programs may use these keys in their own way.
    status: Option<Value>,
    problem: Option<Value>,
    file: Option<Value>,
}

impl<'a> SavedAnswers<'a> {
    /// Starts to read UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the stream fails.
    pub fn new(mut source: impl Read + 'a) -> Result<Self, Error> {
        let head = encoding::read_all(source.by_ref().take(3))?;
        let mark = Encoding::for_bom(&head);
        let rest = Cursor::new(head[mark.map_or(0, |(_, length)| length)..].to_vec()).chain(source);
        // UTF-8 is streamed, since a listing may be larger than memory.
        let source: Box<dyn BufRead + 'a> = match mark {
            Some((utf16, _)) if utf16 != UTF_8 => Box::new(Cursor::new(
                utf16.decode_without_bom_handling(&encoding::read_all(rest)?).0.into_owned(),
            )),
            _ => Box::new(BufReader::new(rest)),
        };
        Ok(Self { source, lines_passed: 0, failed: false, problem: None, file: None })
    }

    /// Starts to read a file.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(encoding::open(path.as_ref())?)
    }

    /// The `problem` label of the last object: the position of its puzzle in a file of several, from 1.
    pub fn problem(&self) -> Option<usize> {
        self.problem
    }

    /// The `file` label of the last object.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The bytes up to the end of the next object, or of the line if something else stands there.
    fn next_chunk(&mut self) -> Result<Vec<u8>, Error> {
        let (mut chunk, mut scanner) = (Vec::new(), Scanner::default());
        loop {
            let buffer = self.source.fill_buf().map_err(encoding::unreadable)?;
            let end = buffer.iter().position(|&byte| scanner.ends_at(byte));
            let taken = end.map_or(buffer.len(), |end| end + 1);
            chunk.extend_from_slice(&buffer[..taken]);
            self.source.consume(taken);
            encoding::check_size(chunk.len() as u64)?;
            if end.is_some() || taken == 0 {
                return Ok(chunk);
            }
        }
    }

    fn read(&mut self) -> Result<Option<(usize, Saved)>, Error> {
        let chunk = self.next_chunk()?;
        let text = encoding::decode(&chunk, &mut Vec::new())?;
        let margin = text.len() - text.trim_ascii_start().len();
        if margin == text.len() {
            return Ok(None);
        }
        let lines_before = self.lines_passed;
        self.lines_passed += text.matches('\n').count();
        let line = lines_before + text[..margin].matches('\n').count() + 1;
        let in_place = || "\n".repeat(lines_before) + &text;
        let mut object = Object::parse(&text).map_err(|error| error.below(lines_before))?;
        self.problem = object.problem.as_ref().and_then(Value::as_u64).and_then(|n| n.try_into().ok());
        self.file = object.file.take().and_then(|file| file.as_str().map(str::to_owned));
        let saved = object.saved(in_place).ok_or_else(|| {
            let message = "an answer must have just one of `placements`, `options` and `faces`";
            Error::input(message, REMEDY).at(&text, margin).below(lines_before)
        })?;
        Ok(Some((line, saved)))
    }
}

impl Object {
    fn parse(text: &str) -> Result<Self, Error> {
        let start = text.trim_ascii_start();
        if !start.starts_with('{') {
            return Err(Error::input("an answer must be a JSON object", REMEDY).at_part(text, start));
        }
        parse(text)
    }

    fn saved(self, text: impl FnOnce() -> String) -> Option<Saved> {
        let status = self.status.as_ref().and_then(Value::as_str);
        let has_figure = self.value.or(self.bound).or(self.objective).is_some();
        let is_optimum = has_figure || status == Some("infeasible");
        let is_unanswered = matches!(status, Some("no-solution" | "stopped" | "error"));
        Some(match (self.placements, self.options, self.faces) {
            (None, None, Some(_)) => Saved::Faces(text()),
            (_, _, None) if is_optimum => Saved::Optimum(text()),
            (Some(list), None, None) => {
                Saved::Solution(Answer::Placements(list.into_iter().map(|one| one.0).collect()))
            }
            (None, Some(options), None) => Saved::Solution(Answer::Options(options)),
            (None, None, None) if is_unanswered => Saved::Unanswered,
            (None, None, None) if self.facelets.is_some() => Saved::Painting(text()),
            _ => return None,
        })
    }
}

impl Iterator for SavedAnswers<'_> {
    type Item = Result<(usize, Saved), Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = if self.failed { None } else { self.read().transpose() };
        self.failed |= matches!(next, Some(Err(_)));
        next
    }
}

/// Follows braces and strings, to find where an object ends without parsing it.
#[derive(Default)]
struct Scanner {
    depth: usize,
    in_string: bool,
    escaped: bool,
    in_other_text: bool,
}

impl Scanner {
    fn ends_at(&mut self, byte: u8) -> bool {
        match byte {
            _ if self.in_other_text => return byte == b'\n' || byte == 0,
            _ if self.escaped => self.escaped = false,
            b'\n' if self.in_string => return true,
            b'\\' if self.in_string => self.escaped = true,
            b'"' if self.depth > 0 => self.in_string = !self.in_string,
            _ if self.in_string => {}
            b'{' => self.depth += 1,
            b'}' if self.depth > 0 => {
                self.depth -= 1;
                return self.depth == 0;
            }
            _ => self.in_other_text = self.depth == 0 && !byte.is_ascii_whitespace(),
        }
        false
    }
}
