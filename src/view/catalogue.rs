//! The pieces of a packing as text, side by side.

use super::canvas::{Text, render};
use super::layers::{cell_text, span};
use super::terminal::{Ink, printable};
use crate::geometry::Tile;
use crate::model::{Packing, Piece};

const PAGE_WIDTH: usize = 100;
const GAP: usize = 4;

impl Packing {
    /// Draws each piece under its name, with a newline after each line.
    pub fn draw_pieces(&self) -> String {
        let tile = Tile::of(self.grid);
        let block = |piece: &Piece| {
            let tag = piece.tag.as_ref().map(|tag| format!(" ({tag})")).unwrap_or_default();
            let copies = if piece.min == piece.max && piece.min != 1 {
                format!(" x{}", piece.min)
            } else {
                String::new()
            };
            let text = |&cell| Text { words: tile.symbol(cell).into(), ..cell_text(tile, cell, "", None) };
            let lines =
                render(piece.cells.iter().map(text).collect(), span(tile), Ink::Plain).unwrap_or_default();
            [vec![printable(&format!("{}{tag}{copies}", piece.name))], lines].concat()
        };
        let (mut bands, mut width) = (Vec::<Vec<String>>::new(), PAGE_WIDTH);
        for lines in self.pieces.iter().map(block) {
            let own = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
            if width + own > PAGE_WIDTH {
                bands.push(Vec::new());
                width = 0;
            }
            let band = bands.last_mut().expect("the first piece has begun one");
            band.resize(band.len().max(lines.len()), String::new());
            band.iter_mut().zip(lines).for_each(|(row, line)| *row = format!("{row:width$}{line}"));
            width += own + GAP;
        }
        itertools::join(bands.iter().map(|band| band.join("\n") + "\n"), "\n")
    }
}
