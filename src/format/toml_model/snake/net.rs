//! A snake cube that is copied on to a net, with a character for each sticker.

use super::sticker::sticker;
use crate::format::toml_model::node::Node;
use crate::geometry::cubies::{FRONT, Look, StickerAxes, UP};
use crate::model::snake::Sticker;
use crate::model::{Cell, Error, glyphs};
use itertools::{Itertools, iproduct};
use std::collections::BTreeMap;

/// A row and a column.
type Spot = [usize; 2];

/// A character of the picture.
struct Mark<'a> {
    text: &'a str,
    sticker: Sticker,
}

type Page<'a> = BTreeMap<Spot, Mark<'a>>;

/// The stickers of each cubie.
pub fn read(node: Node<'_>, legend: Option<Node<'_>>) -> Result<Vec<Vec<Sticker>>, Error> {
    let text = node.text().ok_or_else(|| node.must_be("a picture between `'''` lines", "net = '''...'''"))?;
    let page = page(node, text, &legend.map(read_legend).transpose()?.unwrap_or_default())?;
    let layout = Layout::of(node, &page)?;
    let mut cubies: BTreeMap<Cell, Vec<(StickerAxes, &Mark)>> = BTreeMap::new();
    for (face, frame) in fold(node, &page, layout)? {
        for within in layout.stickers() {
            let mark = &page[&layout.spot(face, within)];
            cubies.entry(frame.place(layout.size as i32, within)).or_default().push((frame, mark));
        }
    }
    let cubie = |(place, marks): (Cell, Vec<(StickerAxes, &Mark)>)| {
        for ((frame, mark), (beside, other), side) in iproduct!(&marks, &marks, 0..4) {
            let arrives =
                (0..4).any(|back| beside.towards(back) == frame.normal && other.sticker.reaches(back));
            if frame.towards(side) == beside.normal && mark.sticker.reaches(side) && !arrives {
                let edge = ["top", "right", "bottom", "left"][side];
                let message =
                    format!("the line of this `{}` breaks off at the {edge} of its face", mark.text);
                let remedy = format!(
                    "the sticker over that fold, `{}`, is on the same cubie and must carry the line on: check both",
                    other.text
                );
                return Err(node.error_at(mark.text, message, remedy));
            }
        }
        let strokes = marks.iter().flat_map(|(frame, mark)| frame.strokes(&mark.sticker));
        Ok(Look::new(place, strokes).spellings().swap_remove(0))
    };
    cubies.into_iter().map(cubie).collect()
}

fn read_legend(legend: Node<'_>) -> Result<BTreeMap<char, Sticker>, Error> {
    let wrong =
        |node: Node| node.must_be("a table of stickers, each under one character", "legend.a = \"NS,E*\"");
    let entry = |(key, node): (&str, Node)| {
        let letter = key.chars().exactly_one().ok().filter(|letter| !letter.is_whitespace());
        let (letter, word) = letter.zip(node.name()).ok_or_else(|| wrong(node))?;
        Ok((letter, sticker(node, word)?))
    };
    legend.entries().ok_or_else(|| wrong(legend))?.map(entry).collect()
}

/// The characters other than spaces, counted from the first row and column that have any.
fn page<'a>(node: Node<'_>, text: &'a str, legend: &BTreeMap<char, Sticker>) -> Result<Page<'a>, Error> {
    /// Several times what the roomiest net has.
    const MOST_MARKS: usize = 1000;
    const TAB_STOP: usize = 8;
    let mut marks = Vec::new();
    for (row, line) in text.lines().enumerate() {
        let mut column = 0;
        for (offset, letter) in line.char_indices() {
            column += if letter == '\t' { TAB_STOP - column % TAB_STOP } else { 1 };
            if letter.is_whitespace() {
                continue;
            }
            let text = &line[offset..offset + letter.len_utf8()];
            let sticker = match (legend.get(&letter), glyphs::meaning(letter)) {
                (Some(sticker), _) => sticker.clone(),
                (_, Some(notation)) => sticker(node, notation)?,
                _ => {
                    let remedy = "use ─ │ └ ┘ ┐ ┌ ┼ ╲ ╱, the heads ╴ ╵ ╶ ╷ and `.` for a blank, or explain it in \
                                  `legend`";
                    return Err(node.error_at(text, format!("`{letter}` is not a sticker"), remedy));
                }
            };
            if marks.len() == MOST_MARKS {
                return Err(node.error("the net is far too large", "draw one character for each sticker"));
            }
            marks.push(([row, column], Mark { text, sticker }));
        }
    }
    let least = |axis: usize| marks.iter().map(|(spot, _)| spot[axis]).min().unwrap_or(0);
    let [top, left] = [0, 1].map(least);
    Ok(marks.into_iter().map(|([row, column], mark)| ([row - top, column - left], mark)).collect())
}

/// How a picture is spaced.
#[derive(Clone, Copy)]
struct Layout {
    size: usize,
    /// From one sticker of a face to the next, down and across.
    step: [usize; 2],
    /// From one face to the next.
    pitch: [usize; 2],
}

