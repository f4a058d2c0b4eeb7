//! Finds the grids in a block of lines, among titles and rules.

use super::area::{Area, are_labels};
use super::grid::Grid;
use super::line::{Line, Sign};
use super::matrix::{Boxes, LONGEST_SIDE};
use super::row::{Kind, REMEDY, Row, filled};
use crate::model::Error;
use itertools::Itertools;

/// The length that most rows have.
fn usual_width(rows: &[Row]) -> usize {
    let counts = filled(rows).map(|row| row.cells.len()).counts();
    counts.into_iter().max_by_key(|&(width, count)| (count, width)).map_or(0, |(width, _)| width)
}

pub fn is_heading(text: &str) -> bool {
    let starts_with =
        |word: &str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    ["grid", "sudoku", "puzzle", "[puzzle]"].into_iter().any(starts_with) && !text.contains("[[")
}

/// Such as `2026-12-29` or `29/12/2026`.
fn is_date(text: &str) -> bool {
    let is_below = |part: &str, end: u16| part.parse().is_ok_and(|number: u16| (1..end).contains(&number));
    let is_year = |part: &str| part.len() == 4 && is_below(part, 2200) && !is_below(part, 1900);
    text.split(['-', '/', '.']).collect_tuple().is_some_and(|(first, second, third)| {
        is_below(second, 32)
            && (is_year(first) && is_below(third, 32) || is_year(third) && is_below(first, 32))
    })
}

fn classify(lines: &[Line]) -> Vec<Row<'_>> {
    let mut rows = lines.iter().map(Row::new).collect_vec();
    let width = usual_width(&rows);
    let usual = || filled(&rows).filter(|row| row.cells.len() == width);
    // A lone line of letters is a title, unless it has blanks or is far too long for one.
    let has_grid = usual().count() >= 2
        || width > 100
        || usual().any(|row| row.signs().any(|sign| matches!(sign, Sign::Blank('.'))));
    let has_lettered_rows =
        has_grid && 2 * usual().filter(|row| !row.letters().is_empty()).count() > usual().count();
    for row in rows.iter_mut().filter(|row| row.kind == Kind::Cells) {
        let (letters, length) = (row.letters(), row.cells.len());
        let has_both_cases = letters.iter().any(|letter| letter.is_lowercase())
            && letters.iter().any(|letter| letter.is_uppercase());
        // A sparse grid has letters in few of its rows, but those have blanks too.
        let blanks = row.signs().filter(|sign| !sign.is_given()).count();
        let has_word = row.cells.iter().any(|cell| cell.len() > 2 && Sign::of(cell) == Sign::Other);
        let is_like_row = length.abs_diff(width) <= 2
            && !has_both_cases
            && !has_word
            && (has_lettered_rows || 3 * blanks > length);
        let is_number = length <= 3 && 2 * length < width || length != width && is_date(row.line.content());
        if is_heading(row.line.content()) || is_number || letters.len() > 2 && !is_like_row {
            row.kind = Kind::Title;
        }
    }
    rows
}

/// Whether the lines are mostly rows of one grid, which may have a fault.
pub fn has_rows(lines: &[Line]) -> bool {
    let rows = classify(lines);
    let width = usual_width(&rows);
    let usual = filled(&rows).filter(|row| row.cells.len() == width).collect_vec();
    let signs = || usual.iter().flat_map(|row| row.signs());
    let count = |test: fn(Sign) -> bool| signs().filter(|&sign| test(sign)).count();
    let cells = usual.len() * width;
    let has_symbols = count(|sign| matches!(sign, Sign::Number(1..))) > 0 || signs().unique().count() > 4;
    let has_blanks = 10 * count(|sign| !sign.is_given()) > cells;
    let is_classic = width == 9 && count(|sign| matches!(sign, Sign::Letter(_))) < 3;
    let is_square = usual.len() == width && width > 9;
    let is_one_line = boxes_of_line(width).is_some() && has_blanks && width > LONGEST_SIDE;
    let has_side = Boxes::customary(width).is_some() || width > 9 && Boxes::customary(width - 1).is_some();
    let is_in_rows = has_side && 2 * usual.len() > width.max(filled(&rows).count());
    has_symbols
        && 20 * count(|sign| sign == Sign::Other) < cells
        && (is_one_line || is_in_rows && (has_blanks || is_classic || is_square))
}

/// A title names the grid below it.
pub fn grids(lines: &[Line]) -> Vec<Result<Grid, Error>> {
    let (mut rows, mut grids, mut title) = (classify(lines), Vec::new(), None);
    for run in rows.chunk_by_mut(|a, b| a.kind != Kind::Title && b.kind != Kind::Title) {
        if run[0].kind == Kind::Title {
            let words = run[0].line.content().trim_matches([',', ';', '"', '\t', ' ']);
            let is_name = !words.starts_with('[') && words.matches([',', ';', '\t']).count() < 3;
            title = title.or(is_name.then(|| words.to_owned()));
            continue;
        }
        let mut found = untitled_grids(run);
        if let Some(first) = found.first_mut() {
            let title = title.take();
            first.iter_mut().for_each(|grid| grid.label.clone_from(&title));
        }
        grids.extend(found);
    }
    grids
}

