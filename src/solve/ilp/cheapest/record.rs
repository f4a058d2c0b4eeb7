//! What all the methods know of the optimum.

use super::relaxation::{Relaxation, SCALE};

pub struct Record {
    /// The cheapest solution so far, with its fillers.
    pub best: Option<Vec<u32>>,
    /// Its cost; with no solution, more than any could cost.
    pub cost: i128,
    /// No solution costs less.
    pub bound: i128,
}

impl Record {
    pub fn new(relaxation: &Relaxation) -> Self {
        let total = |clip: fn(i64, i64) -> i64| -> i128 {
            relaxation.costs.iter().map(|&cost| i128::from(clip(cost, 0))).sum()
        };
        Self { best: None, cost: total(i64::max) + 1, bound: total(i64::min) }
    }

    pub fn is_settled(&self) -> bool {
        self.bound >= self.cost
    }

    pub fn offer(&mut self, options: &[u32], cost: i128) {
        if cost < self.cost {
            (self.best, self.cost) = (Some(options.to_vec()), cost);
        }
    }

    /// Notes that no solution better than the best costs less than `lower_bound`, which is scaled.
    pub fn raise(&mut self, lower_bound: i128) {
        self.bound = self.bound.max(-(-lower_bound).div_euclid(SCALE)).min(self.cost);
    }

    /// Notes that there is no solution better than the best.
    pub fn settle(&mut self) {
        self.bound = self.cost;
    }

    /// The most that an improvement can cost, scaled.
    pub fn cutoff(&self) -> i128 {
        (self.cost - 1) * SCALE
    }
}