impl Layout {
    /// The spacing that fits the picture. If none does, the error is that of the one that comes nearest.
    fn of(node: Node<'_>, page: &Page<'_>) -> Result<Self, Error> {
        let layout = |(size, step, rows, columns)| Self {
            size,
            step: [1, step],
            pitch: [size + rows, size * step + columns],
        };
        let layouts = iproduct!([3, 2], 1..=3, 0..=1, 0..=3).map(layout);
        let misfit = |layout: &Self| {
            let faces = layout.faces(page).len().abs_diff(6);
            layout.strays(page).count() + layout.gaps(page).len() + faces * layout.size.pow(2)
        };
        let best = layouts.min_by_key(misfit).expect("there are layouts");
        let (size, faces) = (best.size, best.faces(page).len());
        let remedy = format!(
            "draw six faces of {size} by {size} evenly spaced characters, with `.` for a blank sticker"
        );
        if let Some(stray) = best.strays(page).next() {
            return Err(node.error_at(stray.text, format!("this `{}` is out of line", stray.text), remedy));
        }
        if let Some(&[row, column]) = best.gaps(page).iter().min() {
            let nearest = page.iter().min_by_key(|([r, c], _)| (r.abs_diff(row), c.abs_diff(column)));
            let at = nearest.map_or("", |(_, mark)| mark.text);
            return Err(node.error_at(at, "a face has a sticker missing near here", remedy));
        }
        if faces != 6 {
            return Err(node.error(format!("a cube has 6 faces, but the net has {faces}"), remedy));
        }
        Ok(best)
    }

    fn stickers(self) -> impl Iterator<Item = Spot> {
        iproduct!(0..self.size, 0..self.size).map(Spot::from)
    }

    fn spot(self, face: Spot, within: Spot) -> Spot {
        [0, 1].map(|axis| face[axis] * self.pitch[axis] + within[axis] * self.step[axis])
    }

    /// Whether this row (axis 0) or column (axis 1) is one that has stickers.
    fn has_stickers(self, spot: Spot, axis: usize) -> bool {
        let within = spot[axis] % self.pitch[axis];
        within.is_multiple_of(self.step[axis]) && within / self.step[axis] < self.size
    }

    fn faces(self, page: &Page<'_>) -> Vec<Spot> {
        let stickers = page.keys().filter(|&&spot| self.has_stickers(spot, 0) && self.has_stickers(spot, 1));
        stickers.map(|spot| [0, 1].map(|axis| spot[axis] / self.pitch[axis])).sorted().dedup().collect()
    }

    /// The places on faces that have no sticker.
    fn gaps(self, page: &Page<'_>) -> Vec<Spot> {
        let on_face = |face| self.stickers().map(move |within| self.spot(face, within));
        self.faces(page).into_iter().flat_map(on_face).filter(|spot| !page.contains_key(spot)).collect()
    }

    /// What stands between the stickers, other than straight lines that join them.
    fn strays<'p, 'a>(self, page: &'p Page<'a>) -> impl Iterator<Item = &'p Mark<'a>> {
        let is_stray = move |spot: Spot, mark: &Mark| match [0, 1].map(|axis| self.has_stickers(spot, axis)) {
            [true, true] => false,
            [true, false] => mark.sticker.arcs() != [[1, 3]],
            [false, true] => mark.sticker.arcs() != [[0, 2]],
            [false, false] => true,
        };
        page.iter().filter(move |&(&spot, mark)| is_stray(spot, mark)).map(|(_, mark)| mark)
    }
}

/// Where each face lands on the cube.
fn fold(node: Node<'_>, page: &Page<'_>, layout: Layout) -> Result<Vec<(Spot, StickerAxes)>, Error> {
    let refuse = |face, message| {
        let remedy = "lay the six faces out as one of the 11 nets of a cube, such as a cross";
        node.error_at(page[&layout.spot(face, [0, 0])].text, message, remedy)
    };
    let mut loose = layout.faces(page);
    let mut folded = vec![(loose.remove(0), StickerAxes { normal: FRONT, north: UP })];
    let mut next = 0;
    while let Some(&([row, column], frame)) = folded.get(next) {
        let beside = [
            [row.wrapping_sub(1), column],
            [row, column + 1],
            [row + 1, column],
            [row, column.wrapping_sub(1)],
        ];
        for (side, face) in beside.into_iter().enumerate() {
            let Some(index) = loose.iter().position(|&other| other == face) else { continue };
            let landed = frame.beyond(side);
            if folded.iter().any(|(_, other)| other.normal == landed.normal) {
                return Err(refuse(face, "the net does not fold into a cube: this face lands on another"));
            }
            folded.push((loose.remove(index), landed));
        }
        next += 1;
    }
    loose.first().map_or(Ok(folded), |&face| Err(refuse(face, "this face is not joined to the first")))
}
