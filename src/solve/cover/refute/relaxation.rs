//! Weights from the linear relaxation, for a matrix of any size.
//!
//! It minimises the squares of what the items lack or have in excess, with each option between 0 and 1, by accelerated
//! gradient descent. If the minimum is above 0, those very amounts are the weights of Farkas's lemma. A step takes two
//! passes over the matrix. Floats only suggest the weights, and integers confirm them.

use super::Progress;
use crate::model::Rows;
use crate::solve::cover::problem::Problem;

const STEPS_BETWEEN_TESTS: u64 = 16;
/// Below this sum of squares the relaxation is taken to have a solution.
const FEASIBLE: f64 = 1e-6;
/// The size of the largest weight.
const SCALE: f64 = (1 << 24) as f64;
/// The first weights that hold are rough. So many times the steps make them round to small ones, which people can read.
const POLISH: u64 = 4;

pub struct Relaxation {
    /// The items of each option that have no colour.
    options: Rows<u32>,
    bounds: Vec<(u32, u32)>,
    /// One over the length of each column, which gives all items the same pull.
    scales: Vec<f64>,
    /// For each option: its value, and the point ahead of that where the gradient is taken.
    values: Vec<(f64, f64)>,
    /// The uses of each item at that point.
    uses: Vec<f64>,
    weights: Vec<f64>,
    steps: u64,
    /// Since the momentum last pointed uphill.
    streak: f64,
    /// The latest weights that hold, and the step at which the first did.
    found: Option<(Vec<i64>, u64)>,
    /// In units of about a nanosecond.
    pub work: u64,
}

impl Relaxation {
    pub fn fixed_bytes(problem: &Problem) -> usize {
        8 * problem.entry_count() + 24 * problem.option_count() + 48 * problem.item_count()
    }

    pub fn new(problem: &Problem) -> Self {
        let plain = problem.cover.options().map(|entries| {
            entries.iter().filter(|entry| entry.colour.is_none()).map(|entry| entry.item.index() as u32)
        });
        Self {
            options: plain.collect(),
            bounds: problem.bounds.clone(),
            scales: problem.columns.iter().map(|column| 1.0 / column.len().max(1) as f64).collect(),
            values: vec![(0.0, 0.0); problem.option_count()],
            uses: vec![0.0; problem.item_count()],
            weights: vec![0.0; problem.item_count()],
            steps: 0,
            streak: 0.0,
            found: None,
            work: 0,
        }
    }

    /// Goes on until the work has reached `until`.
    pub fn run(&mut self, until: u64) -> Progress {
        while self.work < until {
            if self.weigh() < FEASIBLE {
                return Progress::Failed;
            }
            if self.steps.is_multiple_of(STEPS_BETWEEN_TESTS) {
                let first = self.found.as_ref().map_or(self.steps, |&(_, first)| first);
                self.found = self.confirmed().map(|weights| (weights, first)).or(self.found.take());
                let is_polished = self.steps >= POLISH * (first + STEPS_BETWEEN_TESTS);
                if let Some((weights, _)) = self.found.take_if(|_| is_polished) {
                    return Progress::Refuted(weights);
                }
            }
            self.descend();
        }
        Progress::Paused
    }

    /// Turns the uses into weights, and returns the sum of squares.
    fn weigh(&mut self) -> f64 {
        let mut squares = 0.0;
        for (item, &(min, max)) in self.bounds.iter().enumerate() {
            let uses = std::mem::take(&mut self.uses[item]);
            let lack = uses.clamp(min.into(), max.max(min).into()) - uses;
            self.weights[item] = lack * self.scales[item];
            squares += lack * lack;
        }
        squares
    }

    fn descend(&mut self) {
        let (momentum, mut uphill) = (self.streak / (self.streak + 3.0), 0.0);
        for (items, (value, ahead)) in self.options.iter().zip(&mut self.values) {
            let pull: f64 = items.iter().map(|&item| self.weights[item as usize]).sum();
            let next = (*ahead + pull / items.len().max(1) as f64).clamp(0.0, 1.0);
            uphill += (*ahead - next) * (next - *value);
            (*value, *ahead) = (next, next + momentum * (next - *value));
            items.iter().for_each(|&item| self.uses[item as usize] += *ahead);
        }
        self.streak = if uphill > 0.0 { 0.0 } else { self.streak + 1.0 };
        self.steps += 1;
        self.work += (2 * self.options.values().len() + 4 * (self.values.len() + self.uses.len())) as u64;
    }

    /// The weights as integers, if the items then need more than all options can give.
    fn confirmed(&self) -> Option<Vec<i64>> {
        let largest = self.weights.iter().fold(0.0, |largest, weight| weight.abs().max(largest));
        let weights: Vec<i64> = self.weights.iter().map(|weight| (weight / largest * SCALE) as i64).collect();
        let least = |(&weight, &(min, max)): (&i64, &(u32, u32))| {
            i128::from(weight) * i128::from(if weight > 0 { min } else { max })
        };
        let most =
            |items: &[u32]| i128::from(items.iter().map(|&item| weights[item as usize]).sum::<i64>().max(0));
        let needed: i128 = weights.iter().zip(&self.bounds).map(least).sum();
        (needed > self.options.iter().map(most).sum()).then_some(weights)
    }
}
