//! The surfaces of boxes, and the step from a unit square to the next.

use crate::geometry::{Lattice, Matrix, add, subtract, transform};
use crate::model::Cell;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::array::from_fn;

/// A square of paper lying on a box. Its sides are numbered right, down, left, up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PaperSquare {
    /// In half units from the middle of the box, so that symmetries are plain matrices.
    centre: Cell,
    pub right: Cell,
    pub down: Cell,
    /// Outward.
    pub normal: Cell,
}

fn negate(vector: Cell) -> Cell {
    vector.map(|part| -part)
}

impl PaperSquare {
    fn toward(&self, side: usize) -> Cell {
        [self.right, self.down, negate(self.right), negate(self.down)][side % 4]
    }

    fn midpoint(&self, side: usize) -> Cell {
        add(self.centre, self.toward(side))
    }

    fn turned(&self, quarters: usize) -> Self {
        Self { right: self.toward(quarters), down: self.toward(quarters + 1), ..*self }
    }

    fn moved(&self, matrix: &Matrix) -> Self {
        let [centre, right, down, normal] =
            [self.centre, self.right, self.down, self.normal].map(|vector| transform(matrix, vector));
        Self { centre, right, down, normal }
    }

    /// The next square of the paper, which takes a quarter turn about the crease where the box ends.
    fn step(&self, side: usize, size: Cell) -> Self {
        let ahead = self.toward(side);
        let flat = add(self.midpoint(side), ahead);
        if (0..3).all(|axis| flat[axis].abs() <= size[axis]) {
            return Self { centre: flat, ..*self };
        }
        let bend = |vector: Cell| match vector {
            _ if vector == ahead => negate(self.normal),
            _ if vector == negate(ahead) => self.normal,
            _ => vector,
        };
        let centre = subtract(self.midpoint(side), self.normal);
        Self { centre, right: bend(self.right), down: bend(self.down), normal: ahead }
    }
}

/// A box as tables. A *pose* is four times the number of a square, plus the quarter turns of the paper on it.
///
/// Pose 0 lies in the corner at the origin, with x to the right and y down.
pub struct Surface {
    pub size: Cell,
    pub frames: Vec<PaperSquare>,
    /// For each pose and side, the pose beyond.
    pub steps: Vec<[u32; 4]>,
    /// For each pose and side, the edge there.
    pub edges: Vec<[u32; 4]>,
    /// The two vertices of each edge.
    pub ends: Vec<[u32; 2]>,
    /// One pose from each class under the rotations of the box, pose 0 first.
    pub starts: Vec<u32>,
    edge_numbers: FxHashMap<Cell, u32>,
}

/// Numbers points in the order in which they are first met.
fn number(known: &mut FxHashMap<Cell, u32>, point: Cell) -> u32 {
    let next = known.len() as u32;
    *known.entry(point).or_insert(next)
}

fn keeping(size: Cell, matrices: &[Matrix]) -> impl Iterator<Item = &Matrix> {
    matrices.iter().filter(move |matrix| transform(matrix, size).map(i32::abs) == size)
}

impl Surface {
    pub fn new(size: Cell) -> Self {
        let frames = Self::all_frames(size);
        let poses: FxHashMap<PaperSquare, u32> = frames.iter().copied().zip(0..).collect();
        let steps = frames.iter().map(|frame| from_fn(|side| poses[&frame.step(side, size)])).collect();

        let (mut edge_numbers, mut vertices, mut ends) = (FxHashMap::default(), FxHashMap::default(), vec![]);
        let mut edge = |frame: &PaperSquare, side: usize| {
            let edge = number(&mut edge_numbers, frame.midpoint(side));
            if edge as usize == ends.len() {
                let points = [1, 3].map(|turn| add(frame.midpoint(side), frame.toward(side + turn)));
                ends.push(points.map(|point| number(&mut vertices, point)));
            }
            edge
        };
        let edges = frames.iter().map(|frame| from_fn(|side| edge(frame, side))).collect();

        let rotations = keeping(size, Self::lattice().turns()).collect_vec();
        let is_least = |&pose: &u32| {
            rotations.iter().all(|rotation| poses[&frames[pose as usize].moved(rotation)] >= pose)
        };
        let starts = (0..frames.len() as u32).filter(is_least).collect();
        Self { size, frames, steps, edges, ends, starts, edge_numbers }
    }

    fn lattice() -> &'static Lattice {
        Lattice::of(crate::model::Grid::Cube)
    }

    fn all_frames(size: Cell) -> Vec<PaperSquare> {
        let centre = [1 - size[0], 1 - size[1], -size[2]];
        let mut squares = vec![PaperSquare { centre, right: [1, 0, 0], down: [0, 1, 0], normal: [0, 0, -1] }];
        let mut known = FxHashMap::from_iter([(centre, 0)]);
        let mut done = 0;
        while let Some(&square) = squares.get(done) {
            for next in (0..4).map(|side| square.step(side, size)) {
                if number(&mut known, next.centre) as usize == squares.len() {
                    squares.push(next);
                }
            }
            done += 1;
        }
        squares.iter().flat_map(|square| (0..4).map(|quarters| square.turned(quarters))).collect()
    }

    pub fn area(&self) -> usize {
        self.frames.len() / 4
    }

    /// Where the paper's top left corner lies, if the box reaches from the origin to its size.
    pub fn origin(&self, frame: &PaperSquare) -> Cell {
        from_fn(|axis| (frame.centre[axis] - frame.right[axis] - frame.down[axis] + self.size[axis]) / 2)
    }

    /// The rotations and reflections of the box as permutations of its edges, the identity first.
    pub fn symmetries(&self) -> Vec<Vec<u32>> {
        let lattice = Self::lattice();
        let midpoints = self.edge_numbers.iter().sorted_by_key(|&(_, edge)| edge).collect_vec();
        let permutation = |matrix: &Matrix| {
            midpoints.iter().map(|&(&point, _)| self.edge_numbers[&transform(matrix, point)]).collect()
        };
        let matrices = keeping(self.size, lattice.turns()).chain(keeping(self.size, lattice.reflections()));
        matrices.map(permutation).collect()
    }
}
