//! Lays a polyomino on a box. The first square's pose decides all the others.

use super::squares::Squares;
use super::surface::Surface;
use crate::geometry::add;
use crate::model::Cell;
use crate::model::net::{Facing, Folding, Misfold, NetFace, Transition};
use rustc_hash::FxHashMap;

/// Right, down, left and up.
pub const STEPS: [Cell; 4] = [[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0]];

/// A polyomino, with an order in which to lay its squares.
pub struct Sheet {
    neighbours: Vec<[Option<usize>; 4]>,
    /// A square that is laid, one of its sides, and the square to lay there.
    creases: Vec<(usize, usize, usize)>,
    /// A square that no crease leads to.
    stray: Option<usize>,
}

/// A [`Misfold`] with its squares as indices.
pub struct Fault(fn([(usize, usize); 2]) -> Misfold, [usize; 2]);

impl Sheet {
    pub fn new(cells: &[Cell]) -> Self {
        let index: FxHashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        let around = |&cell: &Cell| STEPS.map(|step| index.get(&add(cell, step)).copied());
        let neighbours: Vec<_> = cells.iter().map(around).collect();
        let mut reached = vec![false; cells.len()];
        reached[0] = true;
        let mut creases = Vec::with_capacity(cells.len());
        let (mut next, mut done) = (Some(0), 0);
        while let Some(square) = next {
            for (side, &beyond) in neighbours[square].iter().enumerate() {
                if let Some(beyond) = beyond.filter(|&beyond| !reached[beyond]) {
                    reached[beyond] = true;
                    creases.push((square, side, beyond));
                }
            }
            next = creases.get(done).map(|&(_, _, square)| square);
            done += 1;
        }
        Self { neighbours, creases, stray: reached.iter().position(|&reached| !reached) }
    }

    /// The pose of each square, or the fault of the attempt that got furthest. The areas must be equal.
    pub fn lay(&self, surface: &Surface) -> Result<Vec<u32>, Fault> {
        if let Some(stray) = self.stray {
            return Err(Fault(Misfold::Apart, [0, stray]));
        }
        let mut poses = vec![0; self.neighbours.len()];
        // For each square of the box, the last start that covered it, and with what.
        let mut owners = vec![(u32::MAX, 0); surface.area()];
        let mut furthest: Option<(usize, Fault)> = None;
        for &start in &surface.starts {
            match self.attempt(surface, start, &mut poses, &mut owners) {
                None => return Ok(poses),
                Some(end) if furthest.as_ref().is_none_or(|best| end.0 > best.0) => furthest = Some(end),
                Some(_) => {}
            }
        }
        Err(furthest.expect("a box has a start").1)
    }

    /// How many creases were made before a fault, if there is one.
    fn attempt(
        &self,
        surface: &Surface,
        start: u32,
        poses: &mut [u32],
        owners: &mut [(u32, usize)],
    ) -> Option<(usize, Fault)> {
        (poses[0], owners[start as usize / 4]) = (start, (start, 0));
        for (made, &(square, side, next)) in self.creases.iter().enumerate() {
            poses[next] = surface.steps[poses[square] as usize][side];
            let (when, owner) = std::mem::replace(&mut owners[poses[next] as usize / 4], (start, next));
            if when == start {
                return Some((made, Fault(Misfold::Collision, [owner.min(next), owner.max(next)])));
            }
        }
        self.sides().find_map(|(square, side, next)| {
            let next = next.filter(|&next| surface.steps[poses[square] as usize][side] != poses[next])?;
            Some((self.creases.len(), Fault(Misfold::Torn, [square, next])))
        })
    }

    fn sides(&self) -> impl Iterator<Item = (usize, usize, Option<usize>)> {
        let squares = self.neighbours.iter().enumerate();
        squares.flat_map(|(square, around)| (0..4).map(move |side| (square, side, around[side])))
    }

    fn transitions(&self, surface: &Surface, poses: &[u32]) -> Vec<Transition> {
        let mut owners = vec![0; poses.len()];
        poses.iter().enumerate().for_each(|(square, &pose)| owners[pose as usize / 4] = square);
        let mut seams = FxHashMap::default();
        let transition = |(from, side, _): (usize, usize, _)| {
            let arrival = surface.steps[poses[from] as usize][side] as usize;
            let (to, leaving, unused) = (owners[arrival / 4], Facing::ALL[side], seams.len());
            let seam = *seams.entry(surface.edges[poses[from] as usize][side]).or_insert(unused);
            Transition {
                from,
                leaving,
                to,
                facing: leaving.turned(4 + arrival % 4 - poses[to] as usize % 4),
                seam,
            }
        };
        self.sides().filter(|(_, _, next)| next.is_none()).map(transition).collect()
    }
}

pub fn fold(squares: &Squares) -> Result<Folding, Misfold> {
    let (sheet, surface) = (Sheet::new(&squares.cells()), Surface::new(squares.size.0));
    let poses =
        sheet.lay(&surface).map_err(|Fault(kind, pair)| kind(pair.map(|square| squares.corners[square])))?;
    let face = |(&(row, column), &pose): (&(usize, usize), &u32)| {
        let frame = &surface.frames[pose as usize];
        let origin = surface.origin(frame);
        NetFace { row, column, origin, right: frame.right, down: frame.down, normal: frame.normal }
    };
    Ok(Folding {
        size: squares.size,
        face_size: squares.side,
        faces: squares.corners.iter().zip(&poses).map(face).collect(),
        transitions: sheet.transitions(&surface, &poses),
    })
}
