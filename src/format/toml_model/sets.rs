//! Named sets of pieces: the files of `data/`, and generated polyforms.

use super::node::{self, Node};
use super::pieces::{Entry, Pieces};
use super::polyforms::{Polyforms, other_family};
use crate::format::builtin::PIECE_SETS;
use crate::format::suggest::nearest;
use crate::geometry::{Tile, ball_in_hex_layer};
use crate::model::{Error, Piece};
use itertools::Itertools;
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    File(&'static str),
    Generated(Polyforms),
}

/// A piece, and its customary name if it has one.
type Named = (Piece, Option<String>);

/// A set that a model asks for.
pub struct Set<'a> {
    /// Its name.
    pub node: Node<'a>,
    pub copies: Option<Node<'a>>,
    /// `only` and `without`.
    choice: [Option<Node<'a>>; 2],
    source: Source,
}

impl<'a> Set<'a> {
    /// The sets in the value of `pieces`, or none if that is a picture.
    pub fn all(node: Node<'a>) -> Result<Vec<Self>, Error> {
        if node.text().is_some_and(|text| !is_set_name(text.trim())) {
            return Ok(Vec::new());
        }
        let mut sets: Vec<Self> = Vec::new();
        for entry in node.list().map_or_else(|| vec![node], Iterator::collect) {
            let set = Self::read(entry)?;
            let is_whole = |set: &Self| set.choice.iter().all(Option::is_none);
            if sets.iter().any(|other| other.source == set.source && (is_whole(other) || is_whole(&set))) {
                let remedy = "list it once, as in `{ set = \"tetrominoes\", copies = 2 }`";
                return Err(set.node.error("this set is listed twice", remedy));
            }
            sets.push(set);
        }
        Ok(sets)
    }

    fn read(entry: Node<'a>) -> Result<Self, Error> {
        let [name, copies, choice @ ..] = match entry.peek("set") {
            Some(_) => entry.fields(["set", "copies", "only", "without"], &[], "")?,
            None => [None; 4],
        };
        let node = name.unwrap_or(entry);
        let name = node.text().map(str::trim).ok_or_else(|| {
            let remedy =
                "write, for example, `pieces = \"soma\"`; a piece's own table begins with `[[piece]]`";
            node.error("`pieces` must be the name of a set, a list of sets, or a picture", remedy)
        })?;
        if let Some(cells) = other_family(&squash(name)) {
            let remedy = "the generated sets are polyominoes, polycubes, polyhexes and polyiamonds";
            return Err(node.error(format!("`{name}` are made of {cells}, and are not supported"), remedy));
        }
        let source = source(name).ok_or_else(|| {
            let remedy = suggestion(name).map(|near| format!("did you mean `{near}`?")).unwrap_or_else(|| {
                format!(
                    "the sets are {}, and polyforms such as pentominoes, tetracubes, 5-hexes or one-sided \
                     hexiamonds",
                    PIECE_SETS.iter().map(|&(name, _)| name).join(", ")
                )
            });
            node.error(format!("unknown piece set `{name}`"), remedy)
        })?;
        if let Source::Generated(Polyforms { family, size, .. }) = source
            && !(1..=family.largest).contains(&size)
        {
            let message = format!("n-{} are generated for n from 1 to {}", family.plural, family.largest);
            return Err(node.error(message, "choose another size, or give the pieces as `[[piece]]` tables"));
        }
        Ok(Self { node, copies, choice, source })
    }

    pub fn polyforms(&self) -> Option<Polyforms> {
        match self.source {
            Source::File(_) => None,
            Source::Generated(polyforms) => Some(polyforms),
        }
    }

    pub fn tile(&self) -> Tile {
        self.polyforms().map_or(Tile::Square, |polyforms| Tile::of(polyforms.family.grid))
    }

