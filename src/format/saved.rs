//! Reads a file of saved answers, holding one at a time.

use super::answer_json::{PlacementIn, REMEDY, parse};
use super::encoding;
use crate::model::{Answer, Error};
use serde::Deserialize;
use serde::de::IgnoredAny;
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
}

#[derive(Deserialize)]
struct Object {
    placements: Option<Vec<PlacementIn>>,
    options: Option<Vec<usize>>,
    faces: Option<IgnoredAny>,
}

impl<'a> SavedAnswers<'a> {
    /// Starts to read UTF-8 or UTF-16.
    ///
    /// # Errors
    /// If the stream fails.
    pub fn new(mut source: impl Read + 'a) -> Result<Self, Error> {
        const MARK: &[u8] = "\u{feff}".as_bytes();
        let mut head = encoding::read_all(source.by_ref().take(MARK.len() as u64))?;
        let source: Box<dyn BufRead + 'a> = if encoding::utf16_byte_order(&head).is_some() {
            let bytes = encoding::read_all(head.as_slice().chain(source))?;
            Box::new(Cursor::new(encoding::tidy(&encoding::decode(&bytes, &mut Vec::new())?).into_owned()))
        } else {
            if head == MARK {
                head.clear();
            }
            Box::new(BufReader::new(Cursor::new(head).chain(source)))
        };
        Ok(Self { source, lines_passed: 0, failed: false })
    }

    /// Starts to read a file.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(encoding::open(path.as_ref())?)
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
        let saved = match solution(&text) {
            Ok(answer) => answer,
            // Again, to have the error's line counted from the top of the file.
            Err(_) => solution(&in_place())?,
        };
        Ok(Some((line, saved.map_or_else(|| Saved::Faces(in_place()), Saved::Solution))))
    }
}

/// The solution in a JSON object, or `None` if it holds faces.
fn solution(text: &str) -> Result<Option<Answer>, Error> {
    let start = text.trim_ascii_start();
    let fault = |message| Err(Error::input(message, REMEDY).at_part(text, start));
    if !start.starts_with('{') {
        return fault("an answer must be a JSON object");
    }
    let Object { placements, options, faces } = parse(text)?;
    match (placements, options, faces) {
        (Some(list), None, None) => Ok(Some(Answer::Placements(list.into_iter().map(|one| one.0).collect()))),
        (None, Some(options), None) => Ok(Some(Answer::Options(options))),
        (None, None, Some(_)) => Ok(None),
        _ => fault("an answer must have just one of `placements`, `options` and `faces`"),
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
