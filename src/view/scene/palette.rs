//! Colours that colour-blind readers can tell apart, and short tags for where colours are not enough.

use crate::model::{NEUTRAL, Packing, Piece};
use crate::view::labels::tags;
use itertools::Itertools;
use std::array::from_fn;

pub type Rgb = [u8; 3];

pub const INK: Rgb = rgb(0x1f2733);
pub const PAPER: Rgb = rgb(0xffffff);
pub const IVORY: Rgb = rgb(0xf3efe6);
pub const SLATE: Rgb = rgb(0x3b4554);
pub const SNAKE: Rgb = rgb(0x009e73);
pub const SNAKE_HEAD: Rgb = rgb(0xd55e00);

/// The seven hues of Okabe and Ito, then some of Paul Tol's.
const DISTINCT: [u32; 14] = [
    0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7, 0x332288, 0xbbbbbb, 0x882255,
    0x99ddff, 0x999933, 0xffaabb, 0x225522,
];

const NAMED: [(&str, &str, u32); 9] = [
    ("red", "r", 0xd5451b),
    ("green", "g", 0x009e73),
    ("blue", "b", 0x0072b2),
    ("yellow", "y", 0xf0e442),
    ("white", "w", 0xffffff),
    ("orange", "o", 0xe69f00),
    ("black", "k", 0x15181d),
    ("purple", "p", 0x7b4fa8),
    ("pink", "pink", 0xffaabb),
];

const fn rgb(code: u32) -> Rgb {
    [(code >> 16) as u8, (code >> 8) as u8, code as u8]
}

pub fn distinct(index: usize) -> Rgb {
    rgb(DISTINCT[index % DISTINCT.len()])
}

pub fn blend(from: Rgb, to: Rgb, part: f64) -> Rgb {
    from_fn(|k| (f64::from(from[k]) * (1.0 - part) + f64::from(to[k]) * part).round() as u8)
}

/// For writing on this colour.
pub fn ink_on([red, green, blue]: Rgb) -> Rgb {
    if 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1250 { INK } else { PAPER }
}

/// How a piece, a mark or a face is shown.
pub struct Swatch {
    pub name: String,
    /// ASCII letters or digits, unlike any other of its set.
    pub tag: String,
    pub colour: Rgb,
}

fn swatches(names: &[String], colour: impl Fn(usize) -> Rgb) -> Vec<Swatch> {
    let tags = tags(&names.iter().map(String::as_str).collect_vec());
    let swatch = |(index, (name, tag)): (usize, (&String, String))| Swatch {
        name: name.clone(),
        tag,
        colour: colour(index),
    };
    names.iter().zip(tags).enumerate().map(swatch).collect()
}

/// The colours that the names mean, if they all mean different ones.
fn meant(names: &[String]) -> Option<Vec<Rgb>> {
    let colour = |name: &String| {
        let name = name.to_ascii_lowercase();
        NAMED.iter().find(|known| name == known.0 || name == known.1).map(|known| rgb(known.2))
    };
    names.iter().map(colour).collect::<Option<Vec<_>>>().filter(|colours| colours.iter().all_unique())
}

pub fn of_colours(names: &[String]) -> Vec<Swatch> {
    let meant = meant(names);
    swatches(names, |index| meant.as_ref().map_or(distinct(index), |colours| colours[index]))
}

/// How the parts of a packing are shown.
pub struct Key {
    /// Plain where marks need the colours.
    pub pieces: Vec<Swatch>,
    /// Partners share a colour, unless their names are colours.
    pub marks: Vec<Swatch>,
    cell_colours: Vec<u32>,
}

impl Swatch {
    /// That of a cell of the target on which nothing lies.
    pub const BLANK: &Self = &Self { name: String::new(), tag: String::new(), colour: IVORY };
}

impl Key {
    pub fn of(packing: &Packing) -> Self {
        let names = packing.pieces.iter().map(|piece| piece.short_name().to_owned()).collect_vec();
        let piece =
            |index: usize| if packing.pieces[index].marks.is_empty() { distinct(index) } else { IVORY };
        let named = |(swatch, piece): (Swatch, &Piece)| Swatch { name: piece.name.clone(), ..swatch };
        let meant = meant(&packing.labels);
        let pair = |label: usize| distinct(label.min(packing.partners[label]));
        let mark = |label: usize| meant.as_ref().map_or(pair(label), |colours| colours[label]);
        let used = packing.pieces.iter().flat_map(|piece| &piece.colours).copied();
        Self {
            pieces: swatches(&names, piece).into_iter().zip(&packing.pieces).map(named).collect(),
            marks: swatches(&packing.labels, mark),
            cell_colours: used.filter(|&colour| colour != NEUTRAL).unique().sorted().collect(),
        }
    }

    /// Dark and light come first, for chequered pieces.
    pub fn cell_colour(&self, colour: u32) -> Option<Rgb> {
        Some(match self.cell_colours.binary_search(&colour).ok()? {
            0 => INK,
            1 => PAPER,
            rank => distinct(rank + 2),
        })
    }
}