    /// Those that `only` and `without` leave.
    fn chosen(&self) -> Result<Vec<Named>, Error> {
        let (mut set, pieces) = (Pieces::new(self.tile()), self.pieces()?);
        let names = self.polyforms().map_or(vec![None; pieces.len()], |forms| forms.customary_names(&pieces));
        for (piece, name) in pieces.into_iter().zip(names) {
            set.add(piece, self.node, None)?.customary = name;
        }
        set.adopt_customary_names();
        set.choose(self.choice)?;
        // Whether a name is free is settled again once all the pieces are known.
        let lettered = |Entry { mut piece, customary, .. }: Entry<'_>| {
            piece.name = piece.tag.take().unwrap_or(piece.name);
            (piece, customary)
        };
        Ok(set.list.into_iter().map(lettered).collect())
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        let text = match self.source {
            Source::File(text) => text,
            Source::Generated(polyforms) => return Ok(polyforms.pieces()),
        };
        let document = node::parse(text, text)?;
        let mut set = Pieces::new(Tile::Square);
        Node::root(text, text, &document).peek("piece").map(|tables| set.add_tables(tables)).transpose()?;
        Ok(set.list.into_iter().map(|entry| entry.piece).collect())
    }
}

impl<'a> Pieces<'a> {
    /// `copies` holds for the sets that do not give their own.
    pub fn add_sets(&mut self, sets: &[Set<'a>], copies: Option<Node<'a>>) -> Result<(), Error> {
        for (set, pieces) in sets.iter().zip(pieces(sets)?) {
            for (mut piece, customary) in pieces {
                if self.tile == Tile::Sphere {
                    make_of_balls(&mut piece, set)?;
                }
                self.add(piece, set.node, set.copies.or(copies))?.customary = customary;
            }
        }
        Ok(())
    }
}

fn make_of_balls(piece: &mut Piece, set: &Set<'_>) -> Result<(), Error> {
    if piece.cells.iter().any(|cell| cell[2] != 0) {
        let message = format!("piece `{}` is not flat, so it cannot be made of balls", piece.name);
        return Err(set
            .node
            .error(message, "use flat pieces, such as pentominoes or tetrahexes, or draw them"));
    }
    let ball =
        |cell| if set.tile() == Tile::Hex { ball_in_hex_layer(cell) } else { Tile::Sphere.cell_at(cell) };
    piece.cells.iter_mut().for_each(|cell| *cell = ball(*cell));
    Ok(())
}

/// The pieces of each set. A name that several sets use gets its piece's size, as in `L4` and `L5`.
fn pieces(sets: &[Set<'_>]) -> Result<Vec<Vec<Named>>, Error> {
    let mut pieces: Vec<Vec<Named>> = sets.iter().map(Set::chosen).try_collect()?;
    let uses = pieces.iter().flatten().map(|(piece, _)| piece.name.clone()).counts();
    for (piece, _) in pieces.iter_mut().flatten().filter(|(piece, _)| uses[&piece.name] > 1) {
        let joint = if piece.name.ends_with(char::is_numeric) { "-" } else { "" };
        piece.name = format!("{}{joint}{}", piece.name, piece.cells.len());
    }
    Ok(pieces)
}

fn squash(name: &str) -> String {
    name.replace([' ', '-', '_'], "").to_lowercase()
}

fn source(name: &str) -> Option<Source> {
    let name = squash(name);
    let is_called = |known: &str| name == squash(known) || name == squash(known) + "cube";
    let file = PIECE_SETS.iter().find(|(known, _)| is_called(known));
    file.map(|&(_, text)| Source::File(text)).or_else(|| Polyforms::parse(&name).map(Source::Generated))
}

fn suggestion(name: &str) -> Option<String> {
    let names = PIECE_SETS.iter().map(|&(name, _)| name.to_owned()).chain(Polyforms::usual_names());
    nearest(name, names.collect_vec().iter().map(String::as_str)).map(str::to_owned)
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
    (is_word(text) && !is_row_of_bars) || (!text.contains('\n') && suggestion(text).is_some())
}
