//! The iterations of the dual simplex method, with steepest-edge pricing.

use super::ratio::{self, Breakpoint};
use super::simplex::{Basic, NONBASIC, Simplex};

const LEAST_PIVOT: f64 = 1e-8;
const MOST_UPDATES: usize = 400;
/// The leaving row is the best of at most this many infeasible ones.
const MOST_CANDIDATES: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Optimal,
    /// The score has fallen below the cutoff.
    CutOff,
    /// A row of the tableau stays out of its bounds by this much.
    Infeasible(f64),
    /// The work or the iterations are used up.
    Paused,
    /// The arithmetic has broken down.
    Failed,
}

impl Simplex {
    pub fn solve(&mut self, cutoff: f64, iterations: u64, work: usize) -> Ending {
        let (first_iteration, last_work) = (self.iterations, self.work.saturating_add(work));
        loop {
            let is_due = self.factor.eta_work > self.factor.cost || self.factor.updates() >= MOST_UPDATES;
            if is_due && self.factor.updates() > 0 && !self.is_on_trial {
                self.refactor(&self.basis());
            }
            if !self.now.objective.is_finite() {
                return Ending::Failed;
            } else if self.score() < cutoff {
                return Ending::CutOff;
            }
            let Some(position) = self.leaving() else { return Ending::Optimal };
            // Pricing alone may use up the work, and every call must get somewhere.
            let done = self.iterations - first_iteration;
            if done >= iterations || self.work >= last_work && done > 0 {
                return Ending::Paused;
            }
            self.iterations += 1;
            match self.pivot(position) {
                None => {}
                Some(Ending::Failed) if self.factor.updates() > 0 && !self.is_on_trial => {
                    self.refactor(&self.basis());
                }
                Some(ending) => return ending,
            }
        }
    }

    fn leaving(&mut self) -> Option<usize> {
        let (infeasibilities, weights) = (&self.now.infeasibilities, &self.now.weights);
        let (mut best, mut merit, mut candidates) = (None, 0.0, 0);
        // Whole blocks are looked at, so that the loop has no other exit.
        let blocks = infeasibilities.len().div_ceil(1024);
        for _ in 0..blocks {
            let start = self.cursor * 1024;
            let end = infeasibilities.len().min(start + 1024);
            self.cursor = (self.cursor + 1) % blocks;
            for ((&infeasibility, &weight), position) in
                infeasibilities[start..end].iter().zip(&weights[start..end]).zip(start..)
            {
                candidates += usize::from(infeasibility > 0.0);
                if infeasibility > merit * weight {
                    (best, merit) = (Some(position), infeasibility / weight);
                }
            }
            self.work += end - start;
            if candidates >= MOST_CANDIDATES && blocks > 2 {
                break;
            }
        }
        best
    }

    /// Works out the leaving row of the tableau, for the variables that can move.
    fn price(&mut self) {
        let (matrix, directions, inverse_row) = (&*self.matrix, &self.now.directions, &self.inverse_row);
        self.tableau_row.clear();
        let by_rows: usize = inverse_row.support.iter().map(|&row| matrix.rows[row as usize].len()).sum();
        let is_sparse = 4 * by_rows < self.free.len();
        if by_rows + if is_sparse { 0 } else { 2 * self.free.len() } > self.free_entries {
            for &variable in self.free.iter().filter(|&&variable| directions[variable as usize] != 0) {
                self.tableau_row.push((variable, matrix.dot(variable as usize, &inverse_row.values)));
            }
            self.work += self.free_entries;
        } else if is_sparse {
            for (row, weight) in inverse_row.entries() {
                matrix.rows[row]
                    .iter()
                    .for_each(|&(variable, entry)| self.sums.add(variable, weight * entry));
            }
            self.sums.collect(true);
            let movable = self.sums.entries().filter(|entry| directions[entry.0] != 0);
            self.tableau_row.extend(movable.map(|(variable, value)| (variable as u32, value)));
            self.sums.clear();
            self.work += 8 * by_rows + self.sums.marks.len();
        } else {
            let sums = &mut self.sums.values[..];
            for (row, weight) in inverse_row.entries() {
                matrix.rows[row]
                    .iter()
                    .for_each(|&(variable, entry)| sums[variable as usize] += weight * entry);
            }
            self.tableau_row.resize(self.free.len(), (0, 0.0));
            let mut count = 0;
            for &variable in &self.free {
                let sum = sums[variable as usize];
                self.tableau_row[count] = (variable, sum);
                count += usize::from((sum != 0.0) & (directions[variable as usize] != 0));
            }
            self.tableau_row.truncate(count);
            sums.fill(0.0);
            self.work += by_rows + 2 * self.free.len() + sums.len() / 8;
        }
        let width = self.width();
        self.tableau_row.extend(inverse_row.entries().map(|(row, value)| ((width + row) as u32, value)));
        self.work += 6 * self.tableau_row.len();
    }

