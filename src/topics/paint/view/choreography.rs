//! Paths on which no piece meets another, between the cube and parking places on a wall behind it.
//!
//! Each part has a place of its own, with room to turn, clear of the cube's shadow on the wall. So a piece that
//! is in front of all the others or behind them can always cross to its column and go straight back.

use super::{Hand, hands};
use crate::geometry::Bounds;
use crate::model::Cell;
use crate::model::building::Action;
use crate::model::paint::{Build, Design};
use glam::{Vec3, vec3};
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::collections::BTreeMap;

/// Kept between things that pass each other.
const GAP: f32 = 0.25;

pub fn vector(cell: Cell) -> Vec3 {
    Vec3::from_array(cell.map(|along| along as f32))
}

/// A box along the axes.
#[derive(Clone, Copy)]
pub struct Extent {
    low: Vec3,
    high: Vec3,
}

impl Extent {
    /// The box round some cells, seen from `origin`.
    pub fn of(cells: impl IntoIterator<Item = Cell>, origin: f32) -> Self {
        let Bounds { low, high } = Bounds::of(cells);
        Self { low: vector(low) - origin, high: vector(high) + 1.0 - origin }
    }

    pub fn centre(&self) -> Vec3 {
        self.low.midpoint(self.high)
    }

    fn size(&self) -> Vec3 {
        self.high - self.low
    }

