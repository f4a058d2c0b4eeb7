//! Every way to put one piece into the target, by brute force.

use super::marks;
use super::motion::{self, Matrix, minus, moved, plus, wrapped};
use super::rules::{CellMap, Neighbourhood, required_symmetry};
use crate::model::{Cell, Grid, Motion, NEUTRAL, Packing, Piece, limits};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

/// All that can be seen of a piece. Two ways to lay it are one if they look the same.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    /// Sorted, each with its colour.
    pub cells: Vec<(Cell, u32)>,
    /// Sorted: a cell, the neighbour across the mark, and the label.
    pub marks: Vec<(Cell, Cell, usize)>,
}

impl Look {
    pub fn of(piece: &Piece) -> Self {
        let cells = piece.cells.iter().copied().zip(piece.colours.iter().copied()).collect();
        let marks = piece.marks.iter().map(|mark| (piece.cells[mark.cell], mark.toward, mark.label));
        Self { cells, marks: marks.map(|(cell, step, label)| (cell, plus(cell, step), label)).collect() }
    }

    /// As it lies in the target after a shift.
    pub fn placed(&self, packing: &Packing, shift: Cell) -> Self {
        let mark = |&(from, to, label): &(Cell, Cell, usize)| {
            let (from, to) = marks::facing(packing, plus(from, shift), plus(to, shift));
            (from, to, label)
        };
        let cells = self.cells.iter().map(|&(cell, colour)| (wrapped(packing, plus(cell, shift)), colour));
        Self { cells: cells.sorted().collect(), marks: self.marks.iter().map(mark).sorted().collect() }
    }

    /// Applies a matrix, and shifts the least cell as near the origin as the grid allows. Also gives that motion.
    ///
    /// None if some balls would come to lie between those of the grid.
    pub fn turned(&self, grid: Grid, rotation: Matrix) -> Option<(Self, Motion)> {
        let own: Vec<Cell> = self.cells.iter().map(|&(cell, _)| cell).collect();
        let to_origin = motion::aligning(rotation, &own, &[[0; 3]])?;
        let motion = motion::aligning(rotation, &own, &[motion::home(grid, minus([0; 3], to_origin.shift))])?;
        own.iter().try_for_each(|&cell| motion::apply(&motion, cell).map(drop))?;
        let to = |cell| moved(&motion, cell);
        let mut cells: Vec<_> = self.cells.iter().map(|&(cell, colour)| (to(cell), colour)).collect();
        let mut marks: Vec<_> = self.marks.iter().map(|&(a, b, label)| (to(a), to(b), label)).collect();
        cells.sort_unstable();
        marks.sort_unstable();
        Some((Self { cells, marks }, motion))
    }
}

/// One of the looks of a piece, near the origin, and a motion that gives it.
pub struct Pose {
    pub piece: usize,
    pub look: Look,
    pub motion: Motion,
}

/// The poses of the pieces that may be used, sorted by piece and look.
pub fn poses(packing: &Packing) -> impl Iterator<Item = Pose> {
    let rotations = motion::rotations(packing.grid);
    let usable = packing.pieces.iter().enumerate().filter(|(_, piece)| piece.max > 0);
    usable.flat_map(move |(piece, stated)| {
        let (look, turns) = (Look::of(stated), motion::allowed(packing, stated, &rotations));
        let looks: BTreeMap<_, _> = turns.filter_map(|turn| look.turned(packing.grid, turn)).collect();
        looks.into_iter().map(move |(look, motion)| Pose { piece, look, motion })
    })
}

/// Finds the sites of the target, which are positions in the packing's list, by their cells.
pub struct Target<'a> {
    pub packing: &'a Packing,
    pub site_at: FxHashMap<Cell, usize>,
    /// Sorted.
    pub cells: Vec<Cell>,
    pub corners: [Cell; 2],
    pub neighbourhood: Neighbourhood<'a>,
    /// The group under which solutions must be symmetric. The reader has refused a target that lacks it.
    pub symmetry: BTreeSet<CellMap>,
}

impl<'a> Target<'a> {
    pub fn new(packing: &'a Packing) -> Self {
        let mut cells: Vec<Cell> = packing.target().collect();
        cells.sort_unstable();
        Self {
            packing,
            site_at: packing.target().zip(0..).collect(),
            corners: corners(packing.target()),
            cells,
            neighbourhood: Neighbourhood::new(packing),
            symmetry: required_symmetry(packing).unwrap_or_default(),
        }
    }

