//! Draws a packing on the square or cube grid, with its layers side by side.

use super::labels::{labels, legend};
use super::terminal::Ink;
use crate::model::{Cell, Grid, Packing, Placement};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// Layers that would pass this column go on to a new band below.
const PAGE_WIDTH: usize = 100;
/// Cells in the widest layer that is worth drawing.
const WIDEST_LAYER: usize = 500;
/// A drawing may have this many positions per cell, beyond [`SMALL_DRAWING`].
const POSITIONS_PER_CELL: usize = 16;
const SMALL_DRAWING: usize = 10_000;

/// The lines of the drawing, unless the grid is another or the target is too wide or too sparse for one.
pub fn draw(packing: &Packing, placements: &[Placement], ink: Ink) -> Option<Vec<String>> {
    if !matches!(packing.grid, Grid::Square | Grid::Cube) {
        return None;
    }
    let mut owners: FxHashMap<Cell, Option<usize>> = packing.target().map(|cell| (cell, None)).collect();
    for (index, placement) in placements.iter().enumerate() {
        owners.extend(placement.cells.iter().map(|&cell| (cell, Some(index))));
    }
    let span = |axis: usize| owners.keys().map(|cell| cell[axis]).minmax().into_option();
    let spans = [span(0)?, span(1)?, span(2)?];
    let size = spans.map(|(low, high)| (high.abs_diff(low) as usize).saturating_add(1));
    let positions = size.into_iter().fold(1, usize::saturating_mul);
    if size[0] > WIDEST_LAYER || positions > SMALL_DRAWING + POSITIONS_PER_CELL * owners.len() {
        return None;
    }
    let [xs, ys, zs] = spans.map(|(low, high)| low..=high);

    let labels = labels(placements);
    let width = labels.first().map_or(1, String::len) + 1;
    let painted =
        labels.iter().enumerate().map(|(index, label)| ink.paint(&format!("{label:width$}"), index));
    let (painted, hole, outside) = (painted.collect_vec(), format!("{:width$}", "."), " ".repeat(width));
    let look = |cell: Cell| match owners.get(&cell) {
        Some(&Some(index)) => painted[index].as_str(),
        Some(None) => &hole,
        None => &outside,
    };
    let mut lines = Vec::new();
    for band in zs.collect_vec().chunks((PAGE_WIDTH / (size[0] * width + 2)).max(1)) {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        for y in ys.clone() {
            let mut rows = band.iter().map(|&z| xs.clone().map(|x| look([x, y, z])).collect::<String>());
            lines.push(rows.join(if ink == Ink::Plain { "| " } else { " | " }).trim_end().to_owned());
        }
    }
    lines.extend(legend(placements, &labels));
    Some(lines)
}