    /// The entering variable, for a leaving one that is `excess` beyond its bound.
    fn entering(&mut self, excess: f64) -> Result<usize, f64> {
        let (sign, width) = (excess.signum(), self.width());
        let mut points = std::mem::take(&mut self.breakpoints);
        points.clear();
        let (mut longest, tolerance) = (1e100, self.matrix.dual_tolerance);
        for &(variable, entry) in &self.tableau_row {
            let direction = f64::from(self.now.directions[variable as usize]);
            let (pivot, reduced) =
                (sign * entry * direction, self.now.reduced[variable as usize] * direction);
            // The first test rules out nearly all, also those of the wrong sign, so it is seldom mispredicted.
            if reduced.abs() < longest * pivot && pivot > LEAST_PIVOT {
                let (min, max) = self.bounds[variable as usize];
                let slack = (variable as usize).checked_sub(width);
                let is_open = slack.is_some_and(|row| self.matrix.is_one_sided[row]);
                let relief = if is_open { f64::INFINITY } else { pivot * (max - min) };
                let reduced = reduced.max(0.0);
                if relief >= excess.abs() {
                    longest = longest.min((reduced + tolerance) / pivot);
                }
                points.push(Breakpoint { variable, pivot, reduced, relief });
            }
        }
        points.retain(|point| point.reduced <= longest * point.pivot);
        let entering = ratio::choose(&mut points, excess.abs(), tolerance);
        self.breakpoints = points;
        entering.map(|variable| variable as usize)
    }

    /// Takes the variable at `position` out of the basis, unless that ends the method.
    fn pivot(&mut self, position: usize) -> Option<Ending> {
        let leaving = self.now.basics[position];
        let target = if leaving.value > leaving.bounds.1 { leaving.bounds.1 } else { leaving.bounds.0 };
        let excess = leaving.value - target;
        let unit = [(position as u32, 1.0)];
        self.work += 200 + self.factor.solve_transposed(&unit, &mut self.scratch, &mut self.inverse_row);
        self.price();
        let entering = match self.entering(excess) {
            Ok(variable) => variable,
            Err(left) => {
                self.inverse_row.values.iter_mut().for_each(|value| *value *= -excess.signum());
                return Some(Ending::Infeasible(left));
            }
        };
        self.work += self.factor.solve(self.matrix.column(entering), &mut self.column);
        let pivot = self.column.values[position];
        let expected: f64 = self.matrix.column(entering).map(|e| e.1 * self.inverse_row.values[e.0]).sum();
        if (pivot - expected).abs() > 1e-6 * pivot.abs() || pivot.abs() < LEAST_PIVOT / 2.0 {
            return Some(Ending::Failed);
        }

        let now = &mut self.now;
        let direction = f64::from(now.directions[entering]);
        let step = (now.reduced[entering] * direction).max(0.0) * direction / pivot;
        for &(variable, entry) in &self.tableau_row {
            now.reduced[variable as usize] -= step * entry;
        }
        (now.reduced[entering], now.reduced[leaving.variable as usize]) = (0.0, -step);
        now.objective += step * excess;
        self.flip();
        self.update_weights(position, pivot);

        let now = &mut self.now;
        let change = (now.basics[position].value - target) / pivot;
        move_basics(&mut now.basics, &mut now.infeasibilities, self.column.entries(), change);
        let bounds = self.bounds[entering];
        let value = if direction > 0.0 { bounds.0 } else { bounds.1 } + change;
        now.basics[position] = Basic { variable: entering as u32, value, bounds };
        now.infeasibilities[position] = now.basics[position].infeasibility();
        (now.positions[entering], now.directions[entering]) = (position as u32, 0);
        now.positions[leaving.variable as usize] = NONBASIC;
        now.directions[leaving.variable as usize] =
            if leaving.bounds.0 >= leaving.bounds.1 { 0 } else { -excess.signum() as i8 };
        self.factor.update(position, &self.column);
        self.work += 7 * self.column.support.len();
        None
    }

    /// Moves the variables whose breakpoints were passed to their other bounds.
    fn flip(&mut self) {
        if self.breakpoints.is_empty() {
            return;
        }
        let (now, matrix, bounds) = (&mut self.now, &*self.matrix, &self.bounds);
        let entries = self.breakpoints.iter().flat_map(|point| {
            let variable = point.variable as usize;
            let change = f64::from(now.directions[variable]) * (bounds[variable].1 - bounds[variable].0);
            now.directions[variable] *= -1;
            now.objective += now.reduced[variable] * change;
            matrix.column(variable).map(move |(row, entry)| (row, entry * change))
        });
        self.work += 40 * self.breakpoints.len() + self.factor.solve(entries, &mut self.shift);
        move_basics(&mut now.basics, &mut now.infeasibilities, self.shift.entries(), 1.0);
    }

    /// Forrest and Goldfarb's recurrence for the squared norms of the rows of the inverse.
    fn update_weights(&mut self, position: usize, pivot: f64) {
        let norm: f64 = self.inverse_row.entries().map(|entry| entry.1 * entry.1).sum();
        self.work += self.factor.solve(self.inverse_row.entries(), &mut self.edge);
        let (weight, cross) = (norm / (pivot * pivot), -2.0 / pivot);
        for (at, entry) in self.column.entries() {
            let updated = self.now.weights[at] + entry * (weight * entry + cross * self.edge.values[at]);
            self.now.weights[at] = if updated > 1e-4 { updated } else { 1e-4 };
        }
        self.now.weights[position] = weight.max(1e-4);
    }
}

#[inline(always)]
fn move_basics(
    basics: &mut [Basic],
    infeasibilities: &mut [f64],
    entries: impl Iterator<Item = (usize, f64)>,
    factor: f64,
) {
    for (position, entry) in entries {
        basics[position].value -= factor * entry;
        infeasibilities[position] = basics[position].infeasibility();
    }
}
