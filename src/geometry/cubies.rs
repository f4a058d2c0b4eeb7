//! Cubies and their stickers, on a cube that is centred on the origin.
//!
//! A cubie's *place* is the sum of its stickers' normals, whatever the size of the cube.

use super::{Lattice, Matrix, add, transform};
use crate::model::snake::{HEAD, Sticker};
use crate::model::{Cell, Grid};
use std::array::from_fn;

pub const UP: Cell = [0, -1, 0];
pub const DOWN: Cell = [0, 1, 0];
pub const LEFT: Cell = [-1, 0, 0];
pub const RIGHT: Cell = [1, 0, 0];
pub const FRONT: Cell = [0, 0, -1];
pub const BACK: Cell = [0, 0, 1];

/// The four sides of a stack, going round it.
pub const LONG_SIDES: [(&str, Cell); 4] =
    [("front", FRONT), ("right", RIGHT), ("back", BACK), ("left", LEFT)];
/// Where the faces of a stack's cube point before it is turned.
pub const STACK_FACES: [Cell; 6] = [FRONT, BACK, LEFT, RIGHT, UP, DOWN];

/// The faces of the net that we draw, each with its name, and its row and column there.
pub const CROSS: [(&str, StickerAxes, [usize; 2]); 6] = [
    ("up", StickerAxes { normal: UP, north: BACK }, [0, 1]),
    ("left", StickerAxes { normal: LEFT, north: UP }, [1, 0]),
    ("front", StickerAxes { normal: FRONT, north: UP }, [1, 1]),
    ("right", StickerAxes { normal: RIGHT, north: UP }, [1, 2]),
    ("back", StickerAxes { normal: BACK, north: UP }, [1, 3]),
    ("down", StickerAxes { normal: DOWN, north: FRONT }, [2, 1]),
];

pub fn rotations() -> &'static [Matrix] {
    Lattice::of(Grid::Cube).rotations()
}

/// How a face or a sticker lies in space.
#[derive(Clone, Copy, Debug)]
pub struct StickerAxes {
    pub normal: Cell,
    pub north: Cell,
}

impl StickerAxes {
    /// The direction of an arc's end from the middle of the sticker.
    pub fn towards(self, end: usize) -> Cell {
        let (a, b) = (self.north, self.normal);
        let east: Cell = from_fn(|k| a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]);
        [a, east, a.map(|n| -n), east.map(|n| -n), [0; 3]][end]
    }

    /// The face beyond one of the sides, as it lies beside this one in a net.
    pub fn beyond(self, side: usize) -> Self {
        let north = [self.normal.map(|n| -n), self.north, self.normal, self.north][side];
        Self { normal: self.towards(side), north }
    }

    /// The place of the cubie in a row and a column of this face.
    pub fn place(self, size: i32, [row, column]: [usize; 2]) -> Cell {
        let offset = |index: usize| (2 * index as i32 + 1 - size).signum();
        from_fn(|k| self.normal[k] + offset(row) * self.towards(2)[k] + offset(column) * self.towards(1)[k])
    }

    pub fn strokes(self, sticker: &Sticker) -> impl Iterator<Item = Stroke> {
        let stroke =
            move |arc: &[usize; 2]| Stroke { normal: self.normal, ends: arc.map(|end| self.towards(end)) };
        sticker.arcs().iter().map(stroke)
    }
}

/// The frames of a cubie with so many stickers, before it is turned.
fn home_frames(stickers: usize) -> Vec<StickerAxes> {
    let frame = |normal, north| StickerAxes { normal, north };
    match stickers {
        1 => vec![frame(FRONT, UP)],
        2 => vec![frame(UP, FRONT), frame(FRONT, UP)],
        _ => vec![frame(UP, RIGHT), frame(RIGHT, FRONT), frame(FRONT, UP)],
    }
}

fn home_place(stickers: usize) -> Cell {
    home_frames(stickers).iter().map(|frame| frame.normal).fold([0; 3], add)
}

