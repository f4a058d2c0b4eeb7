//! The *room* of one piece against another: the steps that it can slide before they meet.

use crate::geometry::{Bounds, Lattice, slides, subtract, swept};
use crate::model::{Cell, Grid};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use std::array::from_fn;

/// The room of pieces that never meet.
pub const ENDLESS: u16 = u16::MAX;

/// A cell or a shift in one number. Such numbers add up as the vectors do.
pub type Offset = i64;

const OFFSET_BITS: u32 = 21;

pub fn offset(cell: Cell) -> Offset {
    cell.into_iter().rev().fold(0, |packed, along| (packed << OFFSET_BITS) + i64::from(along))
}

pub fn vector(mut offset: Offset) -> Cell {
    from_fn(|_| {
        let along = offset << (64 - OFFSET_BITS) >> (64 - OFFSET_BITS);
        offset = (offset - along) >> OFFSET_BITS;
        along as i32
    })
}

/// A piece in an assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    /// Its position among the puzzle's pieces.
    pub(super) kind: u32,
    pub(super) shape: u32,
    /// It differs for each that has been made.
    pub(super) number: u32,
    pub(super) at: Offset,
}

/// A cell as one direction sees it: the line that it lies on, and its place along that.
type Point = (i64, i32);

/// It is linear, so it serves for shifts too.
fn point(cell: Cell, step: Cell) -> Point {
    let along = step.iter().position(|&part| part != 0).unwrap_or(0);
    let [a, b] = [1, 2].map(|by| (along + by) % 3).map(|k| cell[k] * step[along] - cell[along] * step[k]);
    ((i64::from(a) << 32) + i64::from(b), cell[along] * step[along].signum())
}

/// A shape as one axis sees it. Both lists are sorted.
struct Profile {
    /// The cells outside it that its first step sweeps.
    fronts: Vec<Point>,
    /// Its unbroken runs of cells: the last of each, and the place of the first.
    runs: Vec<(Point, i32)>,
    /// The difference in place that one step makes.
    pitch: i32,
}

impl Profile {
    fn new(grid: Grid, cells: &[Cell], step: Cell) -> Self {
        let (own, pitch) = (FxHashSet::from_iter(cells), point(step, step).1);
        let ahead = cells.iter().flat_map(|&cell| swept(grid, cell, step)).filter(|cell| !own.contains(cell));
        let fronts = ahead.map(|cell| point(cell, step)).sorted_unstable().dedup().collect();
        let points = cells.iter().map(|&cell| point(cell, step)).sorted_unstable().collect_vec();
        let runs = points.chunk_by(|a, b| (a.0, a.1 + pitch) == *b).map(|run| (run[run.len() - 1], run[0].1));
        Self { fronts, runs: runs.collect(), pitch }
    }

    /// `shift` takes this shape to where it lies against the other.
    fn room(&self, other: &Self, shift: Point) -> u16 {
        let (mut least, mut runs) = (i32::MAX, &other.runs[..]);
        for &(line, place) in &self.fronts {
            let front = (line + shift.0, place + shift.1);
            while runs.first().is_some_and(|run| run.0 < front) {
                runs = &runs[1..];
            }
            match runs.first() {
                Some(&((line, _), first)) if line == front.0 => least = least.min(first - front.1),
                Some(_) => {}
                None => break,
            }
        }
        if least == i32::MAX { ENDLESS } else { (least / self.pitch).clamp(0, i32::from(ENDLESS - 1)) as u16 }
    }
}

pub struct Shape {
    pub cells: Vec<Cell>,
    /// The longest side of its box.
    pub extent: usize,
    profiles: Vec<Profile>,
}

/// The shapes that have been met. Pieces that look the same share one.
pub struct Shapes {
    grid: Grid,
    numbers: FxHashMap<Vec<Cell>, u32>,
    pub list: Vec<Shape>,
    placed: u32,
}

impl Shapes {
    pub fn new(grid: Grid) -> Self {
        Self { grid, numbers: FxHashMap::default(), list: Vec::new(), placed: 0 }
    }

    pub fn axes(&self) -> &'static [Cell] {
        slides(self.grid)
    }

    /// Positions are counted from `origin`, which keeps them small.
    pub fn place(&mut self, kind: usize, cells: &[Cell], origin: Cell) -> Placed {
        let (grid, first) = (self.grid, cells.iter().copied().min().unwrap_or_default());
        let shift = subtract(first, Lattice::of(grid).home(first));
        let cells = cells.iter().map(|&cell| subtract(cell, shift)).sorted_unstable().collect_vec();
        let shape = *self.numbers.entry(cells).or_insert_with_key(|cells| {
            let profiles = slides(grid).iter().map(|&step| Profile::new(grid, cells, step)).collect();
            let extent = Bounds::of(cells.iter().copied()).size().into_iter().fold(0, i32::max) as usize;
            self.list.push(Shape { cells: cells.clone(), extent, profiles });
            self.list.len() as u32 - 1
        });
        self.placed += 1;
        Placed { kind: kind as u32, shape, number: self.placed - 1, at: offset(subtract(shift, origin)) }
    }
}

/// The rooms of a piece along each axis, and then against each.
pub type Rooms<const AXES: usize> = [[u16; AXES]; 2];

/// The rooms of each pair of shapes at each distance, worked out when they are first needed.
#[derive(Default)]
pub struct RoomTable<const AXES: usize>(FxHashMap<(u64, Offset), Rooms<AXES>>);

impl<const AXES: usize> RoomTable<AXES> {
    /// The rooms of the first shape, where it lies `apart` from the second.
    #[inline(always)]
    pub fn rooms(&mut self, shapes: &Shapes, pair: [u32; 2], apart: Offset) -> Rooms<AXES> {
        let key = (u64::from(pair[0]) << 32 | u64::from(pair[1]), apart);
        self.0.get(&key).copied().unwrap_or_else(|| self.work_out(shapes, pair, key))
    }

    #[inline(never)]
    fn work_out(&mut self, shapes: &Shapes, pair: [u32; 2], key: (u64, Offset)) -> Rooms<AXES> {
        let ([own, other], apart) = (pair.map(|shape| &shapes.list[shape as usize].profiles), vector(key.1));
        let mut rooms = [[ENDLESS; AXES]; 2];
        for (axis, &step) in shapes.axes().iter().enumerate() {
            let (line, place) = point(apart, step);
            rooms[0][axis] = own[axis].room(&other[axis], (line, place));
            rooms[1][axis] = other[axis].room(&own[axis], (-line, -place));
        }
        self.0.insert(key, rooms);
        rooms
    }

    /// Forgets everything once the table could outgrow so many bytes.
    pub fn keep_within(&mut self, bytes: usize) {
        if 4 * self.0.len() * size_of::<((u64, Offset), Rooms<AXES>)>() > bytes {
            self.0.clear();
        }
    }
}
