//! Finds where each character of a picture stands. What characters and positions mean is the caller's business.

use crate::model::{Cell, limits};

/// A character other than `.` or a space.
#[derive(Clone, Copy, Debug)]
pub struct Glyph<'a> {
    /// Its column, row and layer.
    pub position: Cell,
    pub symbol: char,
    /// The picture from this character on, for errors.
    pub at: &'a str,
}

/// What is wrong with a picture, at a slice of it.
#[derive(Debug)]
pub struct Fault<'a> {
    pub at: &'a str,
    pub message: &'static str,
    pub remedy: &'static str,
}

pub const USE_DOTS: &str = "indent all rows alike, and write every empty cell as `.`";

/// The glyphs by layer, then row, then column.
pub fn read(picture: &str) -> Result<Vec<Glyph<'_>>, Fault<'_>> {
    scan(picture, false)
}

/// As [`read`], for grids on which a row is often indented more than the one above.
pub fn read_slanted(picture: &str) -> Result<Vec<Glyph<'_>>, Fault<'_>> {
    scan(picture, true)
}

fn scan(picture: &str, is_slanted: bool) -> Result<Vec<Glyph<'_>>, Fault<'_>> {
    // Columns, rows and layers are then all within the limit on coordinates, as the cells are within theirs.
    if picture.len() > limits::CELLS.min(limits::COORDINATE as usize) {
        let message = "the picture has more than ten million characters";
        return Err(Fault { at: picture, message, remedy: "use a smaller shape" });
    }
    let lines: Vec<&str> = picture.lines().map(str::trim_end).collect();
    let blocks: Vec<&[&str]> = lines.split(|line| line.is_empty()).filter(|rows| !rows.is_empty()).collect();
    let rows = blocks.concat();
    let indent = common_indent(&rows)?;
    let layers = match blocks[..] {
        _ if !picture.contains('|') => {
            if !is_slanted {
                check_even(&rows, indent)?;
            }
            blocks.iter().map(|rows| rows.iter().map(|row| &row[indent..]).collect()).collect()
        }
        [_, second, ..] => {
            let message = "the picture splits its layers both by `|` and by blank lines";
            return Err(Fault { at: second[0], message, remedy: "use one of the two" });
        }
        _ => side_by_side(&rows, indent, is_slanted)?,
    };
    let mut glyphs = Vec::new();
    for (z, layer) in (0..).zip(layers) {
        for (y, row) in (0..).zip(layer) {
            let drawn = (0..).zip(row.char_indices()).filter(|(_, (_, symbol))| !matches!(symbol, '.' | ' '));
            glyphs.extend(drawn.map(|(x, (at, symbol))| Glyph {
                position: [x, y, z],
                symbol,
                at: &row[at..],
            }));
        }
    }
    Ok(glyphs)
}

/// A row whose leading spaces were read as empty cells, though they look like a slip of indentation.
pub fn shifted_row(picture: &str) -> Option<&str> {
    let rows: Vec<&str> = picture.lines().map(str::trim_end).filter(|row| !row.is_empty()).collect();
    let indent = rows.iter().map(|row| margin(row)).min()?;
    let is_block = have_one_width(rows.iter().copied()) && width(rows[0].trim()) > 2;
    let has_dots = rows.iter().any(|row| row.trim_start().starts_with('.'));
    let is_doubtful = (is_block || has_dots) && !picture.contains('|');
    rows.into_iter().find(|row| is_doubtful && margin(row) > indent).map(|row| &row[indent..])
}

fn margin(row: &str) -> usize {
    row.len() - row.trim_start_matches([' ', '\t']).len()
}

fn width(row: &str) -> usize {
    row.chars().count()
}

/// The bytes of white space that all rows begin with. A tab may stand only there, as it has no set width.
fn common_indent<'a>(rows: &[&'a str]) -> Result<usize, Fault<'a>> {
    let shared =
        |row: &&str| row.bytes().zip(rows[0].bytes()).take(margin(row)).take_while(|(a, b)| a == b).count();
    let indent = rows.iter().map(shared).min().unwrap_or(0);
    match rows.iter().find_map(|row| row[indent..].find('\t').map(|tab| &row[indent + tab..])) {
        Some(at) => {
            Err(Fault { at, message: "a tab leaves the columns of the picture unclear", remedy: USE_DOTS })
        }
        None => Ok(indent),
    }
}

