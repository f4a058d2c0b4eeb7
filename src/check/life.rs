//! Steps Life as a plain set of points: no symmetry, no bit masks and no skipped cycles.

use super::flaw::{Flaw, require};
use crate::model::life::{LifePattern, LifeRule, LifeWindow};
use num_bigint::BigUint;
use rustc_hash::{FxHashMap, FxHashSet};

/// Beyond this, a single cell has too many neighbours to visit.
const MOST_AXES: usize = 10;

type Point = [i32; MOST_AXES];

/// A run of Life that goes on for as long as its allowance of work lasts.
pub struct Points {
    alive: FxHashSet<Point>,
    offsets: Vec<Point>,
    dimensions: usize,
    rule: LifeRule,
    cycle: u64,
    visits_left: u64,
}

impl Points {
    /// The start, unless it has too many dimensions. It will visit at most `visits` neighbours in all.
    pub fn new(start: &LifePattern, dimensions: usize, rule: &LifeRule, visits: u64) -> Option<Self> {
        (dimensions <= MOST_AXES).then(|| Self::in_few_dimensions(start, dimensions, rule, visits))
    }

    fn in_few_dimensions(start: &LifePattern, dimensions: usize, rule: &LifeRule, visits: u64) -> Self {
        let mut offsets = vec![[0; MOST_AXES]];
        for axis in 0..dimensions {
            let moved = |mut offset: Point, by| {
                offset[axis] = by;
                offset
            };
            offsets = offsets.iter().flat_map(|&offset| [-1, 0, 1].map(|by| moved(offset, by))).collect();
        }
        offsets.retain(|offset| *offset != [0; MOST_AXES]);
        Self { alive: points(start), offsets, dimensions, rule: rule.clone(), cycle: 0, visits_left: visits }
    }

    /// Whether a run to `cycle` that ends with `active` cells is likely to stay within the allowance.
    pub fn is_worth_trying(&self, cycle: u64, active: &BigUint) -> bool {
        active * self.offsets.len() * (cycle - self.cycle).div_ceil(4) <= self.visits_left.into()
    }

    /// Returns whether the allowance lasted until `cycle`.
    pub fn advance_to(&mut self, cycle: u64) -> bool {
        while self.cycle < cycle && !self.alive.is_empty() {
            let visits = (self.alive.len() * self.offsets.len()) as u64;
            let Some(left) = self.visits_left.checked_sub(visits) else { return false };
            self.visits_left = left;
            self.step();
        }
        true
    }

    fn step(&mut self) {
        let mut neighbours: FxHashMap<Point, u32> = self.alive.iter().map(|&point| (point, 0)).collect();
        for point in &self.alive {
            for offset in &self.offsets {
                *neighbours.entry(std::array::from_fn(|axis| point[axis] + offset[axis])).or_default() += 1;
            }
        }
        let lives = |(point, count): &(Point, u32)| self.rule.lives(self.alive.contains(point), *count);
        self.alive = neighbours.into_iter().filter(lives).map(|(point, _)| point).collect();
        self.cycle += 1;
    }

    /// Accepts a generation that has `active` cells, if they are exactly these points.
    pub fn check(&self, active: &BigUint, is_alive: impl Fn(&[i32]) -> bool) -> Result<(), Flaw> {
        require!(*active == self.alive.len().into(), "{} cells are active, not {active}", self.alive.len());
        let missing =
            self.alive.iter().map(|point| &point[..self.dimensions]).filter(|point| !is_alive(point));
        missing.min().map_or(Ok(()), |point| Err(Flaw::new(format!("the cell {point:?} should be active"))))
    }
}

fn points(pattern: &LifePattern) -> FxHashSet<Point> {
    let point = |cell: &[i32; 3]| std::array::from_fn(|axis| cell.get(axis).copied().unwrap_or(0));
    pattern.cells().iter().map(point).collect()
}

impl LifePattern {
    /// Verifies that one cycle in the plane turns this pattern into `next`, in the same place and with nothing
    /// else alive. A still life is its own `next`.
    ///
    /// # Errors
    /// The first cell that differs.
    pub fn check_step(&self, rule: &LifeRule, next: &Self) -> Result<(), Flaw> {
        require!(!self.is_layered() && !next.is_layered(), "the patterns must be flat");
        let mut run = Points::in_few_dimensions(self, 2, rule, 0);
        run.step();
        let wanted = points(next);
        let Some(point) = run.alive.symmetric_difference(&wanted).min() else { return Ok(()) };
        let state = if wanted.contains(point) { "dead" } else { "alive" };
        Err(Flaw::new(format!("after one cycle the cell ({}, {}) is {state}", point[0], point[1])))
    }
}

/// Accepts a pattern that lies within `window` and becomes `next`.
pub fn check_within(
    found: &LifePattern,
    window: LifeWindow,
    rule: &LifeRule,
    next: &LifePattern,
) -> Result<(), Flaw> {
    for cell in found.cells() {
        let is_inside = (0..2).all(|axis| (window.min[axis]..=window.max[axis]).contains(&cell[axis]));
        require!(is_inside, "the cell ({}, {}) is outside the window", cell[0], cell[1]);
    }
    found.check_step(rule, next)
}
