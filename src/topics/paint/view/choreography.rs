//! Paths on which no piece meets another, between the cube and parking places on a wall behind it.
//!
//! Each part has a place of its own, with room to turn, clear of the cube's shadow on the wall. So a piece that
//! is in front of all the others or behind them can always cross to its column and go straight back.

use super::{Hand, hands};
use crate::geometry::Bounds;
use crate::model::Cell;
use crate::model::paint::{Action, Build, Design};
use crate::view::scene::space::{dot, minus};
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::collections::BTreeMap;

pub type Point = [f32; 3];

/// Kept between things that pass each other.
const GAP: f32 = 0.25;

fn plus(a: Point, b: Point) -> Point {
    from_fn(|axis| a[axis] + b[axis])
}

pub fn length(vector: Point) -> f32 {
    dot(vector, vector).sqrt()
}

/// A box along the axes.
#[derive(Clone, Copy)]
pub struct Extent {
    low: Point,
    high: Point,
}

impl Extent {
    /// The box round some cells, seen from `origin`.
    pub fn of(cells: impl IntoIterator<Item = Cell>, origin: f32) -> Self {
        let Bounds { low, high } = Bounds::of(cells);
        Self { low: low.map(|at| at as f32 - origin), high: high.map(|at| at as f32 + 1.0 - origin) }
    }

    pub fn centre(&self) -> Point {
        plus(self.low, self.high).map(|sum| sum / 2.0)
    }

    fn size(&self) -> Point {
        minus(self.high, self.low)
    }

    fn shifted(&self, by: Point) -> Self {
        Self { low: plus(self.low, by), high: plus(self.high, by) }
    }

    fn joined(self, other: Self) -> Self {
        Self {
            low: from_fn(|axis| self.low[axis].min(other.low[axis])),
            high: from_fn(|axis| self.high[axis].max(other.high[axis])),
        }
    }

    /// Whether it overlaps the other at any time while it moves by so much. To touch is not to overlap.
    fn hits(&self, other: &Self, by: Point) -> bool {
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for (axis, speed) in by.into_iter().enumerate() {
            let (near, far) = (other.low[axis] - self.high[axis], other.high[axis] - self.low[axis]);
            if speed != 0.0 {
                enters = enters.max((near / speed).min(far / speed));
                leaves = leaves.min((near / speed).max(far / speed));
            } else if near >= 0.0 || far <= 0.0 {
                return false;
            }
        }
        enters < leaves
    }

    /// The move in a direction that takes it past the other.
    fn past(&self, other: &Self, direction: Cell) -> Point {
        from_fn(|axis| match direction[axis] {
            0 => 0.0,
            1.. => (other.high[axis] + GAP - self.low[axis]).max(0.0),
            _ => (other.low[axis] - GAP - self.high[axis]).min(0.0),
        })
    }
}

/// The cells in hand that a step moves, and the others.
fn divide(hand: &Hand, pieces: &[usize]) -> [Vec<Cell>; 2] {
    [true, false]
        .map(|moves| hand.iter().filter(|one| pieces.contains(&one.1) == moves).map(|one| one.0).collect())
}

/// The parking places.
pub struct Wall {
    /// Half the cube's edge: the cube is centred on the origin.
    middle: f32,
    /// Half the edge of a place.
    room: f32,
    /// One per part.
    pub places: Vec<Point>,
}

impl Wall {
    pub fn new(design: &Design) -> Self {
        let middle = design.table.uv_scale as f32 / 2.0;
        let diagonals =
            design.parts.iter().map(|part| length(Extent::of(part.cells.iter().copied(), 0.0).size()));
        let mut room = (diagonals.fold(0.0, f32::max) / 2.0 / GAP).ceil() * GAP;
        let (mut shadow, mut back) = (middle, -middle);
        for (step, hand) in design.builds.iter().flat_map(hands) {
            let Extent { low, high } = Extent::of(hand.iter().map(|one| one.0), middle);
            shadow = [-low[0], -low[1], high[0], high[1]].into_iter().fold(shadow, f32::max);
            back = back.min(low[2]);
            if let Action::Remove(direction) = step.action {
                let [leaving, rest] = divide(&hand, &step.pieces).map(|cells| Extent::of(cells, middle));
                room = leaving.size().into_iter().fold(2.0 * room, f32::max) / 2.0;
                back = back.min(leaving.low[2] + leaving.past(&rest, direction)[2]);
            }
        }
        let pitch = 2.0 * room + GAP;
        let ring = |ring: i32| {
            let square = iproduct!((-ring..=ring).rev(), -ring..=ring);
            square.filter(move |&(y, x)| x.abs().max(y.abs()) == ring).sorted_by_key(|&(y, x)| x * x + y * y)
        };
        let rings = (((shadow + GAP + room) / pitch).ceil() as i32..).flat_map(ring);
        let places = rings.map(|(y, x)| [x as f32 * pitch, y as f32 * pitch, back - GAP - room]);
        Self { middle, room, places: places.take(design.parts.len()).collect() }
    }

