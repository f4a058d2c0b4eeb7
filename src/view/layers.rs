//! Draws a packing on any grid, with its layers side by side.

use super::canvas::{Text, render};
use super::labels::{labels, legend};
use super::terminal::{Ink, printable};
use crate::geometry::{Picture, Tile, sides, wrapped};
use crate::model::{Cell, Packing, Placement};
use rustc_hash::FxHashMap;

/// Longer marks are cut short.
const LONGEST_MARK: usize = 12;

/// The target with a short text in each cell, unless it is too wide or too sparse to draw.
///
/// `text` is given a position in the target's cells. Texts are aligned to the right, and on the triangle grids
/// each is followed by `^` or `v`.
pub(crate) fn draw_target(packing: &Packing, text: impl FnMut(usize) -> String) -> Option<Vec<String>> {
    let tile = Tile::of(packing.grid);
    let words: Vec<String> = (0..packing.target.len()).map(text).collect();
    let width = words.iter().map(|words| words.chars().count()).max()?;
    let texts = packing.target().zip(words);
    let texts =
        texts.map(|(cell, words)| cell_text(tile, shown(packing, cell), &format!("{words:>width$}"), None));
    render(texts.collect(), span(tile), Ink::Plain)
}

/// The lines of the drawing, unless the target is too wide or too sparse for one.
pub fn draw(packing: &Packing, placements: &[Placement], ink: Ink) -> Option<Vec<String>> {
    let tile = Tile::of(packing.grid);
    let mut owners: FxHashMap<Cell, Option<usize>> = packing.target().map(|cell| (cell, None)).collect();
    for (index, placement) in placements.iter().enumerate() {
        owners.extend(placement.cells.iter().map(|&cell| (cell, Some(index))));
    }
    let labels = labels(&packing.pieces, placements);
    let mut cells: Vec<_> = owners.into_iter().collect();
    cells.sort_unstable();
    let mut texts: Vec<Text> = (cells.into_iter())
        .map(|(cell, owner)| {
            cell_text(tile, shown(packing, cell), owner.map_or(".", |index| &labels[index]), owner)
        })
        .collect();
    let marks = mark_texts(packing, placements);
    let mut lines = if marks.is_empty() {
        render(texts, span(tile), ink)?
    } else {
        texts.iter_mut().for_each(|text| text.position = spread(tile, text.position));
        texts.extend(marks);
        render(texts, 1, ink)?
    };
    lines.extend(legend(placements, &labels));
    Some(lines)
}

/// Where a cell is drawn. Rows keep the order in which the puzzle's file draws them.
fn shown(packing: &Packing, [x, y, z]: Cell) -> Cell {
    [x, if packing.y_up { y.saturating_neg() } else { y }, z]
}

/// The columns of a picture that one cell takes up.
pub fn span(tile: Tile) -> usize {
    if tile.picture() == Picture::Staggered { 2 } else { 1 }
}

pub fn cell_text(tile: Tile, cell: Cell, words: &str, paint: Option<usize>) -> Text {
    let mut words = words.to_owned();
    words.extend((tile.picture() == Picture::Alternating).then(|| tile.symbol(cell)));
    Text { position: tile.position(cell), words, paint }
}

/// Makes room for a ring of marks round each cell.
fn spread(tile: Tile, [column, row, layer]: [i64; 3]) -> [i64; 3] {
    [column * 4 / span(tile) as i64, row * 3, layer]
}

/// The marks of the placements that have a motion, each beside its cell and painted by its label.
fn mark_texts(packing: &Packing, placements: &[Placement]) -> Vec<Text> {
    let tile = Tile::of(packing.grid);
    let marked = packing.pieces.iter().filter(|piece| !piece.marks.is_empty());
    let marked: FxHashMap<_, _> = marked.map(|piece| (piece.name.as_str(), piece)).collect();
    let mut texts = Vec::new();
    for placement in placements {
        let (Some(piece), Some(motion)) = (marked.get(placement.piece.as_str()), &placement.motion) else {
            continue;
        };
        // The answer is unchecked, so its motion may hold any numbers.
        let turn = |cell: Cell| {
            motion.rotation.map(|row| (0..3).map(|k| i128::from(row[k]) * i128::from(cell[k])).sum::<i128>())
        };
        texts.extend(piece.marks.iter().filter_map(|mark| {
            let turned = turn(piece.cells[mark.cell]);
            let moved = |axis: usize| i32::try_from(turned[axis] + i128::from(motion.shift[axis])).ok();
            let cell = wrapped(packing.wrap, [moved(0)?, moved(1)?, moved(2)?]);
            let (side, _) =
                sides(packing.grid, cell).find(|side| side.1.map(i128::from) == turn(mark.toward))?;
            let ([column, row, layer], [right, down]) =
                (spread(tile, tile.position(cell)), offset(tile, side));
            let words = printable(&packing.labels[mark.label]).chars().take(LONGEST_MARK).collect();
            let paint = Some(mark.label.min(packing.partners[mark.label]));
            Some(Text { position: [column + right, row + down, layer], words, paint })
        }));
    }
    texts
}

/// Where in the ring a side's mark stands. The front and back take places that no edge needs.
fn offset(tile: Tile, side: &str) -> [i64; 2] {
    let toward = |less: char, more: char| i64::from(side.contains(more)) - i64::from(side.contains(less));
    match (side, tile) {
        ("front", Tile::Hex) => [0, -1],
        ("back", Tile::Hex) => [0, 1],
        ("front", _) => [-1, -1],
        ("back", _) => [1, 1],
        (_, Tile::Triangle) if side.len() == 2 => [toward('w', 'e'), 0],
        _ => [toward('w', 'e'), toward('n', 's')],
    }
}
