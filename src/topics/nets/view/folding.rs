//! A folding as a labelled net and three tables, and a shape that does not fold.

use super::{Page, table};
use crate::model::Cell;
use crate::model::net::{BoxSize, Facing, Folding, Misfold, NetFace, NetMap, Transition};
use crate::view::Ink;
use itertools::Itertools;

/// A larger net would not fit on a screen, nor its labels in their squares.
const MOST_SQUARES_DRAWN: usize = 200;
/// Rows or columns of the largest map that is drawn to show a fault.
const LARGEST_MAP_DRAWN: usize = 200;

/// A to Z, then AA and so on.
fn square_name(index: usize) -> String {
    let digits = std::iter::successors(Some(index), |rest| (rest / 26).checked_sub(1));
    digits.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect_vec().into_iter().rev().collect()
}

fn seam_name(step: &Transition) -> String {
    square_name(step.seam).to_lowercase()
}

fn edge_name(square: usize, side: Facing) -> String {
    format!("{} {}", square_name(square), side.edge())
}

fn axis_name(vector: Cell) -> String {
    let named = vector.iter().zip(['x', 'y', 'z']).filter(|&(&part, _)| part != 0);
    named.map(|(&part, name)| format!("{}{name}", if part > 0 { '+' } else { '-' })).collect()
}

impl Folding {
    /// The net with its glued edges lettered, and the tables of squares, pairs and transitions.
    pub fn draw(&self, ink: Ink) -> String {
        let solid =
            if self.size == BoxSize::CUBE { "a cube".into() } else { format!("the box {}", self.size) };
        let title = format!("folds into {solid}: {} squares of side {}\n", self.faces.len(), self.face_size);
        let face = |(index, face): (usize, &NetFace)| {
            let [right, down, normal] = [face.right, face.down, face.normal].map(axis_name);
            let origin = face.origin.iter().join(",");
            [square_name(index), face.row.to_string(), face.column.to_string(), origin, right, down, normal]
        };
        let edges = |step: &Transition| {
            [edge_name(step.from, step.leaving), edge_name(step.to, step.facing.turned(2))]
        };
        let pair = |step: &Transition| {
            let [from, to] = edges(step);
            [seam_name(step), from, to, (if step.is_reversed() { "reversed" } else { "same" }).to_owned()]
        };
        let transition = |step: &Transition| {
            let [from, to] = edges(step);
            [from, to, step.facing.name().to_owned(), seam_name(step)]
        };
        let heading = ["square", "row", "column", "origin", "right", "down", "normal"];
        let parts = [
            Some(title),
            (self.faces.len() <= MOST_SQUARES_DRAWN).then(|| self.picture().finish(ink)),
            Some(table(heading, self.faces.iter().enumerate().map(face))),
            Some(table(["pair", "edge", "glued to", "order"], self.seams().map(pair))),
            Some(table(["leaving", "entering", "facing", "pair"], self.transitions.iter().map(transition))),
        ];
        parts.into_iter().flatten().join("\n")
    }

    fn picture(&self) -> Page {
        let left = self.faces.iter().map(|face| face.column).min().unwrap_or(1);
        let corner = |face: &NetFace| {
            (face.row.saturating_sub(1) / self.face_size * 4, (face.column - left) / self.face_size * 10)
        };
        let mut page = Page::default();
        for (index, (top, left)) in self.faces.iter().map(corner).enumerate() {
            for down in 0..5 {
                page.write(
                    (top + down, left),
                    if down % 4 == 0 { "+---------+" } else { "|         |" },
                    None,
                );
            }
            page.write((top + 2, left + 5), &square_name(index), None);
        }
        for step in &self.transitions {
            let ((top, left), name) = (corner(&self.faces[step.from]), seam_name(step));
            let (down, across) = [(2, 10 - name.len()), (3, 5), (2, 1), (1, 5)][step.leaving as usize];
            page.write((top + down, left + across), &name, Some(step.seam));
        }
        page
    }
}

impl Misfold {
    /// The reason and, unless the map is large, the map with an `X` on the top left cell of both squares.
    pub fn draw(&self, map: &NetMap, ink: Ink) -> String {
        let reason = format!("does not fold: {self}\n");
        if map.rows.iter().map(String::len).fold(map.rows.len(), usize::max) > LARGEST_MAP_DRAWN {
            return reason;
        }
        let mut page = Page::of(map);
        for (row, column) in self.squares().into_iter().filter(|&(row, column)| map.tile(row, column) != b' ')
        {
            page.write((row - 1, column - 1), "X", Some(0));
        }
        format!("{reason}\n{}", page.finish(ink))
    }
}
