//! A puzzle as it comes from a file.

use super::{InputFormat, sudoku};
use crate::model::{Answer, Cover, Error, Puzzle, UpTo};
use num_bigint::BigUint;

/// What a reader gives: at least one item, each built only when it is asked for.
pub(super) type Puzzles<'a> = Box<dyn Iterator<Item = Result<Model, Error>> + 'a>;

/// A puzzle and what its file says about it. The format is recognised from the content and the extension.
///
/// A file that may hold several puzzles is read with [`Models`](super::Models).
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
    /// The format of its file.
    pub format: InputFormat,
    /// Its position in its file, from 1.
    pub problem: usize,
    /// What its file calls it, among the puzzles there.
    pub label: Option<String>,
    /// Its author's words about it.
    pub description: Option<String>,
    /// What is legal in the file but probably a mistake.
    pub warnings: Vec<Error>,
    /// The results that the file says it has.
    pub expect: Expect,
    pub(super) sudoku: Option<sudoku::Notation>,
}

/// The results that a model file says it has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Expect {
    pub(crate) counts: Vec<(UpTo, BigUint)>,
}

impl Expect {
    /// The expected count, if the file gives this one.
    pub fn count(&self, up_to: UpTo) -> Option<&BigUint> {
        self.counts.iter().find(|(which, _)| *which == up_to).map(|(_, count)| count)
    }
}

impl Model {
    pub(super) fn new(puzzle: impl Into<Puzzle>, warnings: Vec<Error>, expect: Expect) -> Self {
        Self {
            puzzle: puzzle.into(),
            name: None,
            format: InputFormat::Toml,
            problem: 1,
            label: None,
            description: None,
            warnings,
            expect,
            sudoku: None,
        }
    }

    /// The cells of an answer, row by row and in the file's own symbols, if this is a Sudoku.
    ///
    /// A cell that the answer leaves open is a `.`. If symbols have two digits, spaces part the cells.
    pub fn sudoku_grid(&self, answer: &Answer) -> Option<String> {
        self.sudoku_parts(answer).map(|(notation, cover, options)| notation.line(cover, options))
    }

    /// As [`Self::sudoku_grid`], but in rows, with rules between the boxes.
    pub fn sudoku_drawing(&self, answer: &Answer) -> Option<String> {
        self.sudoku_parts(answer).map(|(notation, cover, options)| notation.ruled(cover, options))
    }

    fn sudoku_parts<'a>(&'a self, answer: &'a Answer) -> Option<(sudoku::Notation, &'a Cover, &'a [usize])> {
        match (&self.puzzle, answer) {
            (Puzzle::Cover(cover), Answer::Options(options)) => Some((self.sudoku?, cover, options)),
            _ => None,
        }
    }
}

impl From<Puzzle> for Model {
    /// The model of a puzzle that came from no file.
    fn from(puzzle: Puzzle) -> Self {
        Self::new(puzzle, Vec::new(), Expect::default())
    }
}
