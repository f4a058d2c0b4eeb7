//! The names of generated sets, such as `one-sided pentominoes`, and of their pieces.

use super::customary::{self, LETTERS};
use crate::geometry::polyforms::{canonical, generate};
use crate::model::{Grid, Piece};
use itertools::{Itertools, iproduct};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Family {
    pub plural: &'static str,
    pub grid: Grid,
    /// The largest size that is generated, which has some thousands of pieces.
    pub largest: usize,
}

const FAMILIES: [Family; 4] = [
    Family { plural: "ominoes", grid: Grid::Square, largest: 10 },
    Family { plural: "cubes", grid: Grid::Cube, largest: 8 },
    Family { plural: "hexes", grid: Grid::Hex, largest: 9 },
    Family { plural: "iamonds", grid: Grid::Triangle, largest: 12 },
];

/// Families that people know, whose cells are those of none of our grids.
const OTHER_FAMILIES: [(&str, &str); 12] = [
    ("abolo", "half squares"),
    ("tan", "half squares"),
    ("drafter", "halves of equilateral triangles"),
    ("stick", "the edges of a grid"),
    ("edge", "the edges of a grid"),
    ("twig", "the edges of a grid"),
    ("trig", "the edges of a grid"),
    ("king", "squares that may touch at corners alone"),
    ("plet", "squares that may touch at corners alone"),
    ("kite", "kites"),
    ("sphere", "spheres"),
    ("rhon", "rhombic dodecahedra"),
];

const NUMERALS: [(&str, usize); 14] = [
    ("mono", 1),
    ("di", 2),
    ("tri", 3),
    ("tetra", 4),
    ("penta", 5),
    ("hexa", 6),
    ("hepta", 7),
    ("octa", 8),
    ("nona", 9),
    ("ennea", 9),
    ("deca", 10),
    ("undeca", 11),
    ("hendeca", 11),
    ("dodeca", 12),
];

/// Without `v`, which draws a triangle.
const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuwxyz0123456789";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Polyforms {
    pub family: Family,
    pub size: usize,
    /// Mirror images are one piece.
    pub free: bool,
    /// The pieces are one layer thick, and meant for a layered grid.
    pub solid: bool,
}

/// The adjective that a set's name begins with, if any, and the rest.
fn split_adjective(name: &str) -> (&'static str, &str) {
    let split = |word: &'static str| Some((word, name.strip_prefix(word)?));
    ["onesided", "free", "solid"].into_iter().find_map(split).unwrap_or(("", name))
}

/// The value of digits or of a Greek numeral, which drops its last vowel before another.
fn numeral_value(numeral: &str) -> Option<usize> {
    let is_numeral = |word: &str| numeral == word || numeral == &word[..word.len() - 1];
    let is_digits = !numeral.is_empty() && numeral.bytes().all(|digit| digit.is_ascii_digit());
    let named = NUMERALS.iter().find(|(word, _)| is_numeral(word)).map(|&(_, size)| size);
    named.or_else(|| is_digits.then(|| numeral.parse().unwrap_or(usize::MAX)))
}

/// What the pieces are made of, if this is the name of polyforms that are not generated, as `tetraboloes` is.
pub fn other_family(name: &str) -> Option<&'static str> {
    let (_, name) = split_adjective(name);
    iproduct!(OTHER_FAMILIES, ["", "s", "es"]).find_map(|((singular, cells), ending)| {
        numeral_value(name.strip_suffix(ending)?.strip_suffix(singular)?).map(|_| cells)
    })
}

impl Polyforms {
    /// Reads a name in lower case and without separators.
    pub fn parse(name: &str) -> Option<Self> {
        let (adjective, name) = split_adjective(name);
        let (family, numeral) = iproduct!(FAMILIES, ["", "s", "es"]).find_map(|(family, ending)| {
            let singular = family.plural.strip_suffix(ending)?;
            let plain_plural = || name.strip_suffix('s')?.strip_suffix(singular);
            Some((family, name.strip_suffix(singular).or_else(plain_plural)?))
        })?;
        let size = numeral_value(numeral)?;
        // No turn makes a solid piece into its mirror image, so a set of them has both unless it says otherwise.
        let free = adjective == "free" || (adjective != "onesided" && family.grid.is_flat());
        Some(Self { family, size, free, solid: adjective == "solid" || !family.grid.is_flat() })
    }

    /// Names to suggest for a mistyped one.
    pub fn usual_names() -> impl Iterator<Item = String> {
        iproduct!(["", "one-sided "], FAMILIES, NUMERALS).map(|(adjective, family, (numeral, _))| {
            let elided = usize::from(family.plural.starts_with(['o', 'i']));
            format!("{adjective}{}{}", &numeral[..numeral.len() - elided], family.plural)
        })
    }

    /// Whether the set is meant for pieces that cannot be turned over.
    pub fn is_one_sided(self) -> bool {
        !self.free && self.family.grid.is_flat()
    }

    /// The customary name of each of its `pieces`, if it has one. The mirror image of a one-sided piece gets a `'`.
    pub fn customary_names(self, pieces: &[Piece]) -> Vec<Option<String>> {
        let (grid, mut names) = (self.family.grid, vec![None; pieces.len()]);
        for (name, cells) in customary::shapes(grid).into_iter().filter(|(_, cells)| cells.len() == self.size)
        {
            let mirrored = cells.iter().map(|&[x, y, z]| [y, x, z]).collect();
            let name = name.strip_prefix("right-").filter(|_| self.free).unwrap_or(name);
            let images = [(cells, name.to_owned()), (mirrored, format!("{name}'"))];
            for (cells, name) in images.into_iter().take(if self.is_one_sided() { 2 } else { 1 }) {
                let form = canonical(grid, cells, self.free);
                pieces
                    .iter()
                    .positions(|piece| piece.cells == form)
                    .for_each(|piece| _ = names[piece].get_or_insert(name.clone()));
            }
        }
        names
    }

    pub fn pieces(self) -> Vec<Piece> {
        let Self { family: Family { grid, .. }, size, free, .. } = self;
        let forms = generate(grid, size, free);
        let known = if grid == Grid::Square { lettered(size) } else { Vec::new() };
        if !known.is_empty() {
            let form_of = |piece: &Piece| forms.binary_search(&canonical(grid, piece.cells.clone(), free));
            return known.into_iter().unique_by(|piece| form_of(piece).ok()).collect();
        }
        let has_letters = forms.len() <= ALPHABET.len();
        let name = |index: usize| match has_letters {
            true => ALPHABET[index..=index].to_owned(),
            false => (index + 1).to_string(),
        };
        forms.into_iter().enumerate().map(|(index, cells)| Piece::plain(name(index), cells)).collect()
    }
}

/// The polyominoes of this size that have letters, each before its mirror image.
fn lettered(size: usize) -> Vec<Piece> {
    let sized = LETTERS.iter().filter(|(_, rows)| rows.matches('#').count() == size);
    let posed = sized.flat_map(|&(letters, rows)| {
        letters.chars().enumerate().map(move |(image, letter)| {
            let last = rows.find('/').unwrap_or(rows.len()) as i32 - 1;
            let cells = customary::cells(rows).map(|[x, y, z]| [if image == 0 { x } else { last - x }, y, z]);
            Piece::plain(letter, cells.sorted_by_key(|&[x, y, _]| (y, x)).collect())
        })
    });
    posed.collect()
}
