//! The pieces of a packing: named sets, lettered pictures and `[[piece]]` tables.

use super::node::{self, Node};
use super::{pack, shape};
use crate::format::builtin::PIECE_SETS;
use crate::format::suggest::nearest;
use crate::model::{Cell, Error, Piece, limits};
use rustc_hash::{FxHashMap, FxHashSet};

/// The pieces so far, each with the value that gave it.
#[derive(Default)]
pub struct Pieces<'a> {
    pub list: Vec<(Piece, Node<'a>)>,
    positions: FxHashMap<String, usize>,
    cells: usize,
}

impl<'a> Pieces<'a> {
    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    fn add(&mut self, piece: Piece, node: Node<'a>) -> Result<(), Error> {
        if self.positions.insert(piece.name.clone(), self.list.len()).is_some() {
            let remedy = "give each its own name, or use `copies` for identical pieces";
            return Err(node.error(format!("two pieces are named `{}`", piece.name), remedy));
        }
        self.cells += piece.cells.len();
        if self.cells > limits::CELLS {
            return Err(shape::too_many_cells(node, "the pieces"));
        }
        self.list.push((piece, node));
        Ok(())
    }

    /// Reads the value of `pieces`.
    pub fn add_set(&mut self, node: Node<'a>, warnings: &mut Vec<Error>) -> Result<(), Error> {
        let text = node.text().ok_or_else(|| {
            let remedy =
                "write, for example, `pieces = \"soma\"`; a piece's own table begins with `[[piece]]`";
            node.error("`pieces` must be the name of a set, or a picture", remedy)
        })?;
        let set = if is_set_name(text.trim()) {
            named_set(node.keyword("piece set", PIECE_SETS)?)?
        } else {
            lettered(node, warnings)?
        };
        set.into_iter().try_for_each(|piece| self.add(piece, node))
    }

    /// Reads the value of `piece`.
    pub fn add_tables(&mut self, node: Node<'a>) -> Result<(), Error> {
        for table in node.list().ok_or_else(|| node.must_be("a list of tables", "[[piece]]"))? {
            let [name, copies, drawing, cost] =
                table.fields(["name", "copies", "shape", "cost"], &pack::KEYS, "[[piece]]")?;
            let drawing = drawing
                .ok_or_else(|| table.error("the piece has no shape", "add, for example, `shape = \"##\"`"))?;
            let label = match name {
                None => format!("piece{}", self.list.len() + 1),
                Some(name) => {
                    let label = name.text().map(str::trim).filter(|label| !label.is_empty());
                    label.ok_or_else(|| name.must_be("text, and not empty", "name = \"L\""))?.to_owned()
                }
            };
            let cells = cells(drawing, &label)?;
            let mut piece = Piece::plain(label, cells);
            (piece.min, piece.max) = copies.map_or(Ok((1, 1)), bounds)?;
            piece.cost = cost.map(price).transpose()?;
            self.add(piece, name.unwrap_or(table))?;
        }
        Ok(())
    }
}

/// A word, or a near miss, is a set's name, unless it could well be a row of bars such as `AABBB`.
fn is_set_name(text: &str) -> bool {
    let is_word = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || "-_ ".contains(letter));
    let is_row_of_bars = text.split(' ').all(|word| {
        let letters: Vec<char> = word.chars().collect();
        let runs = letters.chunk_by(|a, b| a == b).count();
        // Ordinary words double a letter too.
        let spare = if word.contains(char::is_lowercase) { runs } else { 1 };
        runs <= 1 || (runs + spare <= letters.len() && runs == letters.iter().collect::<FxHashSet<_>>().len())
    });
    let names = PIECE_SETS.iter().map(|&(name, _)| name);
    (is_word(text) && !is_row_of_bars) || (!text.contains('\n') && nearest(text, names).is_some())
}

fn named_set(text: &str) -> Result<Vec<Piece>, Error> {
    let document = node::parse(text, text)?;
    let mut set = Pieces::default();
    Node::root(text, text, &document).peek("piece").map(|tables| set.add_tables(tables)).transpose()?;
    Ok(set.list.into_iter().map(|(piece, _)| piece).collect())
}

/// One piece per letter, in the order in which the letters first appear.
fn lettered(node: Node<'_>, warnings: &mut Vec<Error>) -> Result<Vec<Piece>, Error> {
    let (mut positions, mut letters) = (FxHashMap::default(), Vec::new());
    for glyph in shape::glyphs(node)? {
        if !glyph.symbol.is_alphanumeric() {
            return Err(shape::stray(node, &glyph, "draw each piece with a letter or digit of its own"));
        }
        let position = *positions.entry(glyph.symbol).or_insert_with(|| {
            letters.push((glyph, Vec::new()));
            letters.len() - 1
        });
        letters[position].1.push(glyph.position);
    }
    if let Some((first, _)) = letters.iter().find(|(_, cells)| !is_connected(cells)) {
        let message = format!("piece `{}` is in several parts, which move as one", first.symbol);
        warnings.push(node.error_at(
            first.at,
            message,
            "if they are different pieces, give each its own letter",
        ));
    }
    Ok(letters.into_iter().map(|(first, cells)| Piece::plain(first.symbol, cells)).collect())
}

fn is_connected(cells: &[Cell]) -> bool {
    let mut unreached: FxHashSet<Cell> = cells[1..].iter().copied().collect();
    let mut frontier = vec![cells[0]];
    while let Some([x, y, z]) = frontier.pop() {
        let neighbours = [-1, 1].into_iter().flat_map(|d| [[x + d, y, z], [x, y + d, z], [x, y, z + d]]);
        frontier.extend(neighbours.filter(|cell| unreached.remove(cell)));
    }
    unreached.is_empty()
}

/// The cells of a `shape`, drawn with `#` or with the piece's one-letter name.
fn cells(node: Node<'_>, name: &str) -> Result<Vec<Cell>, Error> {
    let glyphs = shape::glyphs(node)?;
    match glyphs.iter().find(|glyph| glyph.symbol != '#' && name.parse() != Ok(glyph.symbol)) {
        Some(glyph) => Err(shape::stray(node, glyph, "draw a cell as `#`, and no cell as `.`")),
        None => Ok(glyphs.iter().map(|glyph| glyph.position).collect()),
    }
}

/// The fewest and the most copies.
fn bounds(node: Node<'_>) -> Result<(u32, u32), Error> {
    let number = |digits: &str| digits.trim().parse().ok().filter(|&count| count as usize <= limits::CELLS);
    let bounds = match node.text().map(str::trim) {
        None => node.integer(0..=limits::CELLS as i64).map(|count| (count as u32, count as u32)),
        Some(word) if word.eq_ignore_ascii_case("any") => Some((0, Piece::ANY)),
        Some(range) => match range.split_once("..").unwrap_or((range, range)) {
            (min, "") => number(min).zip(Some(Piece::ANY)),
            (min, max) => number(min).zip(number(max.strip_prefix('=').unwrap_or(max))),
        },
    };
    match bounds {
        Some((min, max)) if min <= max => Ok((min, max)),
        Some(_) => Err(node.error("the range of copies is empty", "give the smaller number first")),
        None => Err(node.must_be("a number up to ten million, a range or \"any\"", "copies = \"0..3\"")),
    }
}

fn price(node: Node<'_>) -> Result<u64, Error> {
    let cost = node.integer(0..=limits::NUMBER).map(i64::unsigned_abs);
    cost.ok_or_else(|| node.must_be("a whole number from 0 to 10^15", "cost = 3"))
}
