//! A dual simplex method that can be paused, and resumed after any change of bounds.
//!
//! It minimises `c.x` subject to `Ax - s = 0`, with both ends of every `x` and `s` finite. Any basis is then dual
//! feasible once each other variable lies at the end that its reduced cost favours. Its results are only hints:
//! the caller derives every bound from them in integers.

use crate::model::Rows;
use crate::solve::Random;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The inverse of the basis is dense, so memory and the time of a pivot grow with the square of the rows.
pub const MOST_ROWS: usize = 2500;
const FEASIBILITY: f64 = 1e-7;
const SMALLEST_PIVOT: f64 = 1e-6;
const NEGLIGIBLE: f64 = 1e-11;
/// Costs are shaken by about this much, since the ties of a puzzle would stall the method.
const PERTURBATION: f64 = 1e-6;
/// Keeps sums of duals within `i128`.
const LARGEST_DUAL: f64 = 1e24;

/// Where a run of pivots ended.
pub enum Progress {
    Optimal,
    Unfinished,
    /// Multipliers of the rows that should show a contradiction.
    Infeasible(Vec<i128>),
}

pub struct Simplex {
    /// The columns of `A`, then those of `s`.
    columns: Rows<(u32, f64)>,
    rows: usize,
    /// The costs, divided by `largest_cost`.
    costs: Vec<f64>,
    largest_cost: f64,
    shaken_costs: Vec<f64>,
    ranges: Vec<(f64, f64)>,
    values: Vec<f64>,
    reduced_costs: Vec<f64>,
    basis: Vec<usize>,
    is_basic: Vec<bool>,
    /// Row by row.
    inverse: Vec<f64>,
    /// The squared length of each row of the inverse, for steepest-edge pricing.
    norms: Vec<f64>,
    /// The variables whose range is more than a point.
    movable: Vec<usize>,
    work: usize,
}

impl Simplex {
    pub fn new(columns: &Rows<(u32, i32)>, costs: &[i64], sides: &[(i64, i64)]) -> Self {
        let (rows, count) = (sides.len(), columns.len() + sides.len());
        let mut all: Rows<_> =
            columns.iter().map(|column| column.iter().map(|&(row, entry)| (row, f64::from(entry)))).collect();
        (0..rows).for_each(|row| all.push([(row as u32, -1.0)]));
        let largest_cost = costs.iter().map(|cost| cost.abs()).max().unwrap_or(0).max(1) as f64;
        let mut costs: Vec<f64> = costs.iter().map(|&cost| cost as f64 / largest_cost).collect();
        let mut random = Random::new(0);
        let mut shake = |cost: &f64| {
            cost + PERTURBATION * (cost.abs() + 0.05) * (1.0 + random.below(1 << 20) as f64 / 1_048_576.0)
        };
        let mut shaken_costs: Vec<f64> = costs.iter().map(&mut shake).collect();
        costs.resize(count, 0.0);
        shaken_costs.resize(count, 0.0);
        let mut ranges = vec![(0.0, 0.0); columns.len()];
        ranges.extend(sides.iter().map(|&(min, max)| (min as f64, max as f64)));
        let mut simplex = Self {
            columns: all,
            rows,
            costs,
            largest_cost,
            shaken_costs,
            ranges,
            values: vec![0.0; count],
            reduced_costs: vec![0.0; count],
            basis: Vec::new(),
            is_basic: Vec::new(),
            inverse: Vec::new(),
            norms: Vec::new(),
            movable: Vec::new(),
            work: 0,
        };
        simplex.forget_basis();
        simplex
    }

    fn forget_basis(&mut self) {
        let (count, rows) = (self.columns.len(), self.rows);
        self.basis = (count - rows..count).collect();
        self.is_basic = (0..count).map(|variable| variable >= count - rows).collect();
        self.inverse = vec![0.0; rows * rows];
        self.inverse.iter_mut().step_by(rows + 1).for_each(|diagonal| *diagonal = -1.0);
        self.norms = vec![1.0; rows];
    }

    /// Gives the columns of `A` new ranges.
    pub fn restrict<T: Into<i64>>(&mut self, ranges: impl Iterator<Item = (T, T)>) {
        for (range, (min, max)) in self.ranges.iter_mut().zip(ranges) {
            *range = (min.into() as f64, max.into() as f64);
        }
        self.refresh();
    }

