//! The pieces of a packing: named sets, lettered pictures and `[[piece]]` tables.

use super::keys::PACK_KEYS;
use super::node::Node;
use super::shape;
use crate::format::suggest;
use crate::geometry::Tile;
use crate::geometry::polyforms::is_connected;
use crate::model::{Cell, Error, Piece, limits};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const KEYS: [&str; 11] =
    ["name", "copies", "shape", "cost", "colours", "marks", "placed", "group", "rotate", "flip", "tag"];
/// In the remedy for a name that is not there.
const NAMES_SHOWN: usize = 40;

/// A piece, the value that gave it, and those of its keys that are read once the target is known.
pub struct Entry<'a> {
    pub piece: Piece,
    pub node: Node<'a>,
    pub colours: Option<Node<'a>>,
    pub marks: Option<Node<'a>>,
    pub placed: Option<Node<'a>>,
    /// `rotate` and `flip`.
    pub motions: [Option<Node<'a>>; 2],
    /// What people call it, if it is of a generated set.
    pub customary: Option<String>,
}

/// The pieces so far.
pub struct Pieces<'a> {
    pub tile: Tile,
    pub list: Vec<Entry<'a>>,
    positions: FxHashMap<String, usize>,
    cells: usize,
}

impl<'a> Pieces<'a> {
    pub fn new(tile: Tile) -> Self {
        Self { tile, list: Vec::new(), positions: FxHashMap::default(), cells: 0 }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    /// The piece with this name or tag. A word may be in any letter case.
    pub fn find(&self, name: &str, node: Node<'_>) -> Result<usize, Error> {
        let names = || self.list.iter().map(|entry| entry.piece.name.as_str());
        let alike = || names().positions(|other| other.eq_ignore_ascii_case(name)).exactly_one().ok();
        let customary = || self.list.iter().position(|entry| entry.customary.as_deref() == Some(name));
        self.position(name).or_else(customary).or_else(alike).ok_or_else(|| {
            let remedy = suggest::choices(name, "the pieces", names().take(NAMES_SHOWN));
            node.error(format!("there is no piece `{name}`"), remedy)
        })
    }

    /// The pieces of a name or of a list of names, each with its place.
    pub fn named<'n>(&self, node: Node<'n>) -> Result<Vec<(usize, Node<'n>)>, Error> {
        let names = node.list().map_or_else(|| vec![node], Iterator::collect);
        names.into_iter().map(|name| Ok((self.find(&name.label()?, name)?, name))).collect()
    }

    /// Obeys `only` and `without`.
    pub fn choose(&mut self, [only, without]: [Option<Node<'_>>; 2]) -> Result<(), Error> {
        let mut is_kept = vec![only.is_none(); self.list.len()];
        for (node, keeps) in
            [(only, true), (without, false)].into_iter().filter_map(|(node, keeps)| Some((node?, keeps)))
        {
            for (piece, name) in self.named(node)? {
                if std::mem::replace(&mut is_kept[piece], keeps) && keeps {
                    return Err(name.error(
                        "this piece is named twice",
                        "name it once, and use `copies` for more of it",
                    ));
                }
            }
            if !is_kept.contains(&true) {
                return Err(node.error("no piece is left", "keep at least one"));
            }
        }
        let mut is_kept = is_kept.into_iter();
        self.list.retain(|_| is_kept.next() == Some(true));
        let names = self.list.iter().map(|entry| entry.piece.tag.iter().chain([&entry.piece.name]));
        self.positions = names
            .enumerate()
            .flat_map(|(piece, names)| names.map(move |name| (name.clone(), piece)))
            .collect();
        Ok(())
    }

    /// A piece takes its customary name if that is free, or else with its size after it. Its letter becomes its tag.
    pub fn adopt_customary_names(&mut self) {
        for (position, Entry { piece, customary, .. }) in self.list.iter_mut().enumerate() {
            let Some(usual) = customary.clone().filter(|usual| *usual != piece.name) else { continue };
            let sized = format!("{usual}{}", piece.cells.len());
            if let Some(name) = [usual, sized].into_iter().find(|name| !self.positions.contains_key(name)) {
                self.positions.insert(name.clone(), position);
                piece.tag = Some(std::mem::replace(&mut piece.name, name));
            }
        }
    }

    pub fn add(
        &mut self,
        mut piece: Piece,
        node: Node<'a>,
        copies: Option<Node<'_>>,
    ) -> Result<&mut Entry<'a>, Error> {
        (piece.min, piece.max) = copies.map_or(Ok((piece.min, piece.max)), bounds)?;
        let position = self.list.len();
        for name in piece.tag.iter().chain([&piece.name]) {
            if self.positions.insert(name.clone(), position).is_some() {
                let remedy = "give each its own name, or use `copies` for identical pieces";
                return Err(node.error(format!("two pieces are named `{name}`"), remedy));
            }
        }
        self.cells += piece.cells.len();
        if self.cells > limits::CELLS {
            return Err(shape::too_many_cells(node, "the pieces"));
        }
        let (colours, marks, placed, motions, customary) = Default::default();
        self.list.push(Entry { piece, node, colours, marks, placed, motions, customary });
        Ok(&mut self.list[position])
    }

