//! Finds seams in the plane: two edges of the outline are glued once the vertex between them is full.

use std::collections::BTreeMap;

/// A square, and its side: right, bottom, left or top.
pub type Edge = (usize, usize);

/// Squares on one grid.
pub struct Layout {
    /// The row and column of each top left cell, sorted.
    pub corners: Vec<(usize, usize)>,
    pub side: usize,
}

pub struct Seams {
    pub layout: Layout,
    pub partners: BTreeMap<Edge, Edge>,
}

/// An edge of the outline, and the vertex at its clockwise end.
#[derive(Clone, Copy)]
struct Tooth {
    edge: Edge,
    squares: usize,
    room: usize,
}

impl Layout {
    pub fn new(corners: Vec<(usize, usize)>, side: usize) -> Self {
        Self { corners, side }
    }

    fn beyond(&self, (square, side): Edge) -> Option<usize> {
        let (row, column) = self.corners[square];
        let corner = match side {
            0 => (row, column + self.side),
            1 => (row + self.side, column),
            2 => (row, column.checked_sub(self.side)?),
            _ => (row.checked_sub(self.side)?, column),
        };
        self.corners.binary_search(&corner).ok()
    }

    /// The next edge of the outline clockwise, and how many squares lie in the angle between.
    fn after(&self, (square, side): Edge) -> (Edge, usize) {
        let (mut edge, mut squares) = ((square, (side + 1) % 4), 1);
        while let Some(next) = self.beyond(edge) {
            (edge, squares) = ((next, (edge.1 + 3) % 4), squares + 1);
        }
        (edge, squares)
    }

    /// Zips up the outline, given how many squares belong round the clockwise end of each edge.
    pub fn zip(self, room: impl Fn(usize, usize) -> usize) -> Option<Seams> {
        let sides = (0..self.corners.len()).flat_map(|square| (0..4).map(move |side| (square, side)));
        let outline: Vec<Edge> = sides.filter(|&edge| self.beyond(edge).is_none()).collect();
        let first = *outline.first()?;
        let mut ring = std::collections::VecDeque::new();
        let mut edge = first;
        while ring.is_empty() || edge != first {
            let (next, squares) = self.after(edge);
            ring.push_back(Tooth { edge, squares, room: room(edge.0, edge.1) });
            edge = next;
        }

        let mut partners = BTreeMap::new();
        let mut idle = 0;
        while idle < ring.len() {
            let tooth = ring.pop_front()?;
            if tooth.squares != tooth.room {
                ring.push_back(tooth);
                idle += 1;
                continue;
            }
            let next = ring.pop_front()?;
            partners.extend([(tooth.edge, next.edge), (next.edge, tooth.edge)]);
            // The far ends of the two edges become one vertex, which may now be full.
            match ring.pop_back() {
                Some(before) => ring.push_front(Tooth { squares: before.squares + next.squares, ..before }),
                None if next.squares != next.room => return None,
                None => {}
            }
            idle = 0;
        }
        (partners.len() == outline.len()).then_some(Seams { layout: self, partners })
    }
}
