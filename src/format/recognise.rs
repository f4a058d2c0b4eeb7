//! Tells the formats apart, by a file's content and its extension. Every format needs evidence.

use super::matrix::Table;
use super::{InputFormat, dlx, foreign, polycube, program, regions, soma, sudoku, toml_model, xcc};
use crate::model::Error;
use InputFormat::*;
use itertools::Itertools;
use std::path::Path;

/// A model shows what it is within this many lines that are not comments.
const LINES_SAMPLED: usize = 64;
/// The lines that are read on trial. They hold the largest Sudoku with a rule under each row.
const LINES_TRIED: usize = 256;

/// The format that a file's name suggests.
pub fn by_extension(name: &str) -> Option<InputFormat> {
    let name = name.to_ascii_lowercase();
    let extension = Path::new(name.trim_end_matches(".gz")).extension()?.to_str()?;
    let is_specific = [
        "toml", "dlx", "xcc", "csv", "tsv", "soma", "sudoku", "sdk", "sdm", "ss", "xmpuzzle", "lp", "mps",
        "opb",
    ];
    extension.parse().ok().filter(|_| is_specific.contains(&extension))
}

/// The format that the text is meant to have, be it well formed or not. `named` is that of its extension.
pub fn recognise(text: &str, named: Option<InputFormat>) -> Result<InputFormat, Error> {
    let (head, lines) = (head(text), sample(text));
    if head.trim().is_empty() {
        return Err(foreign::unknown(head));
    }
    let is_dlx = dlx::evidence::is_matrix(text, head, named);
    if is_dlx && named == Some(Dlx) || dlx::evidence::is_our_export(head) {
        return Ok(Dlx);
    }
    if let Some(format) = program::recognise(text).filter(|_| !is_dlx || named.is_some()) {
        return Ok(format);
    }
    // A model's description, or a matrix's items, may hold any words.
    if !is_dlx
        && !begins_like_toml(&lines)
        && let Some(error) = foreign::text(head)
    {
        return Err(error);
    }
    if let Some(format) =
        named.filter(|format| matches!(format, Lp | Mps | Opb) && !is_dlx && !begins_like_toml(&lines))
    {
        return Ok(format);
    }
    if let Some(format) = unmistakable(head, &lines) {
        return Ok(format);
    }
    if !is_dlx && xcc::is_xcc(head) {
        return Ok(Xcc);
    }
    match readings(text, head, is_dlx, named)[..] {
        [] => faulty(text, head, &lines, named).ok_or_else(|| foreign::unknown(head)),
        [format] => Ok(format),
        ref several => {
            // A spreadsheet may hold a Sudoku as well as a matrix.
            let decides = |format: &InputFormat| {
                several.contains(format) && (*format != Matrix || !several.contains(&Sudoku))
            };
            named.filter(decides).ok_or_else(|| ambiguous(several))
        }
    }
}

/// Whether the beginning of a text shows that it is a list of Sudokus, one on each line.
pub fn is_sudoku_list(head: &str) -> bool {
    unmistakable(head, &sample(head)) == Some(Sudoku) && foreign::text(head).is_none()
}

fn unmistakable(head: &str, lines: &[&str]) -> Option<InputFormat> {
    if foreign::is_xml(head) {
        Some(BurrTools)
    } else if begins_like_toml(lines) {
        Some(Toml)
    } else if lines.iter().copied().any(polycube::is_directive) {
        Some(Polycube)
    } else if regions::is_list(lines) {
        Some(Regions)
    } else if sudoku::has_lines(lines) {
        Some(Sudoku)
    } else {
        soma::is_bundgaard(lines).then_some(Soma)
    }
}