/// The cell of a place, counted from 0.
pub fn cell(size: i32, place: Cell) -> Cell {
    place.map(|n| (n + 1) * (size - 1) / 2)
}

/// The middle of a sticker, in half cubies. The middles of its sides are one step away.
pub fn middle(size: i32, place: Cell, normal: Cell) -> Cell {
    add(place.map(|n| n * (size - 1)), normal)
}

/// An arc in space. A head is an end with no direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stroke {
    pub normal: Cell,
    pub ends: [Cell; 2],
}

/// What is seen of a cubie in its place. Turns that look the same are equal.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Look {
    pub place: Cell,
    strokes: Vec<Stroke>,
}

impl Look {
    pub fn new(place: Cell, strokes: impl IntoIterator<Item = Stroke>) -> Self {
        let mut strokes: Vec<_> = strokes.into_iter().collect();
        strokes.iter_mut().for_each(|stroke| stroke.ends.sort_unstable());
        strokes.sort_unstable();
        Self { place, strokes }
    }

    /// A cubie before it is turned.
    pub fn home(stickers: &[Sticker]) -> Self {
        let frames = home_frames(stickers.len()).into_iter().zip(stickers);
        Self::new(home_place(stickers.len()), frames.flat_map(|(frame, sticker)| frame.strokes(sticker)))
    }

    pub fn moved(&self, matrix: &Matrix) -> Self {
        let moved = |&Stroke { normal, ends }: &Stroke| Stroke {
            normal: transform(matrix, normal),
            ends: ends.map(|end| transform(matrix, end)),
        };
        Self::new(transform(matrix, self.place), self.strokes.iter().map(moved))
    }

    /// The faces of [`CROSS`] on which the cubie has a sticker.
    pub fn faces(&self) -> impl Iterator<Item = (&'static str, StickerAxes)> {
        let shows = |frame: &StickerAxes| (0..3).any(|k| frame.normal[k] * self.place[k] == 1);
        CROSS.into_iter().map(|(name, frame, _)| (name, frame)).filter(move |(_, frame)| shows(frame))
    }

    pub fn sticker(&self, frame: StickerAxes) -> Sticker {
        let end = |direction: Cell| (0..HEAD).find(|&side| frame.towards(side) == direction).unwrap_or(HEAD);
        let strokes = self.strokes.iter().filter(|stroke| stroke.normal == frame.normal);
        Sticker::new(strokes.map(|stroke| stroke.ends.map(end)))
    }

    /// Each way to write the cubie down in a model.
    pub fn spellings(&self) -> Vec<Vec<Sticker>> {
        let count = self.faces().count();
        let at_home =
            rotations().iter().map(|turn| self.moved(turn)).filter(|look| look.place == home_place(count));
        at_home
            .map(|look| home_frames(count).into_iter().map(|frame| look.sticker(frame)).collect())
            .collect()
    }

    /// The arcs without a head, each as the numbers of the two points that it joins.
    pub fn links(&self, size: i32) -> impl Iterator<Item = [u16; 2]> {
        let number = |point: Cell| point.iter().fold(0, |number, n| 7 * number + (n + 3) as u16);
        let open = self.strokes.iter().filter(|stroke| !stroke.ends.contains(&[0; 3]));
        open.map(move |stroke| {
            stroke.ends.map(|end| number(add(middle(size, self.place, stroke.normal), end)))
        })
    }
}

/// The closed loops among [`Look::links`], of which at most two meet at a point.
pub fn count_loops(links: impl IntoIterator<Item = [u16; 2]>) -> usize {
    // For each end of a line so far, its other end.
    let mut other_end: [u16; 7 * 7 * 7] = from_fn(|point| point as u16);
    let mut loops = 0;
    for [a, b] in links {
        let (first, last) = (other_end[a as usize], other_end[b as usize]);
        loops += usize::from(first == b);
        (other_end[first as usize], other_end[last as usize]) = (last, first);
    }
    loops
}
