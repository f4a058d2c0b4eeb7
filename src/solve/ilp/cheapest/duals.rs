//! Dual values for the rows. Under any duals, a solution costs their lower bound plus its reduced costs.

use super::relaxation::{Relaxation, SCALE};
use std::cmp::Reverse;

pub struct Duals {
    pub rows: Vec<i128>,
    /// For each column, its cost less the duals of its rows.
    pub reduced: Vec<i128>,
    /// No solution costs less.
    pub lower_bound: i128,
    /// The options with a positive reduced cost, from the greatest down.
    pub positive_reduced: Vec<u32>,
    /// The options with a negative reduced cost. The lower bound counts on their being taken.
    pub negative_reduced: Vec<u32>,
}

impl Duals {
    pub fn new(relaxation: &Relaxation, rows: Vec<i128>) -> Self {
        let (reduced, lower_bound) = evaluate(relaxation, &rows);
        let options = 0..relaxation.problem.option_count() as u32;
        let mut positive_reduced: Vec<u32> =
            options.clone().filter(|&option| reduced[option as usize] > 0).collect();
        positive_reduced.sort_by_key(|&option| Reverse(reduced[option as usize]));
        let negative_reduced = options.filter(|&option| reduced[option as usize] < 0).collect();
        Self { rows, reduced, lower_bound, positive_reduced, negative_reduced }
    }

    /// The best of a few ways to share each option's cost evenly among its items. In a packing, whose options
    /// name their piece first, these are the volume of the target and that of the pieces.
    ///
    /// Second comes the mean of those two, which charges for empty cells and for unused pieces alike.
    pub fn by_sharing(relaxation: &Relaxation) -> (Self, Self) {
        let problem = &relaxation.problem;
        let real = || problem.cover.options().take(relaxation.real_options);
        let mut only_leads = vec![true; problem.item_count()];
        real()
            .flat_map(|entries| entries.iter().skip(1))
            .for_each(|entry| only_leads[entry.item.index()] = false);
        let choices: [&dyn Fn(usize) -> bool; 4] =
            [&|_| false, &|_| true, &|item| only_leads[item], &|item| !only_leads[item]];
        let candidates = choices.map(|gets_share| {
            let mut shares = vec![None::<i128>; relaxation.sides.len()];
            for (entries, &cost) in real().zip(&relaxation.costs) {
                let items =
                    entries.iter().filter(|entry| entry.colour.is_none()).map(|entry| entry.item.index());
                let items =
                    items.filter(|&item| gets_share(item) && (cost < 0 || problem.bounds[item].0 > 0));
                let share = (i128::from(cost) * SCALE).div_euclid(items.clone().count().max(1) as i128);
                items.for_each(|item| {
                    shares[item] = Some(shares[item].map_or(share, |least| least.min(share)))
                });
            }
            shares.into_iter().map(|share| share.unwrap_or(0)).collect::<Vec<_>>()
        });
        let mean = candidates[2].iter().zip(&candidates[3]).map(|(a, b)| (a + b).div_euclid(2)).collect();
        let best = candidates.into_iter().max_by_key(|rows| evaluate(relaxation, rows).1).unwrap_or_default();
        (Self::new(relaxation, best), Self::new(relaxation, mean))
    }
}

/// The duals for a search that must reach `goal`: the mean ones, if they leave less than a unit of slack.
pub fn for_probing<'a>(duals: &'a Duals, mean: Option<&'a Duals>, goal: i128) -> &'a Duals {
    mean.filter(|mean| (0..SCALE).contains(&(goal * SCALE - mean.lower_bound))).unwrap_or(duals)
}

/// The reduced costs and the lower bound.
fn evaluate(relaxation: &Relaxation, rows: &[i128]) -> (Vec<i128>, i128) {
    let reduced: Vec<_> =
        (0..relaxation.columns.len()).map(|column| relaxation.reduced_cost(column, rows)).collect();
    let lower_bound = relaxation.worth(rows) + reduced.iter().map(|&cost| cost.min(0)).sum::<i128>();
    (reduced, lower_bound)
}

/// Raises the lower bound by subgradient steps, where the rows are too many for the simplex method.
pub struct Ascent {
    rows: Vec<i128>,
    /// A running mean of how far each row is from being kept, in 256ths.
    direction: Vec<i128>,
    best: (Vec<i128>, i128),
    /// The change in the dual of a row that is one short.
    stride: i128,
    failures: u32,
}

impl Ascent {
    /// The stride shrinks after this many steps without a gain.
    const PATIENCE: u32 = 12;

    pub fn new(relaxation: &Relaxation, start: &Duals) -> Self {
        let total: i128 = relaxation.costs.iter().map(|&cost| i128::from(cost.abs())).sum();
        Self {
            rows: start.rows.clone(),
            direction: vec![0; start.rows.len()],
            best: (start.rows.clone(), start.lower_bound),
            stride: total * SCALE / (4 * relaxation.columns.values().len().max(1) as i128),
            failures: 0,
        }
    }

    /// Takes one step, and after the last returns the best duals.
    pub fn step(&mut self, relaxation: &Relaxation) -> Option<Vec<i128>> {
        let (reduced, lower_bound) = evaluate(relaxation, &self.rows);
        if lower_bound > self.best.1 + SCALE / 64 {
            (self.best, self.failures) = ((self.rows.clone(), lower_bound), 0);
        } else if self.failures == Self::PATIENCE {
            (self.stride, self.failures) = (self.stride / 2, 0);
        } else {
            self.failures += 1;
        }
        let mut sums = vec![0; self.rows.len()];
        for (column, _) in relaxation.columns.iter().zip(reduced).filter(|&(_, cost)| cost < 0) {
            column.iter().for_each(|&(row, entry)| sums[row as usize] += i64::from(entry));
        }
        for (row, &(min, max)) in relaxation.sides.iter().enumerate() {
            let wanted = [max, sums[row].clamp(min, max), min][(self.rows[row].signum() + 1) as usize];
            let shortfall = i128::from((wanted - sums[row]).clamp(-16, 16));
            self.direction[row] = (3 * self.direction[row] + 256 * shortfall) / 4;
            self.rows[row] += self.stride * self.direction[row] / 256;
        }
        // The rows of an infeasible problem let the lower bound rise for ever.
        let is_absurd =
            lower_bound > relaxation.costs.iter().map(|&cost| i128::from(cost.max(0))).sum::<i128>() * SCALE;
        (self.stride < SCALE >> 12 || is_absurd).then(|| self.best.0.clone())
    }
}
