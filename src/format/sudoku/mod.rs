//! Sudoku grids from 4x4 to 36x36. Of a list with a grid on each line, only the current one is held.

mod alphabet;
mod area;
mod block;
mod grid;
mod line;
mod matrix;
mod row;

pub use grid::Grid;
pub use matrix::Notation;

use super::Expect;
use super::model::Puzzles;
use crate::model::{Error, UpTo, limits, unreadable};
use itertools::Itertools;
use line::Line;
use row::REMEDY;
use std::collections::VecDeque;
use std::io::BufRead;

/// A word this long is no row, so it is meant as a whole grid.
const LONG_WORD: usize = 48;

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| letter.is_whitespace() || ":,;\"'".contains(letter))
        .filter(|word| !word.is_empty())
}

fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() || b"._-*?xX".contains(&byte)
}

/// The word that is meant as a whole grid, if the line has one.
fn grid_word(line: &str) -> Option<&str> {
    let is_grid = |word: &&str| {
        let cells = || word.bytes().filter(|&byte| is_cell(byte) || byte.is_ascii_alphabetic()).count();
        word.len() >= LONG_WORD
            && word.contains(|letter: char| letter.is_ascii_alphanumeric() || letter == '.')
            && !word.contains(['|', '/', '+'])
            && 10 * cells() >= 9 * word.len()
    };
    // A name that is a long hash may come first.
    words(line).filter(is_grid).find_or_first(|word| word.len() == 81)
}

/// Whether one of the first lines holds what is meant as a whole grid.
pub fn has_lines(lines: &[&str]) -> bool {
    let cells = |word: &str| word.bytes().filter(|&byte| is_cell(byte)).count();
    let is_large =
        |word: &str| word.len() > 81 && block::boxes_of_line(word.len()).is_some() && word.contains("..");
    let is_grid = |word: &&str| {
        word.len() >= 60
            && (10 * cells(word) >= 9 * word.len() || is_large(word))
            && grid_word(word).is_some()
            && (word.len() == 81 || !word.bytes().all(|byte| b"01".contains(&byte)))
    };
    let is_cut_short = |line: &str| line.len() >= 30 && cells(line) == line.len() && line.contains('.');
    let holds_grid = |line: &&str| (1..=2).contains(&words(line).filter(is_grid).take(3).count());
    lines.iter().take(3).any(holds_grid) || matches!(lines, [only] if is_cut_short(only))
}

/// The first grid of a text, if it is well formed.
pub fn first_grid(head: &str) -> Option<Grid> {
    Reader::new(head.as_bytes()).next()?.ok()
}

/// Whether the text is meant as a grid in rows, and has a fault that the reader will point at.
pub fn has_rows(head: &str) -> bool {
    let lines = head.lines().map(|text| Line { text: text.to_owned(), lines_above: 0 });
    block::has_rows(&lines.collect_vec()) && first_grid(head).is_none()
}

pub fn read<'a>(source: impl BufRead + 'a) -> Puzzles<'a> {
    let mut grids = Reader::new(source);
    let first = grids.next().unwrap_or_else(|| Err(Error::input("the file has no grid", REMEDY).at("", 0)));
    Box::new(std::iter::once(first).chain(grids).map(|grid| grid.map(Grid::model)))
}

struct Reader<R> {
    /// Until it ends or fails.
    source: Option<R>,
    lines_read: usize,
    /// Lines that may be the rows of grids.
    block: Vec<Line>,
    ready: VecDeque<Result<Grid, Error>>,
    /// SadMan's files hold a player's progress after the puzzle.
    is_in_progress: bool,
}

impl<R: BufRead> Reader<R> {
    fn new(source: R) -> Self {
        Self {
            source: Some(source),
            lines_read: 0,
            block: Vec::new(),
            ready: VecDeque::new(),
            is_in_progress: false,
        }
    }

    fn line(&mut self) -> Result<Option<Line>, Error> {
        let Some(mut source) = self.source.take() else { return Ok(None) };
        let mut bytes = Vec::new();
        while bytes.last().is_none_or(|last| !b"\r\n".contains(last)) {
            let buffer = source.fill_buf().map_err(unreadable)?;
            let taken =
                buffer.iter().position(|byte| b"\r\n".contains(byte)).map_or(buffer.len(), |end| end + 1);
            if taken == 0 {
                break;
            }
            bytes.extend_from_slice(&buffer[..taken]);
            source.consume(taken);
            if bytes.len() > limits::CELLS {
                return Err(Error::input("the line does not end", REMEDY).at("", 0).below(self.lines_read));
            }
        }
        if bytes.is_empty() {
            return Ok(None);
        }
        if bytes.ends_with(b"\r") && source.fill_buf().map_err(unreadable)?.starts_with(b"\n") {
            source.consume(1);
        }
        self.source = Some(source);
        self.lines_read += 1;
        Ok(Some(Line {
            text: String::from_utf8_lossy(&bytes).into_owned(),
            lines_above: self.lines_read - 1,
        }))
    }

    fn take(&mut self, line: Line) {
        let content = line.content();
        let is_section = content.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        if let Some(name) = is_section.filter(|name| name.len() > 4 && name.chars().all(char::is_alphabetic))
        {
            self.is_in_progress = !name.eq_ignore_ascii_case("puzzle");
        } else if self.is_in_progress || content.is_empty() && line.text.contains('#') {
        } else if let Some(word) = grid_word(content) {
            self.end_block();
            self.ready.push_back(named_line(&line, word));
        } else if let Some(open) = self.block.last_mut().filter(|last| last.is_continued_by(content)) {
            open.text = format!("{} {content}", open.content());
        } else {
            if block::is_heading(content) && self.block.len() >= 4 {
                self.end_block();
            }
            self.block.push(line);
        }
    }

    fn end_block(&mut self) {
        if !self.block.is_empty() {
            self.ready.extend(block::grids(&std::mem::take(&mut self.block)));
        }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Grid, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() && self.source.is_some() {
            match self.line() {
                Ok(Some(line)) => self.take(line),
                Ok(None) => self.end_block(),
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front()
    }
}

/// A name may come before the grid. After it come tdoku's `:count`, or words that are ignored.
fn named_line(line: &Line, word: &str) -> Result<Grid, Error> {
    let mut grid = block::one_line(line, word, line::characters(word).collect())?;
    let (before, after) = line.content().split_once(word).unwrap_or_default();
    let count = after.strip_prefix(':').and_then(|after| words(after).next());
    let count = count.and_then(|count| count.parse::<u128>().ok());
    grid.expect = Expect { counts: count.map(|count| (UpTo::None, count.into())).into_iter().collect() };
    grid.label = Some(words(before).join(" ")).filter(|name| !name.is_empty());
    Ok(grid)
}
