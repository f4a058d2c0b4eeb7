//! Reads Life patterns: pictures, plaintext and RLE.

mod rle;

use crate::format::{encoding, picture, suggest};
use crate::model::life::LifePattern;
use crate::model::{Error, limits};
use rle::{too_far, too_many_cells};
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

const BUILTIN: [(&str, &str); 7] = [
    ("acorn", include_str!("../../../../models/life/acorn.rle")),
    ("blinker", include_str!("../../../../models/life/blinker.cells")),
    ("glider", include_str!("../../../../models/life/glider.txt")),
    ("glider-gun", include_str!("../../../../models/life/glider-gun.rle")),
    ("r-pentomino", include_str!("../../../../models/life/r-pentomino.cells")),
    ("replicator", include_str!("../../../../models/life/replicator.rle")),
    ("soup", include_str!("../../../../models/life/soup.txt")),
];

const ALIVE: [char; 4] = ['#', 'O', 'o', '*'];

impl LifePattern {
    /// A pattern that comes with Tenfold, such as `glider`.
    ///
    /// # Errors
    /// If none has that name.
    pub fn builtin(name: &str) -> Result<Self, Error> {
        let Some((_, text)) = BUILTIN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let remedy = suggest::choices(name, "the built-in patterns", BUILTIN.iter().map(|entry| entry.0));
            return Err(Error::input(format!("there is no built-in pattern `{name}`"), remedy));
        };
        text.parse()
    }

    /// Reads a file, as [`Self::from_reader`] does.
    ///
    /// # Errors
    /// If it cannot be read, or holds no pattern.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        encoding::parse_file(path.as_ref())
    }

    /// Reads a picture, plaintext or RLE, in UTF-8 or UTF-16, gzipped or not.
    ///
    /// # Errors
    /// If it cannot be read, or holds no pattern.
    pub fn from_reader(source: impl Read) -> Result<Self, Error> {
        encoding::parse_stream(source)
    }
}

impl FromStr for LifePattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = &*encoding::tidy(text);
        if text.trim().is_empty() {
            return Err(Error::input("the file is empty", "draw the start with `#` and `.`"));
        }
        if text.trim_start().starts_with("#Life 1.0") {
            let error =
                Error::input("the Life 1.05 and 1.06 formats are not read", "save the pattern as RLE");
            return Err(error.at(text, 0));
        }
        if rle::is_rle(text) {
            return rle::read(text);
        }
        let has_comments = text.lines().any(is_plaintext_comment);
        let is_plaintext = has_comments || !text.contains(['#', '|']);
        if is_plaintext { read_plaintext(text) } else { read_picture(text) }
    }
}

fn is_plaintext_comment(line: &str) -> bool {
    line.trim_start().starts_with('!')
}

fn stray(symbol: char) -> Error {
    let remedy = "write a live cell as `#` or `O`, and a dead one as `.`; a comment line begins with `!`";
    Error::input(format!("`{symbol}` is neither a live cell nor a dead one"), remedy)
}

fn read_picture(text: &str) -> Result<LifePattern, Error> {
    let fault = |fault: picture::Fault<'_>| Error::input(fault.message, fault.remedy).at_part(text, fault.at);
    let glyphs = picture::read(text).map_err(fault)?;
    match glyphs.iter().find(|glyph| !ALIVE.contains(&glyph.symbol)) {
        Some(glyph) => Err(stray(glyph.symbol).at_part(text, glyph.at)),
        None => Ok(LifePattern::new(glyphs.iter().map(|glyph| glyph.position).collect(), None)),
    }
}

/// Here a blank line is a dead row, where in a picture it begins a layer.
fn read_plaintext(text: &str) -> Result<LifePattern, Error> {
    let rows = text.lines().filter(|line| !is_plaintext_comment(line)).map(str::trim_end);
    let rows = rows.skip_while(|row| row.is_empty());
    let margins = rows
        .clone()
        .filter(|row| !row.is_empty())
        .map(|row| row.len() - row.trim_start_matches([' ', '\t']).len());
    let indent = margins.min().unwrap_or(0);
    let mut cells = Vec::new();
    for (y, row) in rows.enumerate() {
        let row = row.get(indent..).unwrap_or_default();
        for (x, symbol) in row.char_indices().filter(|(_, symbol)| !matches!(symbol, '.' | ' ')) {
            let fault = match symbol {
                _ if !ALIVE.contains(&symbol) => stray(symbol),
                _ if cells.len() == limits::CELLS => too_many_cells(),
                _ if x.max(y) > LifePattern::REACH as usize => too_far(),
                _ => {
                    cells.push([x as i32, y as i32, 0]);
                    continue;
                }
            };
            return Err(fault.at_part(text, &row[x..]));
        }
    }
    Ok(LifePattern::new(cells, None))
}