/// The formats without a signature in which the text makes sense.
fn readings(text: &str, head: &str, is_dlx: bool, named: Option<InputFormat>) -> Vec<InputFormat> {
    let is_soma = (named == Some(Soma) && soma::is_whole(text)) || soma::is_figure(text, || is_dlx);
    // A grid, a table or a figure is a legal matrix too if its rows happen to repeat the words of the first.
    let has_equal_rows = dlx::content_lines(head).map(|line| line.split_whitespace().count()).all_equal();
    // Between tabs a spreadsheet's cells may be empty.
    if is_dlx && !has_equal_rows && !is_soma && !head.contains('\t') {
        return vec![Dlx];
    }
    let grid = sudoku::first_grid(head).filter(|grid| grid.is_plausible(head));
    let table = Table::read(head).ok().filter(Table::is_plausible);
    let (is_sudoku, is_matrix) = match (&grid, &table) {
        (Some(grid), Some(table)) => {
            let is_same_size = grid.side() == table.columns();
            (is_same_size && (!grid.has_clash() || table.is_sparse_square()), true)
        }
        // A matrix with a stray 2 in it has the cells of a Sudoku.
        (Some(grid), None) => (!(grid.has_clash() && Table::has_stray_cells(head)), false),
        (None, _) => (false, table.is_some()),
    };
    let first = dlx::content_lines(head).next().unwrap_or_default();
    let is_accident =
        grid.is_some_and(|grid| !grid.has_clash()) || is_soma || is_matrix && first.contains([',', ';']);
    // A figure with the wrong number of cells is only an error, so it yields to any reading.
    let is_soma = is_soma && (soma::is_whole(text) || !is_sudoku && !is_matrix);
    let is_column = is_dlx && soma::is_column(text);
    let all = [
        (Sudoku, is_sudoku),
        (Matrix, is_matrix),
        (Soma, is_soma || is_column),
        (Dlx, is_dlx && !is_accident),
    ];
    all.into_iter().filter_map(|(format, holds)| holds.then_some(format)).collect()
}

/// The format whose reader can best say what is wrong with the text.
fn faulty(text: &str, head: &str, lines: &[&str], named: Option<InputFormat>) -> Option<InputFormat> {
    if named.is_some_and(|format| format != Matrix) {
        named
    } else if dlx::evidence::has_item_line(head) {
        Some(Dlx)
    } else if Table::has_stray_cells(head) {
        Some(Matrix)
    } else if sudoku::has_rows(head) {
        Some(Sudoku)
    } else if may_be_toml(lines) {
        Some(Toml)
    } else {
        named.or(dlx::evidence::is_faulty_matrix(text, head).then_some(Dlx))
    }
}

fn ambiguous(formats: &[InputFormat]) -> Error {
    let noun = |format: &InputFormat| match format {
        Sudoku => "a Sudoku",
        Matrix => "a 0/1 matrix",
        Soma => "a Soma figure",
        _ => "a matrix of named items",
    };
    let options = formats.iter().map(|format| format!("`--as {}`", format.name())).join(" or ");
    let message = format!("the file is ambiguous: it may be {}", formats.iter().map(noun).join(" or "));
    Error::input(message, format!("say which with {options}"))
}

/// The first lines, with any number of comments among them.
fn head(text: &str) -> &str {
    let last = text.lines().filter(|line| is_content(line.trim())).nth(LINES_TRIED);
    last.map_or(text, |line| &text[..line.as_ptr() as usize - text.as_ptr() as usize])
}

fn is_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with(['#', '|']) && !line.starts_with("//")
}

fn sample(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).filter(|line| is_content(line)).take(LINES_SAMPLED).collect()
}

fn begins_like_toml(lines: &[&str]) -> bool {
    lines.first().is_some_and(|first| sets_known_key(first) && is_spelt_like_toml(first))
}

fn may_be_toml(lines: &[&str]) -> bool {
    let Some(&first) = lines.first() else { return false };
    let is_lone_setting = lines.len() == 1 && (first.contains('=') || first.starts_with('['));
    is_lone_setting || is_spelt_like_toml(first) || lines.iter().copied().any(sets_known_key)
}

fn sets_known_key(line: &str) -> bool {
    let key = match line.strip_prefix('[') {
        Some(header) => header.trim_start_matches('[').split(']').next(),
        None => line.split_once('=').or_else(|| line.split_once(": ")).map(|(key, _)| key),
    };
    key.is_some_and(|key| toml_model::is_key(key.trim().trim_matches(['"', '\''])))
}

/// `key = value`, `key="value"` or a header, as against an item such as `x=1`.
fn is_spelt_like_toml(line: &str) -> bool {
    let Some((key, value)) = line.split_once('=') else {
        return line.starts_with("[[") && line.split_whitespace().count() == 1;
    };
    key.split_whitespace().count() == 1
        && (key.ends_with([' ', '\t']) || value.starts_with([' ', '\t', '"', '\'', '[', '{']))
}
