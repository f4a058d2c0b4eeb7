//! The geometry of an assembly that has proved to be a solution, so that no number in it is large.

use crate::check::Checker;
use crate::check::motion::{self, Matrix};
use crate::model::{Cell, Cube, Motion, Packing, Piece, Side};
use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

/// Checks faces of one cube.
pub struct FaceChecker<'a> {
    pub packing: &'a Packing,
    pub cube: Cube,
    pub(super) solutions: Checker,
    pub piece_named: BTreeMap<&'a str, usize>,
    /// In the order that defines the fixed pose.
    pub rotations: Vec<Matrix>,
    /// Those of each piece.
    pub(super) symmetries: Vec<Vec<Motion>>,
}

/// One physical piece, in one pose.
#[derive(Clone, Copy)]
pub struct Laid {
    pub piece: usize,
    pub copy: u32,
    pub motion: Motion,
}

/// A square of a physical piece, in the piece's own coordinates.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Facelet {
    pub piece: usize,
    pub copy: u32,
    pub cell: Cell,
    pub normal: Cell,
}

/// All that can be seen of an unpainted piece: which it is, where its colours lie, and where its marks do.
pub type Look = (usize, BTreeSet<(Cell, u32)>, BTreeSet<(Cell, Cell, usize)>);

/// The 24 rotations: 0 to 3 quarter turns about x, followed by none, by 1 to 3 about y, or by 1 or 3 about z.
pub fn rotations() -> Vec<Matrix> {
    const STILL: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
    const X: Matrix = [[1, 0, 0], [0, 0, -1], [0, 1, 0]];
    const Y: Matrix = [[0, 0, 1], [0, 1, 0], [-1, 0, 0]];
    const Z: Matrix = [[0, -1, 0], [1, 0, 0], [0, 0, 1]];
    let power = |turn: Matrix, times: usize| (0..times).fold(STILL, |so_far, _| product(&turn, &so_far));
    let tips = [STILL, Y, power(Y, 2), power(Y, 3), Z, power(Z, 3)];
    tips.iter().flat_map(|tip| [0, 1, 2, 3].map(|times| product(tip, &power(X, times)))).collect()
}

fn product(second: &Matrix, first: &Matrix) -> Matrix {
    from_fn(|row| from_fn(|column| (0..3).map(|k| second[row][k] * first[k][column]).sum()))
}

pub fn turned(rotation: &Matrix, vector: Cell) -> Cell {
    rotation.map(|row| (0..3).map(|k| row[k] * vector[k]).sum())
}

/// A direction in the cube, as the piece sees it. The inverse of a rotation is its transpose.
pub fn turned_back(rotation: &Matrix, vector: Cell) -> Cell {
    from_fn(|column| (0..3).map(|k| rotation[k][column] * vector[k]).sum())
}

pub fn moved(motion: &Motion, cell: Cell) -> Cell {
    let cell = turned(&motion.rotation, cell);
    from_fn(|axis| cell[axis] + motion.shift[axis])
}

fn composed(second: &Motion, first: &Motion) -> Motion {
    Motion { rotation: product(&second.rotation, &first.rotation), shift: moved(second, first.shift) }
}