    /// Adds one piece per letter, in the order in which the letters first appear.
    pub fn add_lettered(
        &mut self,
        node: Node<'a>,
        copies: Option<Node<'a>>,
        warnings: &mut Vec<Error>,
    ) -> Result<(), Error> {
        let glyphs = shape::glyphs(node, node.text().unwrap_or_default(), self.tile)?;
        let is_letter =
            |symbol: char| symbol.is_alphanumeric() && (symbol, self.tile) != ('v', Tile::Triangle);
        if let Some(glyph) = glyphs.iter().find(|glyph| !is_letter(glyph.symbol)) {
            let remedy = match self.tile {
                Tile::Triangle => "draw each piece with a digit or a letter other than `v`",
                _ => "draw each piece with a letter or digit of its own",
            };
            return Err(shape::stray(node, glyph, remedy));
        }
        let (mut positions, mut letters) = (FxHashMap::default(), Vec::new());
        for glyph in shape::on_grid(node, glyphs, self.tile, false)? {
            let position = *positions.entry(glyph.symbol).or_insert_with(|| {
                letters.push((glyph, Vec::new()));
                letters.len() - 1
            });
            letters[position].1.push(glyph.position);
        }
        if let Some((first, _)) = letters.iter().find(|(_, cells)| !is_connected(self.tile.layered(), cells))
        {
            let message = format!("piece `{}` is in several parts, which move as one", first.symbol);
            let remedy = match self.tile {
                Tile::Triangle => "check its place: the top left corner of the picture is a `^`",
                _ => "if they are different pieces, give each its own letter",
            };
            warnings.push(node.error_at(first.at, message, remedy));
        }
        for (first, cells) in letters {
            self.add(Piece::plain(first.symbol, cells), node, copies)?;
        }
        Ok(())
    }

    /// Reads the value of `piece`.
    pub fn add_tables(&mut self, node: Node<'a>) -> Result<(), Error> {
        for table in node.list().ok_or_else(|| node.must_be("a list of tables", "[[piece]]"))? {
            let [name, copies, drawing, cost, colours, marks, placed, group, rotate, flip, tag] =
                table.fields(KEYS, &PACK_KEYS, "[[piece]]")?;
            let drawing = drawing
                .ok_or_else(|| table.error("the piece has no shape", "add, for example, `shape = \"##\"`"))?;
            let label = match name {
                None => format!("piece{}", self.list.len() + 1),
                Some(name) => {
                    let label = name.name().filter(|label| !label.is_empty());
                    label.ok_or_else(|| name.must_be("text, and not empty", "name = \"L\""))?.to_owned()
                }
            };
            let cells = cells(drawing, &label, self.tile)?;
            let groups = group.map(groups).transpose()?.unwrap_or_default();
            let tag = tag.map(Node::label).transpose()?.filter(|tag| *tag != label);
            let piece =
                Piece { cost: cost.map(price).transpose()?, groups, tag, ..Piece::plain(label, cells) };
            let entry = self.add(piece, name.unwrap_or(table), copies)?;
            (entry.colours, entry.marks, entry.placed, entry.motions) =
                (colours, marks, placed, [rotate, flip]);
        }
        Ok(())
    }
}

/// The cells of a `shape`, drawn as plain cells or with the piece's one-letter name.
fn cells(node: Node<'_>, name: &str, tile: Tile) -> Result<Vec<Cell>, Error> {
    let glyphs = shape::cells(node, tile, false)?;
    let remedy = match tile {
        Tile::Triangle => "draw a cell as `^` or `v`, and no cell as `.`",
        _ => "draw a cell as `#`, and no cell as `.`",
    };
    match glyphs.iter().find(|glyph| glyph.symbol != '#' && name.parse() != Ok(glyph.symbol)) {
        Some(glyph) => Err(shape::stray(node, glyph, remedy)),
        None => Ok(glyphs.iter().map(|glyph| glyph.position).collect()),
    }
}

/// The fewest and the most copies.
pub fn bounds(node: Node<'_>) -> Result<(u32, u32), Error> {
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

/// A name or a list of names, for all copies, or a table of the most copies that each group takes.
fn groups(node: Node<'_>) -> Result<BTreeMap<String, u32>, Error> {
    let Some(entries) = node.entries() else {
        let names = node.list().map_or_else(|| vec![node], Iterator::collect);
        return names.into_iter().map(|name| Ok((name.label()?, Piece::ANY))).collect();
    };
    let entry = |(name, copies): (&str, Node<'_>)| {
        let is_any = copies.text().is_some_and(|word| word.trim().eq_ignore_ascii_case("any"));
        let most = if is_any {
            Some(Piece::ANY)
        } else {
            copies.integer(1..=Piece::ANY.into()).map(|most| most as u32)
        };
        Ok((
            name.to_owned(),
            most.ok_or_else(|| copies.must_be("a number from 1, or \"any\"", "group = { frame = 2 }"))?,
        ))
    };
    entries.map(entry).collect()
}
