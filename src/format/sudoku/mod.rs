//! Sudoku grids, each on one line or on nine. Only the current one is held.

mod matrix;

pub use matrix::grid;

use super::models::Puzzles;
use super::{Expect, Model, encoding};
use crate::model::{Error, UpTo, limits};
use itertools::Itertools;
use std::io::BufRead;

const REMEDY: &str = "give 81 cells on one line, or nine on each of nine lines, with `.` or `0` for a blank";
/// A word this long is meant as a whole grid.
const LONG_WORD: usize = 30;

fn digit(letter: char) -> Option<u8> {
    if matches!(letter, '.' | '_') { Some(0) } else { letter.to_digit(10).map(|digit| digit as u8) }
}

fn content(line: &str) -> &str {
    line.split('#')
        .next()
        .unwrap_or(line)
        .trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}')
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| letter.is_whitespace() || ":,;\"".contains(letter))
        .filter(|word| !word.is_empty())
}

/// What stands between the rules and the spaces of a drawn row.
fn runs(line: &str) -> impl Iterator<Item = &str> {
    let is_decoration =
        |letter: char| letter.is_whitespace() || matches!(letter, '-' | '|' | '+' | ',' | '─'..='╬');
    line.split(is_decoration).filter(|run| !run.is_empty())
}

/// Whether one of the first lines holds what is meant as a whole grid.
pub fn has_lines(lines: &[&str]) -> bool {
    let cells = |word: &str| word.chars().filter_map(digit).count();
    let is_grid = |word: &&str| word.len() >= 60 && 10 * cells(word) >= 9 * word.len();
    let is_cut_short =
        |line: &str| line.len() >= LONG_WORD && cells(line) == line.len() && line.contains('.');
    let holds_grid = |line: &&str| (1..=2).contains(&words(line).filter(is_grid).take(3).count());
    lines.iter().take(3).any(holds_grid) || matches!(lines, [only] if is_cut_short(only))
}

/// Whether the text begins with what is meant as a grid in rows.
pub fn has_rows(text: &str, is_matrix: impl Fn() -> bool) -> bool {
    let cells = |line| runs(line).flat_map(str::chars);
    let rows = text.lines().map(content).filter(|line| runs(line).next().is_some()).take(9).collect_vec();
    let is_row = |line| {
        runs(line).all(|run| matches!(run.len(), 1 | 3 | 9))
            && cells(line).all(|letter| digit(letter).is_some())
            && matches!(cells(line).count(), 9 | 81)
    };
    let good = rows.iter().filter(|&&line| is_row(line)).count();
    let is_full =
        || good == 9 && rows.iter().all(|&line| cells(line).all_unique() && runs(line).count() == 9);
    // Rows of a matrix with numbered items look the same, but do not repeat a blank.
    let has_blanks =
        || rows.iter().any(|&line| is_row(line) && !runs(line).all_unique() || line.contains('.'));
    let is_one_word = || rows.iter().filter(|&&line| runs(line).count() == 1).count() >= good;
    2 * good > rows.len() && (is_full() || ((has_blanks() || is_one_word()) && !is_matrix()))
}

pub fn read<'a>(source: impl BufRead + 'a) -> Puzzles<'a> {
    let mut reader = Reader {
        source: Some(source),
        line: String::new(),
        lines_above: 0,
        is_held: false,
        has_begun: false,
    };
    Box::new(std::iter::from_fn(move || reader.puzzle().transpose()))
}

struct Reader<R> {
    /// Until it ends or fails.
    source: Option<R>,
    line: String,
    lines_above: usize,
    /// The line ended a grid that was incomplete, and is still to be read.
    is_held: bool,
    has_begun: bool,
}

