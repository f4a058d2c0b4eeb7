//! Nets, foldings and walks in the terminal.

mod folding;
pub(crate) mod page;
pub(crate) mod svg;
mod trail;
mod walk;

use crate::geometry::Bounds;
use crate::model::net::Net;
use crate::view::Ink;
use itertools::Itertools;

impl Net {
    /// A flat net as a map that folds; a polycube as layers side by side, as in a model file.
    pub fn draw(&self) -> String {
        let [width, height, depth] = Bounds::of(self.cells.iter().copied()).size().map(|side| side as usize);
        let layer = (if depth == 1 { " " } else { "." }).repeat(width);
        let mut rows = vec![vec![layer; depth].join(" | ").into_bytes(); height];
        for [x, y, z] in self.cells.iter().map(|cell| cell.map(|part| part as usize)) {
            rows[y][z * (width + 3) + x] = b'#';
        }
        rows.iter().map(|row| String::from_utf8_lossy(row).trim_end().to_owned() + "\n").collect()
    }
}

/// Characters, each perhaps with the number of a colour. It grows as it is written on.
#[derive(Default)]
struct Page(Vec<Vec<(char, Option<usize>)>>);

impl Page {
    fn write(&mut self, (row, column): (usize, usize), text: &str, colour: Option<usize>) {
        self.0.resize_with(self.0.len().max(row + 1), Vec::new);
        let line = &mut self.0[row];
        line.resize(line.len().max(column + text.len()), (' ', None));
        line[column..].iter_mut().zip(text.chars()).for_each(|(place, letter)| *place = (letter, colour));
    }

    fn finish(&self, ink: Ink) -> String {
        let mut text = String::new();
        for line in &self.0 {
            for run in line.chunk_by(|a, b| a.1 == b.1) {
                let letters: String = run.iter().map(|&(letter, _)| letter).collect();
                text += &run[0].1.map(|colour| ink.paint(&letters, colour)).unwrap_or(letters);
            }
            text.push('\n');
        }
        text
    }
}

/// Columns, each as wide as its widest entry.
fn table<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows = std::iter::once(heading.map(str::to_owned)).chain(rows).collect_vec();
    let widths: [usize; N] = std::array::from_fn(|k| rows.iter().map(|row| row[k].len()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let padded = |(entry, width): (&String, usize)| entry.clone() + &" ".repeat(width - entry.len());
        row.iter().zip(widths).map(padded).join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
