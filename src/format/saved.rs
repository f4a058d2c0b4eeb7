//! Reads a file of saved answers, holding one at a time.

use super::answer_json::{DisassemblyIn, PlacementIn, REMEDY, VariablesIn, Whole, parse};
use super::encoding;
use super::remarks::{self, Remarks};
use crate::model::{Answer, Error, unreadable};
use encoding_rs::{Encoding, UTF_8};
use serde::Deserialize;
use serde_json::{Map, Value};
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

/// The JSON objects of a stream, one to a line or spread over many, alone or in an array, each with the line on
/// which it begins.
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
    /// The characters that have been read of the present line.
    columns_passed: usize,
    in_array: bool,
    failed: bool,
    problem: Option<usize>,
    file: Option<String>,
    remarks: Remarks,
}

#[derive(Deserialize)]
struct Object {
    placements: Option<Vec<PlacementIn>>,
    options: Option<Vec<Whole<usize>>>,
    variables: Option<VariablesIn>,
    #[serde(flatten)]
    others: Map<String, Value>,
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
        Ok(Self {
            source,
            lines_passed: 0,
            columns_passed: 0,
            in_array: false,
            failed: false,
            problem: None,
            file: None,
            remarks: Remarks::default(),
        })
    }

    /// Starts to read a file.
    ///
    /// # Errors
    /// If the file cannot be read.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::new(encoding::open(path.as_ref())?)
    }

    /// The solutions among them, and those of optima, that have this `problem` label or none.
    pub fn solutions(mut self, problem: usize) -> impl Iterator<Item = Result<Answer, Error>> {
        let mut next = move || loop {
            let Some((line, saved)) = self.next().transpose()? else { return Ok(None) };
            let answer = match saved {
                Saved::Solution(answer) => Some(answer),
                Saved::Optimum(text) => match parse(&text)? {
                    Object { placements: Some(list), .. } => {
                        Some(Answer::Placements(list.into_iter().map(|one| one.0).collect()))
                    }
                    Object { options, .. } => {
                        options.map(|list| Answer::Options(list.iter().map(|one| one.0).collect()))
                    }
                },
                Saved::Unanswered => None,
                Saved::Faces(_) | Saved::Painting(_) => {
                    return Err(Error::input(
                        format!("line {line} holds faces, and no solution"),
                        "give solutions",
                    ));
                }
            };
            if answer.is_some() && self.problem.is_none_or(|label| label == problem) {
                return Ok(answer);
            }
        };
        std::iter::from_fn(move || next().transpose())
    }

    /// The `problem` label of the last object: the position of its puzzle in a file of several, from 1.
    pub(crate) fn problem(&self) -> Option<usize> {
        self.problem
    }

    /// The `file` label of the last object.
    pub(crate) fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// What else the last object says.
    pub(crate) fn remarks(&self) -> &Remarks {
        &self.remarks
    }

    /// The bytes up to the end of the next object, or of the line if something else stands there, and the length of
    /// the margin of spaces and array punctuation that they begin with.
    fn next_chunk(&mut self) -> Result<(Vec<u8>, usize), Error> {
        let (mut chunk, mut scanner) =
            (Vec::new(), Scanner { in_array: self.in_array, ..Scanner::default() });
        loop {
            let buffer = self.source.fill_buf().map_err(unreadable)?;
            let end = buffer.iter().position(|&byte| scanner.ends_at(byte));
            let taken = end.map_or(buffer.len(), |end| end + 1);
            chunk.extend_from_slice(&buffer[..taken]);
            self.source.consume(taken);
            encoding::check_size(chunk.len() as u64)?;
            if end.is_some() || taken == 0 {
                self.in_array = scanner.in_array;
                return Ok((chunk, scanner.margin));
            }
        }
    }

    fn read(&mut self) -> Result<Option<(usize, Saved)>, Error> {
        let (chunk, margin) = self.next_chunk()?;
        let whole = encoding::decode(&chunk, &mut Vec::new())?;
        let (margin, text) = whole.split_at_checked(margin).unwrap_or(("", &whole));
        let fault =
            |message: &str, lines: usize| Error::input(message, REMEDY).at(&whole, margin.len()).below(lines);
        let lines_above_chunk = self.lines_passed;
        if text.is_empty() {
            return if self.in_array {
                Err(fault("the array is not closed", lines_above_chunk))
            } else {
                Ok(None)
            };
        }
        if !text.starts_with('{') {
            return Err(fault("an answer must be a JSON object", lines_above_chunk));
        }
        self.pass(margin);
        let (lines, columns) = (self.lines_passed, self.columns_passed);
        self.pass(text);
        let in_place = || "\n".repeat(lines) + &" ".repeat(columns) + text;
        // Parsing it again in its place gives a fault its true line and column.
        let object: Object = parse(text).or_else(|_| parse(&in_place()))?;
        self.problem = object.others.get("problem").and_then(Value::as_u64).and_then(|n| n.try_into().ok());
        self.file = object.others.get("file").and_then(Value::as_str).map(str::to_owned);
        let message = "an answer must have just one of `placements`, `options`, `variables` and `faces`";
        // Another program's `moves` are just a key that is not checked.
        let has_moves = object.placements.is_some()
            && object.others.get("moves").is_some_and(|moves| moves[0]["pieces"].is_array());
        let (mut saved, mut remarks) =
            object.saved(in_place).ok_or_else(|| fault(message, lines_above_chunk))?;
        if let (Saved::Solution(answer), true) = (&mut saved, has_moves) {
            *answer =
                Answer::Disassembly(parse::<DisassemblyIn>(text).or_else(|_| parse(&in_place()))?.into());
            remarks.unread.remove("answer.moves");
        }
        self.remarks = remarks;
        Ok(Some((lines + 1, saved)))
    }

    fn pass(&mut self, text: &str) {
        let lines = text.matches('\n').count();
        let columns = text.chars().rev().take_while(|&letter| letter != '\n').count();
        self.lines_passed += lines;
        self.columns_passed = columns + if lines == 0 { self.columns_passed } else { 0 };
    }
}

