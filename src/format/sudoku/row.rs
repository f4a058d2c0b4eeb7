//! A line of a block, as a row of cells, a rule or a title.

use super::line::{Line, Sign};
use crate::model::Error;
use itertools::Itertools;

pub const REMEDY: &str = "give a square grid from 4x4 to 36x36, on one line or in rows, with `.` for a blank";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Cells,
    /// A row of blanks, or a rule or margin that looks like one.
    Doubtful,
    Rule,
    Empty,
    Title,
}

pub struct Row<'a> {
    pub line: &'a Line,
    pub cells: Vec<&'a str>,
    pub kind: Kind,
}

impl<'a> Row<'a> {
    pub fn new(line: &'a Line) -> Self {
        let (cells, text) = (line.cells(), line.content());
        let kind = match cells.iter().map(|cell| Sign::of(cell)).all_equal_value() {
            _ if text.contains(char::is_alphanumeric) => Kind::Cells,
            Ok(Sign::Blank('.' | '?' | '·' | '•' | '□')) => Kind::Cells,
            Ok(Sign::Blank(_)) if !text.contains('+') => Kind::Doubtful,
            _ if text.is_empty() => Kind::Empty,
            _ => Kind::Rule,
        };
        Self { line, cells, kind }
    }

    pub fn signs(&self) -> impl Iterator<Item = Sign> {
        self.cells.iter().map(|cell| Sign::of(cell))
    }

    pub fn letters(&self) -> Vec<char> {
        let is_letter = |sign: Sign| !sign.is_x() && matches!(sign, Sign::Letter(_) | Sign::Other);
        let cells = self.cells.iter().filter(|cell| is_letter(Sign::of(cell)));
        cells.flat_map(|cell| cell.chars()).filter(|letter| letter.is_alphabetic()).collect()
    }

    pub fn error(&self, message: String) -> Error {
        self.line.place(Error::input(message, REMEDY), self.line.content())
    }
}

/// The rows that surely have cells.
pub fn filled<'r, 'a>(rows: &'r [Row<'a>]) -> impl Iterator<Item = &'r Row<'a>> + Clone {
    rows.iter().filter(|row| row.kind == Kind::Cells)
}
