//! One face in lines of text: the outlines of its pieces, and the layers of its assembly.

use crate::model::{Cell, Cube, Face, Placement, Side};
use crate::view::labels::labels_of;
use crate::view::terminal::{Ink, printable};
use itertools::Itertools;
use std::collections::BTreeMap;

/// Indexed by the arms that meet: up 1, down 2, left 4, right 8.
const JOINTS: [char; 16] = [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// A short label for each physical piece.
pub struct Labels<'a> {
    /// By name and copy, with the piece's place in the palette.
    labels: BTreeMap<(&'a str, Option<u32>), (String, usize)>,
    width: usize,
    ink: Ink,
}

impl<'a> Labels<'a> {
    pub fn new(names: &[String], faces: &'a [Face], ink: Ink) -> Self {
        let placements = faces.iter().flat_map(|face| &face.placements);
        let pieces =
            placements.map(|placement| (placement.piece.as_str(), placement.copy)).unique().collect_vec();
        let names = names.iter().map(String::as_str).collect_vec();
        let labels = labels_of(&names, &pieces.iter().map(|piece| piece.0).collect_vec());
        let labels: BTreeMap<_, _> = pieces.into_iter().zip(labels.into_iter().zip(0..)).collect();
        let width = labels.values().map(|(label, _)| label.len()).max().unwrap_or(1);
        Self { labels, width, ink }
    }

    /// What the labels stand for, unless they are the pieces' own names.
    pub fn legend(&self) -> String {
        if self.labels.iter().all(|((name, copy), (label, _))| name == label && copy.is_none()) {
            return String::new();
        }
        let entries =
            self.labels.iter().sorted_by_key(|(_, (_, index))| index).map(|((name, copy), (label, _))| {
                let name = printable(name);
                format!("{label}={name}{}", copy.iter().map(|copy| format!("#{copy}")).join(""))
            });
        format!("Pieces: {}.", entries.format(", "))
    }

    fn of(&self, placement: &'a Placement) -> &(String, usize) {
        &self.labels[&(placement.piece.as_str(), placement.copy)]
    }
}

/// A character, and the place in the palette of its background.
type Glyph = (char, Option<usize>);

pub struct Panel {
    lines: Vec<Vec<Glyph>>,
    ink: Ink,
}

impl Panel {
    pub fn new(face: &Face, number: usize, cube: Cube, labels: &Labels) -> Self {
        let owners: BTreeMap<Cell, &(String, usize)> = (face.placements.iter())
            .flat_map(|placement| placement.cells.iter().map(|&cell| (cell, labels.of(placement))))
            .collect();
        let mut lines = vec![text(&format!("{number}: side {}", face.side.name()), None).collect()];
        let square = |row: i32, column: i32| {
            let inside = [row, column].iter().all(|step| (0..cube.edge).contains(step));
            owners.get(&seen_from_outside(cube, face.side, row, column)).copied().filter(|_| inside)
        };
        lines.extend(outlines(cube.edge, labels.width + 2, square));
        let width = labels.width + usize::from(labels.width > 1);
        for y in 0..cube.edge {
            let mut line = Vec::new();
            for (z, x) in (0..cube.edge).cartesian_product(0..cube.edge) {
                line.extend(text(
                    if x > 0 {
                        ""
                    } else if z > 0 {
                        "|"
                    } else {
                        " "
                    },
                    None,
                ));
                let owner = owners.get(&[cube.low[0] + x, cube.low[1] + y, cube.low[2] + z]);
                let (label, fill) = owner.map_or((".", None), |(label, index)| (label, Some(*index)));
                line.extend(text(&format!("{label:>width$}"), fill));
            }
            lines.push(line);
        }
        Self { lines, ink: labels.ink }
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// One line, padded to `width` columns.
    pub fn line(&self, index: usize, width: usize) -> String {
        let line = &self.lines[index];
        let runs = line.chunk_by(|a, b| a.1 == b.1).map(|run| {
            let letters: String = run.iter().map(|&(letter, _)| letter).collect();
            run[0].1.map_or_else(|| letters.clone(), |fill| self.ink.paint(&letters, fill))
        });
        runs.collect::<String>() + &" ".repeat(width - line.len())
    }
}

fn text(letters: &str, fill: Option<usize>) -> impl Iterator<Item = Glyph> {
    letters.chars().map(move |letter| (letter, fill))
}

/// The squares of a face with their labels, and a wall wherever two pieces meet.
fn outlines<'a>(
    edge: i32,
    width: usize,
    square: impl Fn(i32, i32) -> Option<&'a (String, usize)>,
) -> Vec<Vec<Glyph>> {
    let piece = |row, column| square(row, column).map(|&(_, index)| index);
    let wall_above = |row, column| piece(row - 1, column) != piece(row, column);
    let wall_before = |row, column| piece(row, column - 1) != piece(row, column);
    let mut lines = Vec::new();
    for row in 0..=edge {
        let (mut top, mut middle) = (Vec::new(), Vec::new());
        for column in 0..=edge {
            let glyph = |wall: char| (wall, piece(row, column).filter(|_| wall == ' '));
            let (above, before) = (wall_above(row, column), wall_before(row, column));
            let arms = [wall_before(row - 1, column), before, wall_above(row, column - 1), above];
            top.push(glyph(JOINTS[arms.iter().rfold(0, |joint, &arm| 2 * joint + usize::from(arm))]));
            middle.push(glyph(if before { '│' } else { ' ' }));
            if column < edge {
                top.extend(vec![glyph(if above { '─' } else { ' ' }); width]);
                let label = square(row, column).map_or("", |(label, _)| label);
                middle.extend(text(&format!("{label:^width$}"), piece(row, column)));
            }
        }
        lines.extend([top, middle]);
    }
    lines.pop();
    lines
}

/// The cell at a row and column of a side. Down is y, or z on the top and the bottom; nothing is mirrored.
fn seen_from_outside(cube: Cube, side: Side, row: i32, column: i32) -> Cell {
    let last = cube.edge - 1;
    let offset = match side.normal() {
        [1, _, _] => [last, row, column],
        [-1, _, _] => [0, row, last - column],
        [_, 1, _] => [column, last, row],
        [_, -1, _] => [column, 0, last - row],
        [_, _, 1] => [last - column, row, last],
        _ => [column, row, 0],
    };
    [0, 1, 2].map(|axis| cube.low[axis] + offset[axis])
}
