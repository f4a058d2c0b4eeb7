//! Each piece from its six sides, with the stickers in place.

use super::blocks::{self, Block};
use super::sheet::{BOLD, CENTRED, FAINT, Figure, Section, at, flow, line, shortened, sticker, text};
use super::{Artwork, Paper, up};
use crate::geometry::{Bounds, transform};
use crate::model::Side;
use crate::model::paint::{Facelet, upright, usual_up};
use itertools::Itertools;

/// The edge of a square, unless the piece is too long for that.
const SQUARE: f64 = 10.0;

impl Artwork<'_> {
    pub(super) fn piece_sheets(&self, paper: Paper) -> Vec<String> {
        let section = |part: usize| {
            let (label, name) = (&self.labels[part], self.name(part));
            let known_as = if *label == name { String::new() } else { format!(": {}", shortened(&name, 48)) };
            let views = Side::ALL.into_iter().flat_map(|side| self.views(part, side));
            Section {
                heading: format!("Piece {label}{known_as}"),
                remark: format!("{} stickers", self.facelets(part).len()),
                figures: [self.portrait(part)].into_iter().chain(views).collect(),
            }
        };
        let notes = [
            "Each piece is drawn with its axes, and then seen from the end of each axis. A square gives the number of its sticker and its cell.",
            "The white notch is on the sticker's top edge. The filler, X, may lie any way up.",
        ];
        let pages = flow((0..self.design.parts.len()).map(section).collect(), paper);
        self.bind(pages, paper, "Where the stickers go", notes)
    }

    /// The piece as its model draws it: x to the right, y down and z away.
    fn portrait(&self, part: usize) -> Figure {
        let cells = self.design.parts[part].cells.iter().map(|&[x, y, z]| [x, -y, -z]);
        let blocks = cells.clone().map(|cell| Block { cell, part, is_pale: false }).collect();
        let drawing = blocks::draw(blocks, Bounds::of(cells), 16.0);
        let axes = line("M0 0h5M0 0v5M0 0l3 -2.4", "#5c6470", 0.2)
            + &text([5.6, 0.8], 2.4, &[FAINT], "x")
            + &text([0.0, 7.4], 2.4, &[FAINT, CENTRED], "y")
            + &text([3.5, -2.5], 2.4, &[FAINT], "z");
        Figure { size: [27.0, 21.0], svg: at([1.0, 6.0], &axes) + &at([9.5, 4.0], &drawing.svg) }
    }

    /// The facelets that face one way. Those that others hide get a view of their own.
    fn views(&self, part: usize, side: Side) -> Vec<Figure> {
        let top = usual_up(side);
        let turn = upright(side.normal(), top.normal());
        let frame = Bounds::of(self.design.parts[part].cells.iter().map(|&cell| transform(&turn, cell)));
        let [wide, high, _] = frame.size().map(f64::from);
        let square = SQUARE.min(180.0 / wide.max(high));

        let facing = self.facelets(part).iter().filter(|facelet| facelet.normal == side.normal());
        let seen = facing.map(|facelet| (transform(&turn, facelet.cell), facelet));
        let seen = seen.sorted_by_key(|&([x, y, z], _)| (x, y, -z)).collect_vec();
        let mut layers = Vec::<String>::new();
        for column in seen.chunk_by(|a, b| a.0[..2] == b.0[..2]) {
            layers.resize(layers.len().max(column.len()), String::new());
            for (layer, &([x, y, _], facelet)) in layers.iter_mut().zip(column) {
                let corner =
                    [f64::from(x - frame.low[0]) * square, 4.0 + f64::from(frame.high[1] - y) * square];
                let degrees = match transform(&turn, up(facelet)) {
                    [0, 1, 0] => 0,
                    [1, 0, 0] => 90,
                    [0, -1, 0] => 180,
                    _ => 270,
                };
                let svg = self.square(facelet, degrees);
                *layer +=
                    &at(corner, &format!("<g transform=\"scale({:.3})\">\n{svg}</g>\n", square / SQUARE));
            }
        }
        let figure = |(layer, svg): (usize, String)| {
            let caption =
                if layer == 0 { format!("from {}", side.name()) } else { format!("{}, hidden", side.name()) };
            let size = [(wide * square).max(if layer == 0 { SQUARE } else { 13.0 }), 4.0 + high * square];
            Figure { size, svg: text([0.0, 2.4], 2.5, &[FAINT], &caption) + &svg }
        };
        layers.into_iter().enumerate().map(figure).collect()
    }

    /// A sticker turned clockwise, with its number and cell upright on it.
    fn square(&self, facelet: &Facelet, degrees: u32) -> String {
        let notch = r##"<path d="M5 0.3l1.5 1.6h-3z" fill="#fff" stroke="#20242b" stroke-width="0.12"/>"##;
        let notch = if facelet.picture.is_some() { notch } else { "" };
        format!(
            "<g transform=\"rotate({degrees} 5 5)\">\n{}{notch}</g>\n\
             <rect x=\"2.2\" y=\"2.6\" width=\"5.6\" height=\"4.8\" rx=\"0.8\" fill=\"#fff\" fill-opacity=\"0.88\"/>\n{}{}",
            sticker(facelet, SQUARE),
            text([5.0, 4.9], 2.2, &[BOLD, CENTRED], &self.sticker_number(facelet)),
            text([5.0, 6.8], 1.7, &[CENTRED], &facelet.cell.iter().join(",")),
        )
    }
}