impl Object {
    fn saved(mut self, text: impl FnOnce() -> String) -> Option<(Saved, Remarks)> {
        let has = |key: &str| self.others.get(key).is_some_and(|value| !value.is_null());
        let status = self.others.get("status").and_then(Value::as_str);
        let is_optimum = has("value")
            || has("bound")
            || has("objective")
            || matches!(status, Some("infeasible" | "unbounded"))
            || self.variables.is_some() && status == Some("optimal");
        let is_unanswered = matches!(status, Some("no-solution" | "stopped" | "error")) || has("levels");
        let placement_keys = self.placements.iter_mut().flatten().flat_map(|one| one.1.drain(..)).collect();
        let saved = match (self.placements, self.options, has("faces")) {
            (None, None, false) if self.variables.is_some() && !is_optimum => {
                Saved::Solution(self.variables?.0)
            }
            (Some(_), ..) | (_, Some(_), _) if self.variables.is_some() => return None,
            (None, None, true) => Saved::Faces(text()),
            (_, _, false) if is_optimum => Saved::Optimum(text()),
            (Some(list), None, false) => {
                Saved::Solution(Answer::Placements(list.into_iter().map(|one| one.0).collect()))
            }
            (None, Some(list), false) => {
                Saved::Solution(Answer::Options(list.iter().map(|one| one.0).collect()))
            }
            (None, None, false) if is_unanswered => Saved::Unanswered,
            (None, None, false) if has("facelets") => Saved::Painting(text()),
            _ => return None,
        };
        let read: &[&str] = match saved {
            Saved::Optimum(_) => &remarks::OPTIMUM,
            Saved::Faces(_) => &remarks::FACES,
            Saved::Painting(_) => &remarks::PAINTING,
            _ => &[],
        };
        let remarks = Remarks::new(read, self.others, placement_keys);
        Some((saved, remarks))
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
    in_array: bool,
    /// The bytes before the object.
    margin: usize,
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
            _ if self.depth > 0 => {}
            b'[' if !self.in_array => (self.in_array, self.margin) = (true, self.margin + 1),
            b',' | b']' if self.in_array => (self.in_array, self.margin) = (byte == b',', self.margin + 1),
            _ if byte.is_ascii_whitespace() => self.margin += 1,
            _ => self.in_other_text = true,
        }
        false
    }
}
