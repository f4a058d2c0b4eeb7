//! Figures for the Soma cube's pieces, as yass and Thorleif Bundgaard write them.

use super::model::Puzzles;
use super::{Expect, Model};
use crate::geometry::{IDENTITY, Lattice, Shape};
use crate::model::{Cell, Error, Grid, Packing, Piece, Puzzle, Site, limits};
use itertools::Itertools;

const CELLS: usize = 27;

/// The letters that place a piece in advance, and our names for the pieces that each may mean. A screw is known
/// by its drawing.
const PLACED: [(&str, &[&str]); 7] = [
    ("c", &["Y"]),
    ("p", &["P", "Q"]),
    ("n", &["P", "Q"]),
    ("z", &["S"]),
    ("t", &["T"]),
    ("l", &["L"]),
    ("3", &["R"]),
];

/// A cell, and the character of the text that stands for it.
type Drawn<'a> = (Cell, &'a str);

fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or(line).trim_end()
}

fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().map(uncommented).filter(|row| !row.is_empty())
}

/// Whether the text is meant as a yass figure. Any character may be a cell, so this goes by how they are used.
pub fn is_figure(text: &str, is_matrix: impl Fn() -> bool) -> bool {
    let letters = rows(text).flat_map(str::chars).filter(|&letter| letter != '.' && !letter.is_whitespace());
    let letters = letters.take(8 * CELLS).collect_vec();
    if letters.len() == 8 * CELLS || letters.iter().any(|letter| "|:=,;".contains(*letter)) {
        return false;
    }
    let fillers = letters.iter().filter(|&&letter| !"cpnztl3".contains(letter)).collect_vec();
    let has_runs = rows(text).flat_map(str::split_whitespace).any(|word| word.chars().nth(1).is_some());
    let is_drawn = rows(text).all(|row| row.contains('.') || row.split_whitespace().count() == 1);
    let is_whole = letters.len() == CELLS;
    let is_aligned = rows(text).map(str::len).all_equal()
        || rows(text).any(|row| row.trim().trim_end_matches('.').contains('.'));
    has_runs
        && match fillers.iter().all_equal_value() {
            Ok('o' | 'O' | '*') if is_whole || 2 * fillers.len() > letters.len().max(CELLS) => true,
            Ok(_) if is_whole && is_drawn => true,
            Ok(_) => (is_whole || (is_drawn && 2 * fillers.len() > CELLS)) && !is_matrix(),
            Err(_) => is_whole && is_drawn && is_aligned && rows(text).count() > 2 && !is_matrix(),
        }
}

/// Whether the text has as many cells as the pieces.
pub fn is_whole(text: &str) -> bool {
    let letters = rows(text).flat_map(str::chars).filter(|&letter| letter != '.' && !letter.is_whitespace());
    letters.take(CELLS + 1).count() == CELLS
}

/// Whether the text is a figure one cell wide, in a character that is customary for cells.
pub fn is_column(text: &str) -> bool {
    is_whole(text) && rows(text).all(|row| matches!(row.trim(), "o" | "O" | "x" | "X" | "*"))
}

pub fn is_bundgaard(lines: &[&str]) -> bool {
    lines.iter().find(|line| !line.starts_with(';')).is_some_and(|line| is_heading(line))
}

fn is_heading(line: &str) -> bool {
    line.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("/SOMA"))
}

pub fn read(text: String) -> Puzzles<'static> {
    let headings = text.lines().filter(|line| is_heading(line));
    let starts = headings.map(|line| line.as_ptr() as usize - text.as_ptr() as usize).collect_vec();
    if starts.is_empty() {
        return Box::new(std::iter::once(yass(&text)));
    }
    let spans = starts.into_iter().chain([text.len()]).tuple_windows();
    Box::new(spans.map(move |(start, end)| bundgaard(&text, &text[start..end])))
}

/// The characters of a row, each with its column.
fn columns(row: &str) -> impl Iterator<Item = (i32, &str)> {
    (0..limits::COORDINATE).zip(row.matches(|_| true))
}

fn yass(text: &str) -> Result<Model, Error> {
    let (margin, warnings) = margin(text)?;
    let (mut cells, mut y, mut z) = (Vec::new(), 0, 0);
    for line in text.lines() {
        let Some(row) = uncommented(line).get(margin..).filter(|row| !row.is_empty()) else {
            (y, z) = (0, z + i32::from(y > 0));
            continue;
        };
        if let Some(tab) = row.matches('\t').next() {
            let error = Error::input("a tab leaves the columns unclear", "use `.` for each empty cell");
            return Err(error.at_part(text, tab));
        }
        let filled = columns(row).filter(|(_, letter)| !matches!(letter.trim(), "" | "."));
        cells.extend(filled.map(|(x, letter)| ([x, y, z], letter)));
        y = (y + 1).min(limits::COORDINATE);
    }
    let mut packing = figure(text, rows(text).next().unwrap_or(text), &cells)?;
    place_in_advance(text, &cells, &mut packing)?;
    Ok(Model::new(packing, warnings, Expect::default()))
}