    /// The least and the most, on each axis, of the shifts that keep a pose in the box round the target.
    pub fn room(&self, pose: &Pose) -> [Cell; 2] {
        let own = corners(pose.look.cells.iter().map(|&(cell, _)| cell));
        let far = [-4 * limits::COORDINATE, 4 * limits::COORDINATE];
        [0, 1].map(|end| {
            from_fn(|k| if self.packing.wrap[k] > 0 { far[end] } else { self.corners[end][k] - own[end][k] })
        })
    }

    /// The shift that puts a pose's first cell on `anchor`, if the pose then lies in the target. It leaves the sites
    /// under the pose in `sites`.
    pub fn shift(&self, pose: &Pose, anchor: Cell, sites: &mut Vec<usize>) -> Option<Cell> {
        let shift = minus(anchor, pose.look.cells[0].0);
        sites.clear();
        sites.extend(pose.look.cells.iter().map_while(|&(cell, _)| self.site(cell, shift)));
        let is_inside = sites.len() == pose.look.cells.len() && motion::keeps_cells(self.packing.grid, shift);
        (is_inside && self.suits(pose, shift, sites) && self.keeps_rules(pose, shift, sites)).then_some(shift)
    }

    /// The cells that a pose's first cell may lie on without leaving the box round the target, in ascending order.
    pub fn anchors(&self, pose: &Pose) -> impl Iterator<Item = Cell> {
        let [low, high] = self.room(pose).map(|shift| plus(shift, pose.look.cells[0].0));
        self.cells.iter().copied().filter(move |cell| (0..3).all(|k| (low[k]..=high[k]).contains(&cell[k])))
    }

    pub fn site(&self, cell: Cell, shift: Cell) -> Option<usize> {
        self.site_at.get(&wrapped(self.packing, plus(cell, shift))).copied()
    }

    /// It does not clash with itself round a cylinder, or with its image under symmetry, and keeps its rule on the border.
    fn keeps_rules(&self, Pose { piece, look, .. }: &Pose, shift: Cell, sites: &[usize]) -> bool {
        let (packing, cells) = (self.packing, || sites.iter().map(|&site| self.packing.target[site].cell));
        let is_on_border =
            || self.neighbourhood.around(cells()).any(|cell| !self.site_at.contains_key(&cell));
        let facings =
            || look.placed(packing, shift).marks.into_iter().map(|(from, to, label)| ((from, to), label));
        (!packing.wraps()
            || sites.iter().all_unique() && !marks::clash_together(packing, &facings().collect()))
            && packing.pieces[*piece].on_border.is_none_or(|must| is_on_border() == must)
            && self.symmetry.iter().all(|map| cells().map(|cell| cells().contains(&map[&cell])).all_equal())
    }

    /// The sites are all free or all reserved for the piece, the colours agree, and so does the border.
    fn suits(&self, Pose { piece, look, .. }: &Pose, shift: Cell, sites: &[usize]) -> bool {
        let Packing { target, colour_fits, border, .. } = self.packing;
        let all_reserved_for = |holder| sites.iter().all(|&site| target[site].reserved_for == holder);
        let agree = |own, under| own == NEUTRAL || under == NEUTRAL || colour_fits.contains(&(own, under));
        let may_face_out = |label| border.is_none_or(|border| label == border);
        (all_reserved_for(None) || all_reserved_for(Some(*piece)))
            && look.cells.iter().zip(sites).all(|(&(_, colour), &site)| agree(colour, target[site].colour))
            && look.marks.iter().all(|&(_, to, label)| may_face_out(label) || self.site(to, shift).is_some())
    }
}

/// Shows `visit` each placement, as its piece and the sites under it.
pub fn each_placement(packing: &Packing, mut visit: impl FnMut(usize, &[usize])) {
    let (target, mut sites) = (Target::new(packing), Vec::new());
    for pose in poses(packing) {
        for anchor in target.anchors(&pose) {
            if target.shift(&pose, anchor, &mut sites).is_some() {
                visit(pose.piece, &sites);
            }
        }
    }
}

/// The least and the greatest corner of the box round some cells.
fn corners(cells: impl Iterator<Item = Cell>) -> [Cell; 2] {
    let join =
        |[a, b]: [Cell; 2], [c, d]: [Cell; 2]| [from_fn(|k| a[k].min(c[k])), from_fn(|k| b[k].max(d[k]))];
    cells.map(|cell| [cell; 2]).reduce(join).unwrap_or_default()
}