/// Rows padded with dots to one width are meant to line up, so a shifted one is not taken at its word.
fn check_even<'a>(rows: &[&'a str], indent: usize) -> Result<(), Fault<'a>> {
    let is_padded = rows.iter().any(|row| row.trim_start().starts_with('.') || row.ends_with('.'))
        && have_one_width(rows.iter().copied());
    match rows.iter().find(|row| is_padded && margin(row) > indent) {
        Some(row) => Err(uneven(row)),
        None => Ok(()),
    }
}

fn have_one_width<'a>(rows: impl Iterator<Item = &'a str>) -> bool {
    itertools::Itertools::all_equal(&mut rows.map(|row| width(row.trim())))
}

fn uneven(row: &str) -> Fault<'_> {
    Fault { at: row.trim_start(), message: "this row is indented more than another", remedy: USE_DOTS }
}

/// Cuts rows at their bars into layers, each of which begins at x = 0.
fn side_by_side<'a>(
    rows: &[&'a str],
    indent: usize,
    is_slanted: bool,
) -> Result<Vec<Vec<&'a str>>, Fault<'a>> {
    let mut layers = vec![Vec::new(); rows[0].split('|').count()];
    for row in rows {
        if row.split('|').count() != layers.len() {
            let message = "this row has a different number of layers from the first";
            return Err(Fault {
                at: row.trim_start(),
                message,
                remedy: "give every row the same number of `|`",
            });
        }
        layers.iter_mut().zip(row.split('|')).for_each(|(layer, part)| layer.push(part));
    }
    let bars_line_up = layers[0].iter().all(|part| width(part) == width(layers[0][0]));
    let (first, later) = match rows.iter().find(|row| !bars_line_up && margin(row) > indent) {
        None => origins(&layers, indent)?,
        Some(_) if !is_slanted && have_one_width(layers.iter().flatten().copied()) => {
            (usize::MAX, usize::MAX)
        }
        Some(row) => return Err(uneven(row)),
    };
    for (z, layer) in layers.iter_mut().enumerate() {
        let skipped = if z == 0 { first } else { later };
        layer.iter_mut().for_each(|part| *part = &part[margin(part).min(skipped)..]);
    }
    Ok(layers)
}

/// The spaces before x = 0 in the first layer, and in the later ones. A space may be padding or an empty cell.
fn origins<'a>(layers: &[Vec<&'a str>], indent: usize) -> Result<(usize, usize), Fault<'a>> {
    let unclear =
        |at| Fault { at, message: "it is unclear in which column this layer begins", remedy: USE_DOTS };
    let dot_at = |column: usize| move |part: &&str| margin(part) == column && part[column..].starts_with('.');
    let later = || layers[1..].iter().flatten().copied().filter(|part| !part.trim().is_empty());
    let Some(leftmost) = later().min_by_key(|part| margin(part)) else { return Ok((indent, 0)) };

    let gap = margin(leftmost);
    let before_bars = layers[..layers.len() - 1].iter().flatten().filter(|part| !part.trim().is_empty());
    let gap_before = before_bars.map(|part| part.len() - part.trim_end().len()).min().unwrap_or(gap);
    let room = layers[0].iter().map(|part| width(part)).max().unwrap_or(0);
    let reach = later().map(|part| width(part.trim_end())).max().unwrap_or(0);
    let padding = if gap <= gap_before.min(1) || later().any(|part| dot_at(gap)(&part)) {
        gap
    } else if gap_before <= 1 && reach <= room.saturating_sub(indent) {
        gap_before
    } else {
        return Err(unclear(leftmost.trim_start()));
    };

    // A first layer narrower than the others may owe some of its indentation to empty cells.
    let is_narrow = room.saturating_sub(indent) + padding < reach + padding.min(gap_before);
    if indent == 0 || !is_narrow || layers[0].iter().any(dot_at(indent)) {
        Ok((indent, padding))
    } else if room == reach && !layers[0][0].contains('\t') {
        Ok((0, padding))
    } else {
        Err(unclear(layers[0][0].trim_start()))
    }
}
