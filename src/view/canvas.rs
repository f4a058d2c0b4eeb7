//! Lays short texts out in columns, rows and layers, with the layers side by side.

use super::terminal::Ink;
use itertools::Itertools;

/// Layers that would pass this column go on to a new band below.
const PAGE_WIDTH: usize = 100;
/// Columns in the widest layer that is worth drawing.
const WIDEST_LAYER: usize = 500;
/// A drawing may have this many positions per text, beyond [`SMALL_DRAWING`].
const POSITIONS_PER_TEXT: usize = 16;
const SMALL_DRAWING: usize = 10_000;

pub struct Text {
    /// Column, row and layer.
    pub position: [i64; 3],
    pub words: String,
    /// The number of its background.
    pub paint: Option<usize>,
}

/// The lines, unless they would be too wide or too sparse. Each text takes up `span` columns.
pub fn render(mut texts: Vec<Text>, span: usize, ink: Ink) -> Option<Vec<String>> {
    let range = |axis: usize| texts.iter().map(|text| text.position[axis]).minmax().into_option();
    let ranges = [range(0)?, range(1)?, range(2)?];
    let size = ranges.map(|(low, high)| (high - low + 1) as usize);
    let positions = size.into_iter().fold(1, usize::saturating_mul);
    if size[0] > WIDEST_LAYER || positions > SMALL_DRAWING + POSITIONS_PER_TEXT * texts.len() {
        return None;
    }
    let step = (texts.iter().map(|text| text.words.chars().count()).max()? + 1).div_ceil(span);
    let (width, layer_width) = (step * span, (size[0] + span - 1) * step);

    // Each row of each layer, with the width that it has reached.
    let mut rows = vec![(String::new(), 0); size[1] * size[2]];
    texts.sort_by_key(|text| text.position[0]);
    for Text { position, words, paint } in texts {
        let [x, y, z] = [0, 1, 2].map(|axis| (position[axis] - ranges[axis].0) as usize);
        let (row, reached) = &mut rows[z * size[1] + y];
        let Some(gap) = (x * step).checked_sub(*reached) else { continue };
        let padded = format!("{words:width$}");
        *row += &" ".repeat(gap);
        *row += &paint.map_or_else(|| padded.clone(), |number| ink.paint(&padded, number));
        *reached = x * step + width;
    }
    let rows = rows.into_iter().map(|(row, reached)| row + &" ".repeat(layer_width - reached)).collect_vec();

    let mut lines = Vec::new();
    for band in rows.chunks(size[1] * (PAGE_WIDTH / (layer_width + 2)).max(1)) {
        if !lines.is_empty() {
            lines.push(String::new());
        }
        let bar = if ink == Ink::Plain { "| " } else { " | " };
        lines.extend((0..size[1]).map(|y| band[y..].iter().step_by(size[1]).join(bar).trim_end().to_owned()));
    }
    Some(lines)
}