    /// Derives the reduced costs and the values from the basis.
    fn refresh(&mut self) {
        let duals = self.duals(&self.shaken_costs);
        let mut activity = vec![0.0; self.rows];
        self.movable.clear();
        for (variable, &(min, max)) in self.ranges.iter().enumerate() {
            let column = &self.columns[variable];
            if min < max {
                self.movable.push(variable);
                self.reduced_costs[variable] = self.shaken_costs[variable] - sparse_dot(column, &duals);
                self.work += column.len();
            }
            let reduced = self.reduced_costs[variable];
            let stays_high = reduced <= NEGLIGIBLE && self.values[variable] == max;
            let value = if reduced < -NEGLIGIBLE || stays_high { max } else { min };
            self.values[variable] = if self.is_basic[variable] { 0.0 } else { value };
            if self.values[variable] != 0.0 {
                column.iter().for_each(|&(row, entry)| activity[row as usize] += entry * value);
            }
        }
        self.compensate(&activity);
        self.work += 2 * self.ranges.len() + self.rows * self.rows / 4;
    }

    /// Moves the basic variables to cancel a change in the rows' sums.
    fn compensate(&mut self, change: &[f64]) {
        let change: Vec<_> = (0..).zip(change.iter().copied()).filter(|&(_, amount)| amount != 0.0).collect();
        for (row, &variable) in self.basis.iter().enumerate() {
            self.values[variable] -= sparse_dot(&change, self.inverse_row(row));
        }
        self.work += self.rows * change.len();
    }

    fn inverse_row(&self, row: usize) -> &[f64] {
        &self.inverse[row * self.rows..][..self.rows]
    }

    fn duals(&self, costs: &[f64]) -> Vec<f64> {
        let mut duals = vec![0.0; self.rows];
        for (row, &variable) in self.basis.iter().enumerate().filter(|&(_, &variable)| costs[variable] != 0.0)
        {
            let cost = costs[variable];
            duals.iter_mut().zip(self.inverse_row(row)).for_each(|(dual, entry)| *dual += cost * entry);
        }
        duals
    }

    /// The dual of each row, in units of one over `scale`.
    pub fn scaled_duals(&mut self, scale: i128) -> Vec<i128> {
        self.work += self.rows * self.rows / 4;
        rounded(&self.duals(&self.costs), self.largest_cost * scale as f64)
    }

    /// The cost of the present values, which no pivot lowers.
    pub fn cost(&self) -> f64 {
        self.largest_cost * self.costs.iter().zip(&self.values).map(|(cost, value)| cost * value).sum::<f64>()
    }

    pub fn value(&self, variable: usize) -> f64 {
        self.values[variable]
    }

    /// A variable's value, in thousandths.
    pub fn thousandths(&self, variable: usize) -> i32 {
        (self.values[variable] * 1000.0).round() as i32
    }

    /// Roughly the list entries looked at since the last call.
    pub fn take_work(&mut self) -> usize {
        std::mem::take(&mut self.work)
    }

    pub fn run(&mut self, pivots: usize) -> Progress {
        for _ in 0..pivots {
            let Some((row, excess)) = self.leaving_row() else { return Progress::Optimal };
            if !self.pivot(row, excess) {
                let length = self.norms[row].sqrt().min(1.0);
                return Progress::Infeasible(rounded(self.inverse_row(row), excess.signum() * 1e12 / length));
            }
        }
        Progress::Unfinished
    }

    /// The row whose variable is furthest out of its range, and by how much.
    fn leaving_row(&self) -> Option<(usize, f64)> {
        let excesses = self.basis.iter().map(|&variable| {
            let (value, (min, max)) = (self.values[variable], self.ranges[variable]);
            value - value.clamp(min, max)
        });
        let merit = |&(row, excess): &(usize, f64)| excess * excess / self.norms[row];
        let broken = excesses.enumerate().filter(|(_, excess)| excess.abs() > FEASIBILITY);
        broken.max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }

    /// Takes a row's variable out of the basis, unless nothing can replace it.
    fn pivot(&mut self, row: usize, excess: f64) -> bool {
        let pivot_row = self.inverse_row(row).to_vec();
        let mut slopes = Vec::new();
        for &variable in self.movable.iter().filter(|&&variable| !self.is_basic[variable]) {
            let slope = sparse_dot(&self.columns[variable], &pivot_row);
            self.work += 4 + self.columns[variable].len();
            if slope.abs() > NEGLIGIBLE {
                slopes.push((variable, slope));
            }
        }
        let Some((entering, slope)) = self.ratio_test(&slopes, excess) else { return false };
        let step = self.reduced_costs[entering] / slope;
        slopes.iter().for_each(|&(variable, slope)| self.reduced_costs[variable] -= step * slope);

        let leaving = self.basis[row];
        let (min, max) = self.ranges[leaving];
        let end = if excess > 0.0 { max } else { min };
        let shift = (self.values[leaving] - end) / slope;
        for (other, entries) in self.inverse.chunks_exact_mut(self.rows).enumerate() {
            let entry = sparse_dot(&self.columns[entering], entries);
            if entry.abs() > NEGLIGIBLE {
                self.values[self.basis[other]] -= shift * entry;
                let factor = (entry - if other == row { 1.0 } else { 0.0 }) / slope;
                self.norms[other] = subtract(entries, factor, &pivot_row);
                self.work += self.rows / 2;
            }
        }
        self.work += self.rows * (4 + self.columns[entering].len());
        self.values[entering] += shift;
        (self.values[leaving], self.reduced_costs[leaving]) = (end, -step);
        (self.basis[row], self.is_basic[leaving], self.is_basic[entering]) = (entering, false, true);

        // Rounding errors pile up in the inverse. This is where they show.
        let probe = (row + entering) % self.rows;
        let product = sparse_dot(&self.columns[self.basis[probe]], self.inverse_row(probe));
        if !(1.0 - 1e-5..1.0 + 1e-5).contains(&product) {
            self.forget_basis();
            self.refresh();
        }
        true
    }

    /// The variable to enter. Those that would block the step sooner, but cannot absorb the excess, change ends.
    fn ratio_test(&mut self, slopes: &[(usize, f64)], excess: f64) -> Option<(usize, f64)> {
        let direction =
            |variable: usize| if self.values[variable] > self.ranges[variable].0 { -1.0 } else { 1.0 };
        let blocking = slopes.iter().enumerate().filter_map(|(index, &(variable, slope))| {
            // The small constant settles ties in favour of large pivots.
            let ratio = ((self.reduced_costs[variable] * direction(variable)).max(0.0) + 1e-10) / slope.abs();
            let helps = slope * excess.signum() * direction(variable) > SMALLEST_PIVOT;
            helps.then_some(Reverse((ratio.to_bits(), index)))
        });
        let mut blocking: BinaryHeap<_> = blocking.collect();
        self.work += 4 * slopes.len();
        let (mut left, mut passed) = (excess.abs(), Vec::new());
        let entering = loop {
            let (variable, slope) = slopes[blocking.pop()?.0.1];
            left -= slope.abs() * (self.ranges[variable].1 - self.ranges[variable].0);
            if left <= FEASIBILITY {
                break (variable, slope);
            }
            passed.push(variable);
        };
        let mut change = vec![0.0; self.rows];
        for variable in passed {
            let ((min, max), before) = (self.ranges[variable], self.values[variable]);
            self.values[variable] = if before > min { min } else { max };
            for &(row, entry) in &self.columns[variable] {
                change[row as usize] += entry * (self.values[variable] - before);
            }
        }
        self.compensate(&change);
        Some(entering)
    }
}

fn sparse_dot(sparse: &[(u32, f64)], dense: &[f64]) -> f64 {
    sparse.iter().map(|&(index, entry)| entry * dense[index as usize]).sum()
}

/// Subtracts a multiple of `other`, and returns the squared length of what is left. The order of the additions
/// is fixed, so every processor gives the same sum.
fn subtract(row: &mut [f64], factor: f64, other: &[f64]) -> f64 {
    let ((blocks, rest), (other_blocks, other_rest)) = (row.as_chunks_mut::<4>(), other.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (block, other) in blocks.iter_mut().zip(other_blocks) {
        for lane in 0..4 {
            block[lane] -= factor * other[lane];
            sums[lane] += block[lane] * block[lane];
        }
    }
    for (entry, other) in rest.iter_mut().zip(other_rest) {
        *entry -= factor * other;
        sums[0] += *entry * *entry;
    }
    sums.iter().sum()
}

fn rounded(values: &[f64], scale: f64) -> Vec<i128> {
    values.iter().map(|value| (value * scale).clamp(-LARGEST_DUAL, LARGEST_DUAL).round() as i128).collect()
}
