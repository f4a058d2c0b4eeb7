//! Tables of 0s and 1s, as spreadsheets, pandas, NumPy and R write them. Rows are options and columns are items.

mod rows;

use crate::model::{Cover, Error};
use itertools::Itertools;
use rows::Row;

const REMEDY: &str = "give a row of 0s and 1s for each option, all of one length";
/// Titles and header rows above the matrix.
const MOST_HEADINGS: usize = 8;
/// What stands above a column of row labels.
const INDEX_NAMES: [&str; 7] = ["", "id", "index", "row", "option", "name", "unnamed: 0"];
/// The item that keeps rows of zeros from being chosen.
const EMPTY_ROWS: &str = "(no-empty-row)";

/// A whole number as a spreadsheet or NumPy writes it: `5`, `5.0`, `5,0` or `5.000e+00`.
pub fn whole_number(cell: &str) -> Option<u32> {
    let float = || {
        cell.replace(',', ".").parse::<f64>().ok().filter(|number| number.fract() == 0.0 && *number >= 0.0)
    };
    cell.parse().ok().or_else(|| float().map(|number| number as u32))
}

fn bit(cell: &str) -> Option<bool> {
    match cell {
        _ if cell.eq_ignore_ascii_case("true") => Some(true),
        _ if cell.eq_ignore_ascii_case("false") => Some(false),
        _ => whole_number(cell).filter(|&number| number < 2).map(|number| number == 1),
    }
}

/// Whether the cells count up from 0 or 1, and pass 1.
fn count_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Vec<u32> = cells.map(whole_number).collect::<Option<_>>().unwrap_or_default();
    matches!(numbers[..], [0 | 1, .., last] if last > 1)
        && numbers.iter().tuple_windows().all(|(&a, &b)| b.checked_sub(a) == Some(1))
}

fn is_index_name(cell: &str) -> bool {
    INDEX_NAMES.iter().any(|name| name.eq_ignore_ascii_case(cell))
}

/// Whether a row is a title or a header, as against data with a slip in it.
fn is_heading(row: &Row, below: &[Row]) -> bool {
    let filled = row.cells.iter().filter(|cell| !cell.is_empty()).collect_vec();
    let bits = filled.iter().filter(|cell| bit(cell).is_some()).count();
    let has_labels = || !below[0].cell(0).is_empty() && below.iter().map(|row| row.cell(0)).all_unique();
    let has_corner = is_index_name(row.cell(0)) && filled.len() > 1 && has_labels();
    let has_words = filled.iter().any(|cell| whole_number(cell).is_none());
    // Numbers with gaps between them are a row of some other table.
    let is_complete = has_words || filled.is_empty() || filled.len() + 1 >= row.cells.len();
    let are_names = bits == 0 || filled.iter().all_unique() && (2 * bits < filled.len() || has_corner);
    is_complete && are_names || count_up(filled.into_iter())
}

/// A matrix as its file has it.
pub struct Table<'a> {
    text: &'a str,
    names: Option<Vec<String>>,
    columns: usize,
    /// The place of each row, and the columns of its 1s.
    rows: Vec<(&'a str, Vec<usize>)>,
}

impl<'a> Table<'a> {
    pub fn read(text: &'a str) -> Result<Self, Error> {
        let mut rows = rows::split(text);
        // Where no 0 is written, an empty cell is one. Elsewhere empty rows and columns are margins.
        let has_zeros =
            rows.iter().skip(1).any(|row| row.cells.iter().skip(1).any(|cell| bit(cell) == Some(false)));
        rows.retain(|row| row.filled_width() > 0 || !has_zeros && row.cells.len() > 1);
        let headings = (0..rows.len().saturating_sub(1).min(MOST_HEADINGS))
            .take_while(|&at| is_heading(&rows[at], &rows[at + 1..]));
        let top = headings.filter(|&at| rows[at].filled_width() > 0).last().map_or(0, |last| last + 1);
        let (header, data) = (top.checked_sub(1).map(|last| &rows[last]), &rows[top..]);

        let row_width = |row: &Row| if has_zeros { row.filled_width() } else { row.cells.len() };
        let widths = data.iter().map(row_width).counts();
        let Some((width, _)) = widths.into_iter().max_by_key(|&(width, rows)| (rows, width)) else {
            return Err(Error::input("the matrix has no rows", REMEDY).at(text, 0));
        };
        let is_margin = |&column: &usize| has_zeros && data.iter().all(|row| row.cell(column).is_empty());
        let margin = (0..width).take_while(is_margin).count();
        let header = header.filter(|row| row.filled_width() > margin + 1);
        // Words that only spaces part may be a title of any length.
        let is_too_wide = |row: &&Row| row.filled_width() > width && row.place(0).contains([',', ';', '\t']);
        if let Some(row) = header.filter(is_too_wide) {
            let message = format!("the header has {} columns, but the rows have {width}", row.filled_width());
            return Err(Error::input(message, REMEDY).at_part(text, row.place(width)));
        }
        let corner = header.filter(|row| row.filled_width() == width).map(|row| row.cell(margin));
        let first = margin + usize::from(width > margin + 1 && has_index(data, margin, corner));

        let ones = |row: &Row<'a>| {
            if row_width(row) != width {
                let message = format!("the row has {} cells, where most have {width}", row_width(row));
                return Err(Error::input(message, REMEDY).at_part(text, row.place(0)));
            }
            let is_one = |column| match (bit(row.cell(column)), row.cell(column)) {
                (Some(bit), _) => Ok(bit),
                (None, "") if !has_zeros => Ok(false),
                (None, "") => Err(Error::input(format!("cell {} of the row is empty", column + 1), REMEDY)),
                (None, cell) => Err(Error::input(format!("`{cell:.40}` is neither 0 nor 1"), REMEDY)),
            };
            let mut ones = Vec::new();
            for column in first..width {
                if is_one(column).map_err(|error| error.at_part(text, row.place(column)))? {
                    ones.push(column - first);
                }
            }
            Ok((row.place(0), ones))
        };
        let columns = width - first;
        let names = header.filter(|row| [width, columns].contains(&row.filled_width())).map(|row| {
            row.cells.iter().take(row.filled_width()).tail(columns).map(str::to_owned).collect_vec()
        });
        Ok(Self { text, names, columns, rows: data.iter().map(ones).collect::<Result<_, _>>()? })
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether it is more than a stray number under some words.
    pub fn is_plausible(&self) -> bool {
        (self.columns > 1 || self.rows.len() == self.text.trim().lines().count())
            && self.rows.iter().any(|(_, ones)| !ones.is_empty())
    }

