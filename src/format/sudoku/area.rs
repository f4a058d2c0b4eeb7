//! Finds which rows and columns are a grid's, among labels and margins, and how its boxes are ruled.

use super::grid::{Cell, Grid};
use super::line::{Sign, gap_weight};
use super::matrix::{BOX_SIDES, Boxes};
use super::row::{Kind, Row, filled};
use crate::model::Error;
use itertools::Itertools;

/// The fewest givens of a proper 9x9 Sudoku.
const FEWEST_GIVENS: usize = 17;

/// Whether the cells count 0, 1, 2 or 1, 2, 3 or A, B, C, as labels do.
pub fn are_labels<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let code = |cell| match Sign::of(cell) {
        Sign::Number(number) => Some(number),
        Sign::Letter(letter) => Some(letter.to_ascii_lowercase() as u8),
        _ => None,
    };
    let codes: Vec<u8> = cells.map(code).collect::<Option<_>>().unwrap_or_default();
    matches!(codes.first(), Some(0 | 1 | b'a'))
        && codes.iter().tuple_windows().all(|(&a, &b)| b == a + 1 || [a, b] == *b"hj")
}

/// The rows and columns of some lines that hold one or more grids.
pub struct Area {
    rows: Vec<usize>,
    first_column: usize,
    side: usize,
}

impl Area {
    pub fn find(rows: &[Row], width: usize) -> Option<Self> {
        let usual = || filled(rows).filter(|row| row.cells.len() == width);
        let is_margin = |&column: &usize| usual().all(|row| row.cells[column].is_empty());
        let (left, right) =
            ((0..width).take_while(is_margin).count(), (0..width).rev().take_while(is_margin).count());
        let sides = || (4..=width).rev().filter(|&side| Boxes::customary(side).is_some());
        let area =
            |first_column, side| Some(Self { rows: grid_rows(rows, width, side)?, first_column, side });

        let labelled = sides().filter(|side| (left + 1 + side..=left + 1 + side + right).contains(&width));
        let has_labels = |area: &Self| {
            area.rows.chunks(area.side).all(|grid| are_labels(grid.iter().map(|&row| rows[row].cells[left])))
        };
        let trimmed = |side: usize| {
            let area = area(margin_before(width - side, left, right)?, side)?;
            (side == width || area.grids(rows).iter().all(Result::is_ok)).then_some(area)
        };
        // A 9x9 grid with margins is far more common than a larger one whose outer cells are all blank.
        let givens = filled(rows).flat_map(Row::signs).filter(|sign| sign.is_given()).count();
        let likeliest = (width > 9 && givens >= FEWEST_GIVENS).then_some(9);
        (labelled.filter_map(|side| area(left + 1, side)).find(has_labels))
            .or_else(|| likeliest.into_iter().chain(sides()).find_map(trimmed))
    }

    pub fn grids(&self, rows: &[Row]) -> Vec<Result<Grid, Error>> {
        let grid = |chosen: &[usize]| {
            let row_cells = |&row: &usize| {
                rows[row].cells[self.first_column..][..self.side]
                    .iter()
                    .map(move |&cell| (rows[row].line, cell))
            };
            ruled_grid(rows, chosen, &chosen.iter().flat_map(row_cells).collect_vec())
        };
        self.rows.chunks(self.side).map(grid).collect()
    }
}

/// How much of a margin of `excess` lies before the grid, if the blank lines `before` and `after` settle it.
fn margin_before(excess: usize, before: usize, after: usize) -> Option<usize> {
    let (least, most) = (excess.saturating_sub(after), excess.min(before));
    (least == most).then_some(least)
}

/// The positions of the rows that make up grids of this side.
fn grid_rows(rows: &[Row], width: usize, side: usize) -> Option<Vec<usize>> {
    let all = rows.iter().positions(|row| matches!(row.kind, Kind::Cells | Kind::Doubtful)).collect_vec();
    let is_doubtful = |row: &&usize| rows[**row].kind == Kind::Doubtful;
    let top = all.iter().take_while(is_doubtful).count();
    let has_header = all.get(top).is_some_and(|&row| {
        let labels = rows[row].cells.iter().copied().filter(|cell| !cell.is_empty()).collect_vec();
        labels.len() == side && are_labels(labels.into_iter())
    });
    let choices = [Some(&all[..]), has_header.then(|| &all[top + 1..])].into_iter().flatten();
    let without_margins = |chosen: &[usize]| {
        let is_margin = |row: &&usize| is_doubtful(row) && rows[**row].cells[0].is_empty();
        let (above, below) =
            (chosen.iter().take_while(is_margin).count(), chosen.iter().rev().take_while(is_margin).count());
        Some(chosen[margin_before(chosen.len().checked_sub(side)?, above, below)?..][..side].to_vec())
    };
    let without_rules =
        |chosen: &[usize]| chosen.iter().filter(|row| !is_doubtful(row)).copied().collect_vec();
    let fits = |chosen: &Vec<usize>| {
        !chosen.is_empty()
            && chosen.len().is_multiple_of(side)
            && chosen.iter().all(|&row| rows[row].cells.len() == width)
    };
    let whole = choices.clone().map(<[usize]>::to_vec);
    whole.chain(choices.clone().filter_map(without_margins)).chain(choices.map(without_rules)).find(fits)
}

/// The grid with the boxes that its bars, rules and spaces mark, if they mark any.
fn ruled_grid(rows: &[Row], chosen: &[usize], cells: &[Cell]) -> Result<Grid, Error> {
    let side = chosen.len();
    let period = |gaps: &[usize]| {
        let gaps_of = |length: usize, is_border: bool| {
            gaps.iter().zip(1..).filter(move |(_, at)| (at % length == 0) == is_border).map(|(gap, _)| gap)
        };
        let mut lengths = BOX_SIDES.filter(|&length| Boxes::of_width(side, length).is_some());
        lengths.find(|&length| gaps_of(length, true).min() > gaps_of(length, false).max())
    };
    let gap = |((line, left), (_, right)): (&Cell, &Cell)| {
        let offset = |cell: &str| cell.as_ptr() as usize - line.text.as_ptr() as usize;
        gap_weight(&line.text[offset(left) + left.len()..offset(right)])
    };
    let widths = cells.chunks(side).map(|row| period(&row.iter().tuple_windows().map(gap).collect_vec()));
    let rule_weight = |row: &Row| match row.kind {
        Kind::Empty => 1,
        _ if row.line.text.contains(['=', '═', '━']) => 200,
        _ => 100,
    };
    let rules = chosen
        .iter()
        .tuple_windows()
        .map(|(&above, &below)| rows[above + 1..below].iter().map(rule_weight).sum());
    // Uneven spaces in a row or two mark nothing.
    let width =
        widths.flatten().counts().into_iter().find(|&(_, rows)| 2 * rows > side).map(|(width, _)| width);
    let height = period(&rules.collect_vec());
    let boxes = match (height, width) {
        (Some(height), Some(width)) => Some(Boxes { height, width }).filter(|boxes| boxes.side() == side),
        (Some(height), None) => Boxes::of_width(side, side / height),
        (None, Some(width)) => Boxes::of_width(side, width),
        (None, None) => Boxes::customary(side),
    };
    let boxes = boxes
        .ok_or_else(|| rows[chosen[0]].error(format!("the ruled boxes do not have {side} cells each")))?;
    if height.or(width).is_some() { Grid::new(cells, boxes) } else { Grid::unruled(cells, boxes) }
}