/// The indentation that all rows share. More of it is empty cells, unless it looks like an accident.
fn margin(text: &str) -> Result<(usize, Vec<Error>), Error> {
    let indent = |row: &'_ str| row.len() - row.trim_start_matches([' ', '\t']).len();
    let first = rows(text).next().unwrap_or_default();
    let shared =
        |row: &str| row.bytes().zip(first.bytes()).take(indent(first)).take_while(|(a, b)| a == b).count();
    let margin = rows(text).map(shared).min().unwrap_or(0);
    let are_equally_long = rows(text).map(|row| row.trim_start().len()).all_equal();
    let Some(odd) = rows(text).find(|row| are_equally_long && indent(row) != indent(first)) else {
        return Ok((margin, Vec::new()));
    };
    let message = "the rows are indented unevenly, and a space is an empty cell";
    let doubt =
        Error::input(message, "indent all rows alike, and use `.` for empty cells").at_part(text, odd);
    if rows(text).any(|row| row.contains('.')) { Err(doubt) } else { Ok((margin, vec![doubt])) }
}

/// Each line is one row of every layer. The digits that give a solution away are just cells.
fn bundgaard(text: &str, source: &str) -> Result<Model, Error> {
    let mut lines = source.lines().map(str::trim);
    let heading = lines.next().unwrap_or(source);
    let mut cells = Vec::new();
    for (y, line) in (0..limits::COORDINATE).zip(lines.filter(|line| !line.is_empty() && !line.contains(';')))
    {
        let Some(layers) = line.strip_prefix('/') else {
            let remedy = "begin each layer of a row with `/`, and a comment with `;`";
            return Err(Error::input("this is not a row of the figure", remedy).at_part(text, line));
        };
        for (z, layer) in (0..limits::COORDINATE).zip(layers.split('/')) {
            let filled = columns(layer).filter(|(_, letter)| !matches!(letter.trim(), "" | "." | "-" | "0"));
            cells.extend(filled.map(|(x, letter)| ([x, y, z], letter)).take(CELLS + 1));
        }
    }
    let model = Model::new(figure(text, heading, &cells)?, Vec::new(), Expect::default());
    Ok(Model { label: heading.get(1..).map(str::to_owned), ..model })
}

fn figure(text: &str, start: &str, cells: &[Drawn]) -> Result<Packing, Error> {
    if cells.len() != CELLS {
        let message = format!("the Soma figure has {} cells, but the pieces have {CELLS}", cells.len());
        let remedy = if text.contains('#') && cells.len() < CELLS {
            "`#` begins a comment; draw each cell as `o`, and each empty place as `.`"
        } else {
            "draw each cell as one character, and each empty place as `.`"
        };
        let error = Error::input(message, remedy);
        return Err(error.at_part(text, cells.get(CELLS).map_or(start, |&(_, letter)| letter)));
    }
    let Puzzle::Packing(cube) = Model::builtin("soma")?.puzzle else {
        return Err(Error::internal("the built-in Soma cube is not a packing"));
    };
    let target = cells.iter().map(|&(cell, _)| Site::plain(cell)).collect();
    Ok(Packing { is_stacked: true, ..Packing::plain(Grid::Cube, target, cube.pieces.clone()) })
}

fn place_in_advance(text: &str, cells: &[Drawn], packing: &mut Packing) -> Result<(), Error> {
    let lattice = Lattice::of(Grid::Cube);
    let look = |piece: &Piece| Shape::canonical(piece, &IDENTITY, lattice.rotations(), lattice);
    for (letter, names) in PLACED {
        let sites = cells.iter().positions(|&(_, drawn)| drawn == letter).collect_vec();
        let Some(&first) = sites.first() else { continue };
        let drawn = look(&Piece::plain(letter, sites.iter().map(|&site| cells[site].0).collect()));
        let is_free = |index| packing.target.iter().all(|site| site.reserved_for != Some(index));
        let found =
            packing.pieces.iter().position(|piece| names.contains(&&*piece.name) && look(piece) == drawn);
        let Some(piece) = found.filter(|&index| is_free(index)) else {
            let message = format!("the cells `{letter}` place a piece in advance, but do not have its shape");
            let remedy = "draw the whole piece; for a cell to fill, use a character other than c p n z t l 3";
            return Err(Error::input(message, remedy).at_part(text, cells[first].1));
        };
        sites.iter().for_each(|&site| packing.target[site].reserved_for = Some(piece));
    }
    Ok(())
}
