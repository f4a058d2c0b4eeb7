//! The report of a count that is sorted by holes or by pieces.

use super::claims::Claims;
use super::expect::KEYS;
use crate::format::Model;
use crate::model::{Cell, Counts, Error, Puzzle, UpTo, serialize};
use crate::run::Solver;
use crate::run::tally::{self, By, Key};
use crate::view::terminal::printable;
use itertools::Itertools;
use serde::Serialize;
use std::fmt;

/// Counts the solutions of a packing for each set of holes, or each choice of pieces, as `tenfold count --by` does.
///
/// ```
/// use tenfold::{Model, Solver, report};
///
/// let model = Model::parse("box = [5, 3]\npieces = 'pentominoes'\ncopies = '0..1'")?;
/// let tally = report::tally(&Solver::new(), &model, report::By::Pieces)?;
/// assert_eq!(tally.rows.len(), 7);
/// # Ok::<(), tenfold::Error>(())
/// ```
///
/// # Errors
/// As [`Solver::solutions`], if the puzzle is no packing, or if a limit stops the search.
pub fn tally(solver: &Solver, model: &Model, by: By) -> Result<TallyReport, Error> {
    let Puzzle::Packing(packing) = &model.puzzle else {
        return Err(Error::input(
            format!("only a packing has {}", by.name()),
            "count this puzzle as a whole",
        ));
    };
    let claims = KEYS.iter().fold(Claims::default(), |claims, (_, key)| {
        claims.not_checked(
            key,
            "the counts. For a proof of one row, count a model that has only that, with `--prove`",
        )
    });
    let row = |(key, counts): (Key, Counts)| {
        let cells = || key.iter().map(|&site| packing.target[site as usize].cell);
        let copies = key
            .iter()
            .dedup_with_count()
            .map(|(copies, &piece)| (packing.pieces[piece as usize].name.clone(), copies));
        let part = match by {
            By::Holes => Part::Holes {
                holes: cells().collect(),
                names: (!packing.cell_names.is_empty())
                    .then(|| cells().map(|cell| packing.cell_names.get(&cell).cloned()).collect()),
            },
            By::Pieces => Part::Pieces { pieces: copies.collect() },
        };
        TallyRow { part, counts, claims: claims.clone() }
    };
    let rows = tally::tally(packing, &model.puzzle, by, &solver.start())?.into_iter().map(row).collect_vec();
    let total = Counts { raw: rows.iter().map(|row| &row.counts.raw).sum(), ..Counts::default() };
    Ok(TallyReport {
        mismatches: model.expected().mismatches(&total),
        rows,
        total,
        by,
        is_flat: packing.grid.is_flat(),
        claims,
    })
}

/// It is displayed as a table, from the fewest solutions to the most. In JSON each row is a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TallyReport {
    /// Those that have a solution, in the order of the target's cells or of the pieces.
    pub rows: Vec<TallyRow>,
    /// No count is checked.
    pub claims: Claims,
    /// How the sum of the raw counts differs from the model's `expect`.
    pub mismatches: Vec<String>,
    total: Counts,
    by: By,
    is_flat: bool,
}

/// The solutions that have one set of holes, or one choice of pieces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TallyRow {
    /// What they have in common.
    #[serde(flatten)]
    pub part: Part,
    /// As for a puzzle that has only those.
    #[serde(flatten)]
    pub counts: Counts,
    #[serde(flatten)]
    claims: Claims,
}

/// What the solutions of a [`TallyRow`] have in common.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Part {
    /// The cells that stay empty.
    Holes {
        /// In the order of the target.
        holes: Vec<Cell>,
        /// The name of each, if the model names any cell.
        #[serde(skip_serializing_if = "Option::is_none")]
        names: Option<Vec<Option<String>>>,
    },
    /// The pieces that are used.
    Pieces {
        /// Each with its copies.
        #[serde(serialize_with = "serialize::map")]
        pieces: Vec<(String, usize)>,
    },
}

impl TallyReport {
    fn words(&self, part: &Part) -> String {
        let words = match part {
            Part::Holes { holes, names } => {
                let word = |(index, cell): (usize, &Cell)| {
                    let name = names.as_ref().and_then(|names| names[index].clone());
                    name.unwrap_or_else(|| {
                        format!("[{}]", cell[..if self.is_flat { 2 } else { 3 }].iter().join(","))
                    })
                };
                holes.iter().enumerate().map(word).join(" ")
            }
            Part::Pieces { pieces } => pieces
                .iter()
                .map(|(name, copies)| if *copies == 1 { name.clone() } else { format!("{name}*{copies}") })
                .join(" "),
        };
        if words.is_empty() { "(none)".into() } else { printable(&words) }
    }
}

impl fmt::Display for TallyReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_reduced = self.rows.iter().any(|row| *row.counts.up_to(UpTo::Symmetry) != row.counts.raw);
        let columns = &KEYS[..if is_reduced { KEYS.len() } else { 1 }];
        let digits = self.rows.iter().map(|row| row.counts.raw.to_string().len()).max().unwrap_or(0);
        let line = |cell: &dyn Fn(UpTo, &str) -> String, words: &str| {
            let cells = columns
                .iter()
                .map(|&(up_to, key)| format!("{:>1$}", cell(up_to, key), digits.max(key.len())));
            cells.chain([words.to_owned()]).join("  ")
        };
        if !self.rows.is_empty() {
            writeln!(out, "{}", line(&|_, key| key.replace('_', " "), self.by.name()))?;
        }
        for TallyRow { part, counts, .. } in
            self.rows.iter().sorted_by_key(|row| (row.counts.up_to(UpTo::Symmetry), &row.counts.raw))
        {
            writeln!(out, "{}", line(&|up_to, _| counts.up_to(up_to).to_string(), &self.words(part)))?;
        }
        let [solutions, rows] =
            [self.total.raw == 1u8.into(), self.rows.len() == 1].map(|is_one| if is_one { "" } else { "s" });
        write!(out, "{} raw solution{solutions} in {} row{rows}", self.total.raw, self.rows.len())
    }
}