impl<R: BufRead> Reader<R> {
    /// Moves to the next line, if there is one.
    fn advance(&mut self) -> Result<bool, Error> {
        if std::mem::take(&mut self.is_held) {
            return Ok(true);
        }
        let Some(mut source) = self.source.take() else { return Ok(false) };
        self.lines_above += usize::from(!self.line.is_empty());
        let mut bytes = Vec::new();
        while bytes.last().is_none_or(|last| !b"\r\n".contains(last)) {
            let buffer = source.fill_buf().map_err(encoding::unreadable)?;
            let taken =
                buffer.iter().position(|byte| b"\r\n".contains(byte)).map_or(buffer.len(), |end| end + 1);
            if taken == 0 {
                break;
            }
            bytes.extend_from_slice(&buffer[..taken]);
            source.consume(taken);
            if bytes.len() > limits::CELLS {
                return Err(Error::input("the line does not end", REMEDY).at("", 0).below(self.lines_above));
            }
        }
        if bytes.ends_with(b"\r") && source.fill_buf().map_err(encoding::unreadable)?.starts_with(b"\n") {
            source.consume(1);
        }
        self.line = String::from_utf8_lossy(&bytes).into_owned();
        self.source = (!bytes.is_empty()).then_some(source);
        Ok(self.source.is_some())
    }

    fn error(&self, part: &str, message: String) -> Error {
        Error::input(message, REMEDY).at_part(&self.line, part).below(self.lines_above)
    }

    fn digits(&self, part: &str, letters: Vec<&str>, wanted: usize) -> Result<Vec<u8>, Error> {
        let read = |&letter: &&str| {
            let stray = || self.error(letter, format!("`{letter}` is not a cell of a Sudoku"));
            letter.chars().find_map(digit).ok_or_else(stray)
        };
        let digits: Vec<u8> = letters.iter().map(read).collect::<Result<_, _>>()?;
        if digits.len() != wanted {
            let what = if wanted == 9 { "row of the Sudoku" } else { "Sudoku" };
            return Err(self.error(part, format!("the {what} has {} cells, not {wanted}", digits.len())));
        }
        Ok(digits)
    }

    fn puzzle(&mut self) -> Result<Option<Model>, Error> {
        // A faulty row keeps its place, so that the next grid is still read from its top.
        let (mut rows, mut label, mut start) = (Vec::new(), None, None);
        while rows.len() < 9 && self.advance()? {
            let line = content(&self.line);
            let letters = runs(line).flat_map(|run| run.matches(|_| true)).collect_vec();
            if letters.is_empty() {
                continue;
            }
            let is_first = !std::mem::replace(&mut self.has_begun, true);
            let grid =
                words(line).find(|word| word.len() >= LONG_WORD && !word.contains(['-', '|', '─', '═']));
            let is_title = line.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("grid"))
                || (is_first
                    && !line.contains("..")
                    && 2 * line.matches(char::is_alphabetic).count() > letters.len());
            if !rows.is_empty() && (grid.is_some() || is_title) {
                self.is_held = true;
                break;
            } else if let Some(grid) = grid {
                return self.one_line(line, grid).map(Some);
            } else if is_title {
                label = Some(line.to_owned());
            } else if rows.is_empty() && !(7..=11).contains(&letters.len()) {
                let wanted = if letters.len() < 7 { 9 } else { 81 };
                return Ok(Some(model(&self.digits(line, letters, wanted)?, label, Expect::default())));
            } else {
                start.get_or_insert_with(|| self.error(line, "this Sudoku has fewer than nine rows".into()));
                rows.push(self.digits(line, letters, 9));
            }
        }
        let Some(incomplete) = start else { return Ok(None) };
        let digits = rows.into_iter().flatten_ok().collect::<Result<Vec<u8>, _>>()?;
        if digits.len() < 81 { Err(incomplete) } else { Ok(Some(model(&digits, label, Expect::default()))) }
    }

    /// A name may come before the grid. After it come tdoku's `:count`, or words that are ignored.
    fn one_line(&self, line: &str, grid: &str) -> Result<Model, Error> {
        let digits = self.digits(grid, grid.matches(|_| true).collect(), 81)?;
        let (before, after) = line.split_once(grid).unwrap_or_default();
        let count = after.strip_prefix(':').and_then(|after| words(after).next());
        let count = count.and_then(|count| count.parse::<u128>().ok());
        let expect = Expect { counts: count.map(|count| (UpTo::None, count.into())).into_iter().collect() };
        Ok(model(&digits, Some(words(before).join(" ")).filter(|name| !name.is_empty()), expect))
    }
}

fn model(digits: &[u8], label: Option<String>, expect: Expect) -> Model {
    Model {
        label,
        ..Model::new(matrix::cover(&std::array::from_fn(|cell| digits[cell])), Vec::new(), expect)
    }
}
