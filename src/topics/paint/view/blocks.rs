//! Cells drawn as blocks, seen from the front, a little above and a little to the right.

use super::sheet::Figure;
use crate::geometry::Bounds;
use crate::model::Cell;
use itertools::Itertools;

/// How far right and up a step away from the reader leads.
const DEPTH: [f64; 2] = [0.42, 0.34];

/// Okabe and Ito's colours, which colour-blind readers can tell apart, and a grey.
const COLOURS: [[u8; 3]; 8] = [
    [230, 159, 0],
    [86, 180, 233],
    [0, 158, 115],
    [240, 228, 66],
    [0, 114, 178],
    [213, 94, 0],
    [204, 121, 167],
    [153, 153, 153],
];

pub struct Block {
    /// With y up and z toward the reader.
    pub cell: Cell,
    pub part: usize,
    pub is_pale: bool,
}

/// A part's colour, mixed with so much white and then lit so brightly.
pub fn colour(part: usize, white: f64, light: f64) -> String {
    let mixed = |value: u8| ((f64::from(value) * (1.0 - white) + 255.0 * white) * light) as u8;
    let [red, green, blue] = COLOURS[part % COLOURS.len()].map(mixed);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Draws blocks that lie within `frame`, so that it is `most` across or down.
pub fn draw(blocks: Vec<Block>, frame: Bounds, most: f64) -> Figure {
    let [wide, high, deep] = frame.size().map(f64::from);
    let size = [wide + DEPTH[0] * deep, high + DEPTH[1] * deep];
    let unit = most / size[0].max(size[1]);
    let (dx, dy) = (DEPTH[0] * unit, DEPTH[1] * unit);
    let mut svg = String::new();
    for block in blocks.iter().sorted_by_key(|block| (block.cell[2], block.cell[1], block.cell[0])) {
        let away = f64::from(frame.high[2] - block.cell[2]);
        let x = f64::from(block.cell[0] - frame.low[0]) * unit + away * dx;
        let y = f64::from(frame.high[1] - block.cell[1]) * unit + (deep - away) * dy;
        let (white, stroke) = if block.is_pale { (0.78, "#9aa1ab") } else { (0.0, "#20242b") };
        let sides = [
            (format!("M{x:.2} {y:.2}h{unit:.2}v{unit:.2}h-{unit:.2}z"), colour(block.part, white, 1.0)),
            (
                format!("M{x:.2} {y:.2}l{dx:.2} -{dy:.2}h{unit:.2}l-{dx:.2} {dy:.2}z"),
                colour(block.part, 0.35 + 0.65 * white, 1.0),
            ),
            (
                format!("M{:.2} {y:.2}l{dx:.2} -{dy:.2}v{unit:.2}l-{dx:.2} {dy:.2}z", x + unit),
                colour(block.part, white, 0.82),
            ),
        ];
        for (path, fill) in sides {
            svg += &format!("<path d=\"{path}\" fill=\"{fill}\" stroke=\"{stroke}\"/>\n");
        }
    }
    let svg = format!("<g stroke-width=\"0.14\" stroke-linejoin=\"round\">\n{svg}</g>\n");
    Figure { size: size.map(|along| along * unit), svg }
}