    /// The centre of every part at each moment, from the whole cube until all are parked. Without an order of
    /// moves there are only those two moments.
    pub fn moments(&self, build: &Build) -> Vec<Vec<Point>> {
        let boxes = build.posed.iter().map(|posed| Extent::of(posed.cells.iter().copied(), self.middle));
        let mut boxes = boxes.collect_vec();
        let mut centres = self.places.clone();
        build.posed.iter().zip(&boxes).for_each(|(posed, extent)| centres[posed.part] = extent.centre());
        if build.steps.is_err() {
            return vec![centres, self.places.clone()];
        }

        // A move waits only for the earlier ones that sweep through the same space.
        let mut timed: Vec<(usize, Extent, &[usize], Point)> = Vec::new();
        for (pieces, by) in self.moves(build) {
            let Some(start) = pieces.iter().map(|&piece| boxes[piece]).reduce(Extent::joined) else {
                continue;
            };
            let swept = start.joined(start.shifted(by));
            let turn =
                timed.iter().filter(|earlier| earlier.1.hits(&swept, [0.0; 3])).map(|earlier| earlier.0 + 1);
            let turn = turn.max().unwrap_or(0);
            timed.push((turn, swept, pieces, by));
            pieces.iter().for_each(|&piece| boxes[piece] = boxes[piece].shifted(by));
        }
        timed.sort_by_key(|one| one.0);
        let mut moments = vec![centres.clone()];
        for together in timed.chunk_by(|a, b| a.0 == b.0) {
            for &(_, _, pieces, by) in together {
                for part in pieces.iter().map(|&piece| build.posed[piece].part) {
                    centres[part] = plus(centres[part], by);
                }
            }
            moments.push(centres.clone());
        }
        moments
    }

    /// Straight moves, one after another. A group waits in the place of its first piece.
    fn moves<'a>(&self, build: &'a Build) -> Vec<(&'a [usize], Point)> {
        let (mut moves, mut ways_out) = (Vec::new(), BTreeMap::<usize, Vec<Point>>::new());
        for (step, hand) in hands(build) {
            let first = step.pieces[0];
            let legs = match step.action {
                Action::Slide(by) => vec![by.map(|along| along as f32)],
                Action::Remove(direction) => {
                    let legs = self.way_out(divide(&hand, &step.pieces), direction, build.posed[first].part);
                    ways_out.insert(first, legs.clone());
                    legs
                }
                Action::Fetch => ways_out[&first].iter().rev().map(|&leg| minus([0.0; 3], leg)).collect(),
            };
            moves.extend(
                legs.into_iter().filter(|&leg| leg != [0.0; 3]).map(|leg| (step.pieces.as_slice(), leg)),
            );
        }
        moves
    }

    /// The legs from the cube to a place: out, and then by the shortest of three routes that is free.
    fn way_out(&self, cells: [Vec<Cell>; 2], direction: Cell, place: usize) -> Vec<Point> {
        let [leaving, rest] = cells.each_ref().map(|cells| Extent::of(cells.iter().copied(), self.middle));
        let [moving, mut obstacles] =
            cells.map(|cells| cells.into_iter().map(|cell| Extent::of([cell], self.middle)).collect_vec());
        let one_place = Extent { low: [-self.room; 3], high: [self.room; 3] };
        let others = self.places.iter().enumerate().filter(|&(other, _)| other != place);
        obstacles.extend(others.map(|(_, &centre)| one_place.shifted(centre)));

        let (out, goal) = (leaving.past(&rest, direction), minus(self.places[place], leaving.centre()));
        let ahead = plus(out, leaving.shifted(out).past(&rest, [0, 0, 1]));
        let across = |from: Point| [goal[0], goal[1], from[2]];
        let is_free = |route: &Vec<Point>| {
            route.windows(2).all(|leg| {
                let by = minus(leg[1], leg[0]);
                iproduct!(&moving, &obstacles).all(|(cell, other)| !cell.shifted(leg[0]).hits(other, by))
            })
        };
        let short = [vec![out, goal], vec![out, across(out), goal]].into_iter().find(is_free);
        let route = short.unwrap_or_else(|| vec![out, ahead, across(ahead), goal]);
        [out].into_iter().chain(route.windows(2).map(|leg| minus(leg[1], leg[0]))).collect()
    }
}