impl FaceChecker<'_> {
    pub(super) fn piece(&self, laid: &Laid) -> &Piece {
        &self.packing.pieces[laid.piece]
    }

    pub(super) fn cells(&self, laid: &Laid) -> impl Iterator<Item = Cell> {
        self.piece(laid).cells.iter().map(|&cell| moved(&laid.motion, cell))
    }

    pub(super) fn reaches(&self, laid: &Laid, side: Side) -> bool {
        self.cells(laid).any(|cell| self.cube.touches(cell, side))
    }

    /// Where the rotation of a motion stands in the list.
    pub fn position(&self, motion: &Motion) -> usize {
        self.rotations.iter().take_while(|&&rotation| rotation != motion.rotation).count()
    }

    /// The facelets that some pieces show on a side.
    pub(super) fn facelets(&self, pieces: &[Laid], side: Side) -> BTreeSet<Facelet> {
        let mut facelets = BTreeSet::new();
        for laid @ &Laid { piece, copy, motion } in pieces {
            let normal = turned_back(&motion.rotation, side.normal());
            let outside =
                self.piece(laid).cells.iter().filter(|&&cell| self.cube.touches(moved(&motion, cell), side));
            facelets.extend(outside.map(|&cell| Facelet { piece, copy, cell, normal }));
        }
        facelets
    }

    fn look(&self, laid: &Laid) -> Look {
        let (piece, motion) = (self.piece(laid), &laid.motion);
        let marks = piece.marks.iter().map(|mark| {
            (moved(motion, piece.cells[mark.cell]), turned(&motion.rotation, mark.toward), mark.label)
        });
        (laid.piece, self.cells(laid).zip(piece.colours.iter().copied()).collect(), marks.collect())
    }

    /// The motions that leave a piece looking as it did.
    pub(super) fn symmetries_of(&self, piece: usize) -> Vec<Motion> {
        let cells = &self.packing.pieces[piece].cells;
        let look = |motion| self.look(&Laid { piece, copy: 0, motion });
        let still = look(Motion { rotation: self.rotations[0], shift: [0; 3] });
        let motions = self.rotations.iter().filter_map(|&rotation| motion::aligning(rotation, cells, cells));
        motions.filter(|&motion| look(motion) == still).collect()
    }

    /// Every pose that looks like this one.
    pub(super) fn poses(&self, laid: &Laid) -> impl Iterator<Item = Laid> {
        self.symmetries[laid.piece].iter().map(|own| Laid { motion: composed(&laid.motion, own), ..*laid })
    }

    /// What orders poses, and so assemblies: the piece, the position of the rotation, and the shift.
    pub(super) fn rank(&self, laid: &Laid) -> (usize, usize, Cell) {
        (laid.piece, self.position(&laid.motion), laid.motion.shift)
    }

    /// The whole assembly, turned about the cube's centre.
    pub(super) fn image(&self, assembly: &[Laid], rotation: &Matrix) -> Vec<Laid> {
        let twice_centre = self.cube.low.map(|low| 2 * low + self.cube.edge - 1);
        let drift = turned(rotation, twice_centre);
        let turn =
            Motion { rotation: *rotation, shift: from_fn(|axis| (twice_centre[axis] - drift[axis]) / 2) };
        assembly.iter().map(|laid| Laid { motion: composed(&turn, &laid.motion), ..*laid }).collect()
    }

    /// Equal for two assemblies exactly if one is the other turned, whatever the poses and the copies.
    pub(super) fn class(&self, assembly: &[Laid]) -> Option<BTreeSet<Look>> {
        let looks = |rotation| self.image(assembly, rotation).iter().map(|laid| self.look(laid)).collect();
        self.rotations.iter().map(looks).min()
    }

    /// Each piece takes its first pose. Of the images that are solutions, the one with the least rotations and
    /// shifts, piece by piece, stands for all; its copies are numbered in that order.
    pub(super) fn fixed_form(&self, assembly: &[Laid]) -> Vec<Laid> {
        let rank = |laid: &Laid| self.rank(laid);
        let fixed = |rotation| {
            let image = self.image(assembly, rotation);
            let mut image: Vec<_> =
                image.iter().filter_map(|laid| self.poses(laid).min_by_key(rank)).collect();
            image.sort_by_cached_key(rank);
            image
        };
        let mut images: Vec<_> = self.rotations.iter().map(fixed).collect();
        images.sort_by(|a, b| a.iter().map(rank).cmp(b.iter().map(rank)));
        let mut form =
            images.into_iter().find(|image| self.check_solution(image).is_ok()).unwrap_or_default();
        for copies in form.chunk_by_mut(|a, b| a.piece == b.piece) {
            copies.iter_mut().zip(0..).for_each(|(laid, copy)| laid.copy = copy);
        }
        form
    }
}
