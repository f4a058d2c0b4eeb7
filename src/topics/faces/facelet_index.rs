//! The pieces of a cube: their numbered facelets, their poses, and the fixed form of an assembly.

use crate::geometry::{Lattice, Matrix, multiply, transform};
use crate::model::{Cell, Cube, Error, Grid, Motion, Packing, Piece, Placement, Side, limits};
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::array;

const TURNS: usize = 24;

/// A posed piece. The order of the fields is the order that picks the fixed form of an assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PosedPiece {
    pub piece: u32,
    /// A position in the list of rotations.
    pub turn: u8,
    pub shift: Cell,
}

struct Shape {
    /// For each rotation, the first that gives the same cells, colours and marks.
    first_turn: [u8; TURNS],
    /// For each rotation, the least of the turned cells.
    anchor: [Cell; TURNS],
    /// For each cell and side, the number of that facelet on one copy. Squares inside the piece have none.
    facelets: Vec<[Option<u32>; 6]>,
    surface: usize,
    /// The number of the first copy's first facelet.
    first_facelet: usize,
}

/// Everything about the pieces that does not depend on an assembly.
pub struct FaceletIndex<'a> {
    pub packing: &'a Packing,
    pub cube: Cube,
    /// The facelets of every copy of every piece.
    pub facelets: usize,
    rotations: [Matrix; TURNS],
    /// The rotation that is `[second][first]`.
    products: [[u8; TURNS]; TURNS],
    shapes: Vec<Shape>,
}

impl<'a> FaceletIndex<'a> {
    pub fn new(packing: &'a Packing, cube: Cube) -> Result<Self, Error> {
        let rotations: [Matrix; TURNS] = array::from_fn(|turn| Lattice::of(Grid::Cube).rotations()[turn]);
        let products =
            rotations.map(|second| rotations.map(|first| position(&rotations, &multiply(&second, &first))));
        let mut facelets = 0;
        let mut shapes = Vec::new();
        for piece in &packing.pieces {
            let shape = Shape::new(piece, &rotations, facelets);
            facelets += shape.surface * cube.stock(piece);
            if facelets > limits::ITEMS {
                let message = format!("the pieces have more than {} facelets", limits::ITEMS);
                return Err(Error::input(message, "allow fewer copies, or use a smaller cube"));
            }
            shapes.push(shape);
        }
        Ok(Self { packing, cube, facelets, rotations, products, shapes })
    }

    pub fn piece(&self, part: PosedPiece) -> &Piece {
        &self.packing.pieces[part.piece as usize]
    }

    pub fn rotations(&self) -> &[Matrix] {
        &self.rotations
    }

    pub fn motion(&self, part: PosedPiece) -> Motion {
        Motion { rotation: self.rotations[usize::from(part.turn)], shift: part.shift }
    }

    /// The number of the facelet on the first copy of a piece.
    pub fn facelet(&self, part: PosedPiece, cell: usize, side: Side) -> u32 {
        let shape = &self.shapes[part.piece as usize];
        shape.first_facelet as u32 + shape.facelets[cell][side.index()].expect("what shows is on the surface")
    }

    /// The piece, copy, cell and side of every facelet, in the order of their numbers.
    pub fn every_facelet(&self) -> Vec<(usize, u32, Cell, Side)> {
        let mut all = Vec::with_capacity(self.facelets);
        for (index, (piece, shape)) in self.packing.pieces.iter().zip(&self.shapes).enumerate() {
            for copy in 0..self.cube.stock(piece) as u32 {
                for (&cell, numbers) in piece.cells.iter().zip(&shape.facelets) {
                    let outside = Side::ALL.into_iter().filter(|side| numbers[side.index()].is_some());
                    all.extend(outside.map(|side| (index, copy, cell, side)));
                }
            }
        }
        all
    }

    /// What to add to the numbers of the first copy's facelets, for those of another copy.
    pub fn offset(&self, part: PosedPiece, copy: u32) -> u32 {
        self.shapes[part.piece as usize].surface as u32 * copy
    }

    /// Every pose of a piece that looks like this one, the fixed pose first.
    pub fn poses(&self, part: PosedPiece) -> impl Iterator<Item = PosedPiece> {
        let shape = &self.shapes[part.piece as usize];
        let first = shape.first_turn[usize::from(part.turn)];
        let alike = (first..TURNS as u8).filter(move |&turn| shape.first_turn[usize::from(turn)] == first);
        alike.map(move |turn| shape.reposed(part, turn))
    }

