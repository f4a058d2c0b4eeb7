//! The stickers at true size, each above its label.

use super::paper::{MARGIN, TOP};
use super::sheet::{BOLD, CENTRED, FAINT, RIGHT, at, line, shortened, sticker, text};
use super::{Artwork, Printing, direction_name, up};
use crate::model::paint::Facelet;
use itertools::Itertools;
use std::collections::BTreeMap;

/// The least width of a label, its height, and the space beside it.
const LABEL: [f64; 2] = [18.0, 7.2];
const GAP: f64 = 3.5;

impl Artwork<'_> {
    pub(super) fn sticker_sheets(&self, Printing { cell, paper }: Printing) -> Vec<String> {
        let pitch = [cell.max(LABEL[0]) + GAP, cell + LABEL[1]];
        let [width, height] = paper.room();
        let (columns, rows) = (((width + GAP) / pitch[0]) as usize, (height / pitch[1]) as usize);
        let edge = self.edge() as usize;
        let (across, down) = (columns / edge, rows / edge);

        // A picture keeps its shape if it fits on a page. The filler takes the places that are left.
        let place = |picture: usize, [column, row]: [usize; 2]| match across * down {
            0 => (picture * edge + row) * edge + column,
            blocks => {
                let (page, block) = (picture / blocks, picture % blocks);
                (page * rows + block / across * edge + row) * columns + block % across * edge + column
            }
        };
        let all = (0..self.design.parts.len())
            .flat_map(|part| self.facelets(part).iter().map(move |one| (part, one)));
        let (mut places, mut fillers) = (BTreeMap::new(), Vec::new());
        for (part, facelet) in all {
            match facelet.picture {
                Some(picture) => {
                    places
                        .insert(place(picture, facelet.uvs[0].map(|along| along as usize)), (part, facelet));
                }
                None => fillers.push((part, facelet)),
            }
        }
        let free = (0..).filter(|place| !places.contains_key(place)).zip(fillers).collect_vec();
        places.extend(free);

        let mut pages = Vec::new();
        for (place, (part, facelet)) in places {
            if place / (columns * rows) == pages.len() {
                pages.push(at([MARGIN, paper.size()[1] - 17.0], &ruler(cell)));
            }
            let (column, row) = ((place % columns) as f64, (place / columns % rows) as f64);
            let corner = [MARGIN + column * pitch[0], TOP + row * pitch[1]];
            pages[place / (columns * rows)] += &at(corner, &self.labelled(part, facelet, cell));
        }
        let notes = [
            "Cut along the thin lines. Under each sticker: its piece and its number (picture.square, or X for the filler), then the cell,",
            "the direction that it faces, and after the arrow the direction of its top edge. The sheets of pieces show each one in place.",
        ];
        self.bind(pages, paper, "Stickers", notes)
    }

    fn labelled(&self, part: usize, facelet: &Facelet, cell: f64) -> String {
        let (label, right) = (&self.labels[part], cell.max(LABEL[0]));
        let piece = match *label == facelet.piece {
            true => label.clone(),
            false => format!("{label}: {}", shortened(&facelet.piece, 9)),
        };
        let place = format!("{} {}", facelet.cell.iter().join(","), direction_name(facelet.normal));
        [
            sticker(facelet, cell),
            text([0.0, cell + 2.7], 2.2, &[BOLD], &piece),
            text([right, cell + 2.7], 2.2, &[BOLD, RIGHT], &self.sticker_number(facelet)),
            text([0.0, cell + 5.2], 2.2, &[FAINT], &place),
            text([right, cell + 5.2], 2.2, &[FAINT, RIGHT], &format!("↑ {}", direction_name(up(facelet)))),
        ]
        .concat()
    }
}

fn ruler(cell: f64) -> String {
    let tick =
        |mm: u32| format!("M{mm} 0v{}", [2.6, 1.0, 1.0, 1.0, 1.0, 1.8, 1.0, 1.0, 1.0, 1.0][mm as usize % 10]);
    let mut svg = line(&format!("M0 0H100{}", (0..=100).map(tick).join("")), "#20242b", 0.12);
    for mm in (0..=100).step_by(10) {
        svg += &text([f64::from(mm), 5.2], 2.2, &[CENTRED], &mm.to_string());
    }
    let cell = (cell * 100.0).round() / 100.0;
    svg + &text([107.0, 1.8], 2.6, &[BOLD], "Print at 100%, not \"fit to page\".")
        + &text([107.0, 5.2], 2.6, &[FAINT], &format!("This ruler is 100 mm long, and a sticker {cell} mm."))
}