    fn shifted(&self, by: Vec3) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    fn joined(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Whether it overlaps the other at any time while it moves by so much. To touch is not to overlap.
    fn hits(&self, other: &Self, by: Vec3) -> bool {
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for (axis, speed) in by.to_array().into_iter().enumerate() {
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
    fn past(&self, other: &Self, direction: Cell) -> Vec3 {
        Vec3::from_array(from_fn(|axis| match direction[axis] {
            0 => 0.0,
            1.. => (other.high[axis] + GAP - self.low[axis]).max(0.0),
            _ => (other.low[axis] - GAP - self.high[axis]).min(0.0),
        }))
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
    pub places: Vec<Vec3>,
}

impl Wall {
    pub fn new(design: &Design) -> Self {
        let middle = design.table.uv_scale as f32 / 2.0;
        let diagonals =
            design.parts.iter().map(|part| Extent::of(part.cells.iter().copied(), 0.0).size().length());
        let mut room = (diagonals.fold(0.0, f32::max) / 2.0 / GAP).ceil() * GAP;
        let (mut shadow, mut back) = (middle, -middle);
        for (step, hand) in design.builds.iter().flat_map(hands) {
            let Extent { low, high } = Extent::of(hand.iter().map(|one| one.0), middle);
            shadow = [-low.x, -low.y, high.x, high.y].into_iter().fold(shadow, f32::max);
            back = back.min(low.z);
            if let Action::Remove(direction) = step.action {
                let [leaving, rest] = divide(&hand, &step.pieces).map(|cells| Extent::of(cells, middle));
                room = room.max(leaving.size().max_element() / 2.0);
                back = back.min(leaving.low.z + leaving.past(&rest, direction).z);
            }
        }
        let pitch = 2.0 * room + GAP;
        let ring = |ring: i32| {
            let square = iproduct!((-ring..=ring).rev(), -ring..=ring);
            square.filter(move |&(y, x)| x.abs().max(y.abs()) == ring).sorted_by_key(|&(y, x)| x * x + y * y)
        };
        let rings = (((shadow + GAP + room) / pitch).ceil() as i32..).flat_map(ring);
        let places = rings.map(|(y, x)| vec3(x as f32 * pitch, y as f32 * pitch, back - GAP - room));
        Self { middle, room, places: places.take(design.parts.len()).collect() }
    }

    /// The centre of every part at each moment, from the whole cube until all are parked. Without an order of
    /// moves there are only those two moments.
    pub fn moments(&self, build: &Build) -> Vec<Vec<Vec3>> {
        let boxes = build.posed.iter().map(|posed| Extent::of(posed.cells.iter().copied(), self.middle));
        let mut boxes = boxes.collect_vec();
        let mut centres = self.places.clone();
        build.posed.iter().zip(&boxes).for_each(|(posed, extent)| centres[posed.part] = extent.centre());
        if build.steps.is_err() {
            return vec![centres, self.places.clone()];
        }

        // A move waits only for the earlier ones that sweep through the same space.
        let mut timed: Vec<(usize, Extent, &[usize], Vec3)> = Vec::new();
        for (pieces, by) in self.moves(build) {
            let Some(start) = pieces.iter().map(|&piece| boxes[piece]).reduce(Extent::joined) else {
                continue;
            };
            let swept = start.joined(start.shifted(by));
            let turn = timed
                .iter()
                .filter(|earlier| earlier.1.hits(&swept, Vec3::ZERO))
                .map(|earlier| earlier.0 + 1);
            let turn = turn.max().unwrap_or(0);
            timed.push((turn, swept, pieces, by));
            pieces.iter().for_each(|&piece| boxes[piece] = boxes[piece].shifted(by));
        }
        timed.sort_by_key(|one| one.0);
        let mut moments = vec![centres.clone()];
        for together in timed.chunk_by(|a, b| a.0 == b.0) {
            for &(_, _, pieces, by) in together {
                for part in pieces.iter().map(|&piece| build.posed[piece].part) {
                    centres[part] += by;
                }
            }
            moments.push(centres.clone());
        }
        moments
    }

    /// Straight moves, one after another. A group waits in the place of its first piece.
    fn moves<'a>(&self, build: &'a Build) -> Vec<(&'a [usize], Vec3)> {
        let (mut moves, mut ways_out) = (Vec::new(), BTreeMap::<usize, Vec<Vec3>>::new());
        for (step, hand) in hands(build) {
            let first = step.pieces[0];
            let legs = match step.action {
                Action::Slide(direction, distance) => vec![vector(direction) * distance as f32],
                Action::Remove(direction) => {
                    let legs = self.way_out(divide(&hand, &step.pieces), direction, build.posed[first].part);
                    ways_out.insert(first, legs.clone());
                    legs
                }
                Action::Fetch => ways_out[&first].iter().rev().map(|&leg| -leg).collect(),
            };
            moves.extend(
                legs.into_iter().filter(|&leg| leg != Vec3::ZERO).map(|leg| (step.pieces.as_slice(), leg)),
            );
        }
        moves
    }

    /// The legs from the cube to a place: out, and then by the shortest of three routes that is free.
    fn way_out(&self, cells: [Vec<Cell>; 2], direction: Cell, place: usize) -> Vec<Vec3> {
        let [leaving, rest] = cells.each_ref().map(|cells| Extent::of(cells.iter().copied(), self.middle));
        let [moving, mut obstacles] =
            cells.map(|cells| cells.into_iter().map(|cell| Extent::of([cell], self.middle)).collect_vec());
        let one_place = Extent { low: Vec3::splat(-self.room), high: Vec3::splat(self.room) };
        let others = self.places.iter().enumerate().filter(|&(other, _)| other != place);
        obstacles.extend(others.map(|(_, &centre)| one_place.shifted(centre)));

        let (out, goal) = (leaving.past(&rest, direction), self.places[place] - leaving.centre());
        let ahead = out + leaving.shifted(out).past(&rest, [0, 0, 1]);
        let across = |from: Vec3| goal.with_z(from.z);
        let is_free = |route: &Vec<Vec3>| {
            route.windows(2).all(|leg| {
                let by = leg[1] - leg[0];
                iproduct!(&moving, &obstacles).all(|(cell, other)| !cell.shifted(leg[0]).hits(other, by))
            })
        };
        let short = [vec![out, goal], vec![out, across(out), goal]].into_iter().find(is_free);
        let route = short.unwrap_or_else(|| vec![out, ahead, across(ahead), goal]);
        [out].into_iter().chain(route.windows(2).map(|leg| leg[1] - leg[0])).collect()
    }
}