    /// The fixed form of a solution: the least of its rotated images that `is_solution` accepts.
    pub fn fixed_form(
        &self,
        solution: &[Placement],
        is_solution: impl Fn(&[PosedPiece]) -> bool,
    ) -> Result<Vec<PosedPiece>, Error> {
        let parts: Option<Vec<PosedPiece>> = solution.iter().map(|placement| self.part(placement)).collect();
        let parts = parts.ok_or_else(|| Error::internal("an assembly has a piece with no known pose"))?;
        let images = (0..TURNS).map(|turn| self.turned(&parts, turn)).filter(|image| is_solution(image));
        images.min().ok_or_else(|| Error::internal("an assembly is no solution in its fixed pose"))
    }

    /// The assembly as an answer, with its copies numbered in order.
    pub fn placements(&self, parts: &[PosedPiece]) -> Vec<Placement> {
        let copies = parts.chunk_by(|a, b| a.piece == b.piece).flat_map(|copies| copies.iter().zip(0..));
        copies.map(|(&part, copy)| self.placement(part, copy)).collect()
    }

    pub fn placement(&self, part: PosedPiece, copy: u32) -> Placement {
        let (piece, motion) = (self.piece(part), self.motion(part));
        let cells = piece.cells.iter().map(|&cell| motion.apply(cell)).collect();
        let copy = (self.cube.stock(piece) > 1).then_some(copy);
        Placement { motion: Some(motion), copy, ..Placement::new(&piece.name, cells) }
    }

    /// The posed piece of one of our own placements.
    pub fn part(&self, placement: &Placement) -> Option<PosedPiece> {
        let piece = self.packing.piece_names().find(|(name, _)| *name == placement.piece)?.1 as u32;
        let Motion { rotation, shift } = placement.motion?;
        let turn = self.rotations.iter().position(|known| *known == rotation)? as u8;
        Some(PosedPiece { piece, turn, shift })
    }

    /// The motion that turns the cube onto itself.
    pub fn turning(&self, rotation: Matrix) -> Motion {
        let Cube { low, edge } = self.cube;
        let (near, far) = (transform(&rotation, low), transform(&rotation, low.map(|x| x + edge - 1)));
        Motion { rotation, shift: array::from_fn(|axis| low[axis] - near[axis].min(far[axis])) }
    }

    /// The whole assembly turned, with each piece in its fixed pose.
    fn turned(&self, parts: &[PosedPiece], turn: usize) -> Vec<PosedPiece> {
        let turning = self.turning(self.rotations[turn]);
        let image = |&part: &PosedPiece| {
            let shape = &self.shapes[part.piece as usize];
            let turn = self.products[turn][usize::from(part.turn)];
            let moved = PosedPiece { turn, shift: turning.apply(part.shift), ..part };
            shape.reposed(moved, shape.first_turn[usize::from(turn)])
        };
        let mut image: Vec<PosedPiece> = parts.iter().map(image).collect();
        image.sort_unstable();
        image
    }
}

impl Shape {
    fn new(piece: &Piece, rotations: &[Matrix; TURNS], first_facelet: usize) -> Self {
        let turned = |rotation: &Matrix, cell: usize| transform(rotation, piece.cells[cell]);
        let all = 0..piece.cells.len();
        let anchor = rotations
            .map(|rotation| all.clone().map(|cell| turned(&rotation, cell)).min().unwrap_or_default());
        let looks: [_; TURNS] = array::from_fn(|turn| {
            let rotation = &rotations[turn];
            let place = |cell: usize| -> Cell {
                array::from_fn(|axis| turned(rotation, cell)[axis] - anchor[turn][axis])
            };
            let cells = all.clone().map(|cell| (place(cell), piece.colours[cell]));
            let marks = piece
                .marks
                .iter()
                .map(|mark| (place(mark.cell), transform(rotation, mark.toward), mark.label));
            (cells.sorted().collect_vec(), marks.sorted().collect_vec())
        });
        let first_turn = array::from_fn(|turn| position(&looks, &looks[turn]));

        let solid: FxHashSet<Cell> = piece.cells.iter().copied().collect();
        let mut numbers = 0..u32::MAX;
        let mut number = |cell: Cell, side: Side| {
            let beyond: Cell = array::from_fn(|axis| cell[axis] + side.normal()[axis]);
            if solid.contains(&beyond) { None } else { numbers.next() }
        };
        let facelets = piece.cells.iter().map(|&cell| Side::ALL.map(|side| number(cell, side))).collect();
        Self { first_turn, anchor, facelets, surface: numbers.start as usize, first_facelet }
    }

    /// The piece on the same cells, under a rotation that looks the same.
    fn reposed(&self, part: PosedPiece, turn: u8) -> PosedPiece {
        let (old, new) = (self.anchor[usize::from(part.turn)], self.anchor[usize::from(turn)]);
        PosedPiece { turn, shift: array::from_fn(|axis| part.shift[axis] + old[axis] - new[axis]), ..part }
    }
}

fn position<T: PartialEq>(all: &[T; TURNS], one: &T) -> u8 {
    all.iter().position(|known| known == one).expect("the rotations form a group") as u8
}