    /// Whether it could be a Sudoku whose givens are all 1.
    pub fn is_sparse_square(&self) -> bool {
        let ones: usize = self.rows.iter().map(|(_, ones)| ones.len()).sum();
        self.names.is_none() && self.rows.len() == self.columns && ones <= self.columns
    }

    /// Whether a text that does not read as a matrix is meant as one.
    pub fn has_stray_cells(head: &str) -> bool {
        let rows = rows::split(head);
        let has_header = rows.first().is_some_and(|row| row.cells.iter().all(|cell| bit(cell).is_none()));
        let cells = rows.iter().skip(has_header.into()).flat_map(|row| &row.cells);
        let cells = cells.filter(|cell| !cell.is_empty()).map(bit).counts();
        let [ones, zeros, others] =
            [Some(true), Some(false), None].map(|kind| cells.get(&kind).copied().unwrap_or(0));
        rows.len() > 1 && ones > others && ones + zeros > 2 * others
    }

    /// Option k is row k. The items have the header's names if those differ, and else the columns' numbers.
    pub fn cover(self, warnings: &mut Vec<Error>) -> Result<Cover, Error> {
        let is_usable =
            |names: &Vec<String>| names.iter().all_unique() && !names.iter().any(String::is_empty);
        let numbers = || (0..self.columns).map(|column| column.to_string()).collect();
        let mut cover = Cover::builder();
        let names = self.names.filter(is_usable).unwrap_or_else(numbers);
        let items: Vec<_> = names.into_iter().map(|name| cover.primary(name)).try_collect()?;
        if self.rows.iter().all(|(_, ones)| ones.is_empty()) {
            return Err(Error::input("the matrix has no 1 in it", REMEDY).at(self.text, 0));
        }
        // An option cannot be empty, and dropping it would renumber the rest. So it gets a copy of the first
        // column, which the row that covers that column always takes first.
        let empty = self.rows.iter().find(|(_, ones)| ones.is_empty());
        let blocker = empty.map(|_| cover.primary(EMPTY_ROWS)).transpose()?;
        warnings.extend(empty.map(|(place, _)| {
            let message =
                format!("this row has no 1, and the extra item `{EMPTY_ROWS}` keeps it from being chosen");
            Error::input(message, "remove it if that is not meant").at_part(self.text, place)
        }));
        for (place, ones) in &self.rows {
            let blocker = blocker.filter(|_| ones.first().is_none_or(|&column| column == 0));
            let entries = ones.iter().map(|&column| items[column]).chain(blocker);
            cover.option(entries).map_err(|error| error.at_part(self.text, place))?;
        }
        Ok(cover.build())
    }
}

/// Whether a column labels the rows. `corner` is the header's cell above it.
fn has_index(data: &[Row], column: usize, corner: Option<&str>) -> bool {
    let labels = || data.iter().map(|row| row.cell(column));
    // `row` is a likely name for an item too.
    let is_item = |name: &str| name.eq_ignore_ascii_case("row") && labels().all(|label| bit(label).is_some());
    corner
        .is_some_and(|name| name.is_empty() || is_index_name(name) && labels().all_unique() && !is_item(name))
        || count_up(labels())
        || labels().all(|label| !label.is_empty() && bit(label).is_none())
}