/// The boxes of a grid that has so many cells.
pub fn boxes_of_line(cells: usize) -> Option<Boxes> {
    Boxes::customary(cells.isqrt()).filter(|boxes| boxes.side().pow(2) == cells)
}

/// A grid that stands on one line, as `part` of it.
pub fn one_line(line: &Line, part: &str, mut cells: Vec<&str>) -> Result<Grid, Error> {
    let written = cells.len();
    if boxes_of_line(written).is_none() {
        cells.retain(|&cell| cell != "-");
    }
    let Some(boxes) = boxes_of_line(cells.len()) else {
        let sizes = (4..=LONGEST_SIDE).filter_map(Boxes::customary).map(|boxes| boxes.side().pow(2));
        let is_decimal = cells.contains(&"9") && written < 91;
        let nearest = sizes.min_by_key(|size| size.abs_diff(written)).filter(|_| !is_decimal).unwrap_or(81);
        let message = format!("the Sudoku has {written} cells, not {nearest}");
        return Err(line.place(Error::input(message, REMEDY), part));
    };
    Grid::unruled(&cells.into_iter().map(|cell| (line, cell)).collect_vec(), boxes)
}

fn untitled_grids(rows: &mut [Row]) -> Vec<Result<Grid, Error>> {
    drop_dashes_between_boxes(rows);
    let is_sheet = |row: &&Row| row.kind == Kind::Doubtful && row.cells[0].is_empty();
    let width = match usual_width(rows) {
        0 => rows
            .iter()
            .find(is_sheet)
            .filter(|row| rows.len() == row.cells.len())
            .map_or(0, |row| row.cells.len()),
        width => width,
    };
    if width == 0 {
        return Vec::new();
    }
    let unlabelled =
        filled(rows).filter(|row| !are_labels(row.cells.iter().copied().filter(|cell| !cell.is_empty())));
    let blanks = unlabelled.flat_map(Row::signs).filter(|sign| !sign.is_given()).unique().collect_vec();
    for row in rows.iter_mut().filter(|row| row.kind == Kind::Doubtful) {
        let is_usual_blank = blanks.is_empty() || blanks.contains(&Sign::of(row.cells[0]));
        row.kind = if is_usual_blank && row.cells.len() == width { Kind::Doubtful } else { Kind::Rule };
    }
    if are_whole_grids(rows, width) {
        return filled(rows).map(|row| one_line(row.line, row.line.content(), row.cells.clone())).collect();
    }
    // Empty lines part grids, but also the bands of one.
    let (mut grids, mut start) = (Vec::new(), 0);
    for end in rows.iter().positions(|row| row.kind == Kind::Empty).chain([rows.len()]) {
        let part = &rows[start..end];
        match Area::find(part, width) {
            Some(area) => grids.extend(area.grids(part)),
            None if filled(part).count() < width && end < rows.len() => continue,
            None => grids.extend(misfit(part, width).map(Err)),
        }
        start = end;
    }
    grids
}

fn drop_dashes_between_boxes(rows: &mut [Row]) {
    let without =
        filled(rows).map(|row| row.cells.iter().filter(|&&cell| cell != "-").count()).all_equal_value();
    if Boxes::customary(usual_width(rows)).is_none() && without.is_ok_and(|side| side == filled(rows).count())
    {
        rows.iter_mut()
            .filter(|row| row.kind == Kind::Cells)
            .for_each(|row| row.cells.retain(|&cell| cell != "-"));
    }
}

/// Whether each row is a grid. 16 cells may be a 4x4 grid or a row of a 16x16, and the symbols tell which.
fn are_whole_grids(rows: &[Row], width: usize) -> bool {
    let symbols = || filled(rows).flat_map(Row::signs).filter(|sign| sign.is_given()).unique().count();
    let has_blank_row = || {
        rows.iter().any(|row| row.kind == Kind::Doubtful)
            || filled(rows).any(|row| !row.signs().any(Sign::is_given))
    };
    let count = rows.iter().filter(|row| matches!(row.kind, Kind::Cells | Kind::Doubtful)).count();
    width > LONGEST_SIDE + 4
        || count == 1 && width > 12
        || boxes_of_line(width).is_some_and(|boxes| {
            symbols() <= boxes.side() && !(count == width && (has_blank_row() || symbols() == 1))
        })
}

fn misfit(rows: &[Row], width: usize) -> Option<Error> {
    let first = filled(rows).next()?;
    let count = rows.iter().filter(|row| matches!(row.kind, Kind::Cells | Kind::Doubtful)).count();
    let side =
        if Boxes::customary(width).is_none() && Boxes::customary(count).is_some() { count } else { width };
    Some(match filled(rows).find(|row| row.cells.len() != side) {
        Some(row) => row.error(format!("the row of the Sudoku has {} cells, not {side}", row.cells.len())),
        None if count == width => first.error(format!("a {width}x{width} grid has no boxes from 2x2 to 6x6")),
        None => first.error(format!("this Sudoku has {count} rows of {width} cells")),
    })
}
