//! The linear relaxation of a program within changing domains, as a source of multipliers.

use crate::model::Multipliers;
use crate::model::{Program, Row, Rows};
use crate::solve::Settings;
use crate::solve::ilp::simplex::{MOST_ROWS, Progress, Simplex};

/// The score is looked at after this many pivots, to drop a branch before its relaxation is solved.
const PIVOTS_PER_ROUND: usize = 8;
/// The weight of the objective when a coarser one has not been enough.
const FINEST_WEIGHT: i128 = 1 << 24;
/// A score this close below the one needed may be rounding.
const TOLERANCE: f64 = 1e-4;

/// A weight for the objective, and multipliers for some rows.
pub type Weighting = (i128, Vec<(usize, i128)>);

pub struct Relaxation<'a> {
    program: &'a Program,
    pub simplex: Simplex,
    /// Duals that show a contradiction, if the last call found some.
    ray: Option<Vec<i128>>,
}

impl<'a> Relaxation<'a> {
    /// There is none if the rows are too many. `columns` has the row and coefficient of each variable's terms.
    pub fn new(program: &'a Program, columns: &Rows<(u32, i32)>, has_goal: bool) -> Option<Self> {
        let sign = if has_goal { program.sense.sign() as i64 } else { 0 };
        let costs: Vec<i64> = program.objective.iter().map(|cost| -sign * cost).collect();
        let sides = program.rows.iter().map(|row| {
            // A missing side is put out of reach, so that it gets no price.
            let (least, most) = reach(row, &program.domains);
            let clamp = |side: i128| side.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
            let (min, max) = (row.min.unwrap_or(clamp(least - 1)), row.max.unwrap_or(clamp(most + 1)));
            (min.min(max), max)
        });
        let simplex = || Simplex::new(columns, &costs, &sides.collect::<Vec<_>>());
        (program.rows.len() <= MOST_ROWS).then(|| Self { program, simplex: simplex(), ray: None })
    }

    /// How far the best score within `domains` is above `needed`. It stops as soon as that is negative.
    pub fn margin(&mut self, domains: &[(i64, i64)], needed: i128, settings: &Settings) -> f64 {
        self.simplex.restrict(domains.iter().copied());
        self.ray = None;
        let mut margin = 0.0;
        for _ in 0..300 + 12 * self.program.rows.len() {
            let progress = self.simplex.run(PIVOTS_PER_ROUND);
            margin = -self.simplex.cost() - needed as f64;
            match progress {
                Progress::Infeasible(ray) => {
                    self.ray = Some(ray);
                    return f64::NEG_INFINITY;
                }
                Progress::Unfinished if margin > -0.05 && settings.limit().is_none() => {}
                _ => break,
            }
        }
        if margin < -TOLERANCE { margin } else { margin.max(0.0) }
    }

    /// Multipliers for the last margin. Coarse ones make a shorter proof, and are usually enough.
    pub fn weighting(&mut self, margin: f64, is_fine: bool) -> Weighting {
        let (weight, duals) = match &self.ray {
            Some(ray) if is_fine => (0, ray.clone()),
            Some(ray) => (0, ray.iter().map(|price| (price + (1 << 23)) >> 24).collect()),
            None => {
                let enough = (2.0 * self.program.rows.len() as f64 / margin.abs()).min(FINEST_WEIGHT as f64);
                let weight = if is_fine { FINEST_WEIGHT } else { (enough as i128).max(1) };
                (weight, self.simplex.scaled_duals(weight))
            }
        };
        (weight, usable(self.program, duals.into_iter().map(|price| -price)))
    }
}

/// The multipliers that are not zero and weigh a side that their row has.
pub fn usable(program: &Program, multipliers: impl Iterator<Item = i128>) -> Vec<(usize, i128)> {
    let has_side = |&(row, multiplier): &(usize, i128)| match multiplier {
        0 => false,
        1.. => program.rows[row].max.is_some(),
        _ => program.rows[row].min.is_some(),
    };
    multipliers.enumerate().filter(has_side).collect()
}

/// The least and the most that a row can add up to.
pub fn reach(row: &Row, domains: &[(i64, i64)]) -> (i128, i128) {
    row.terms.iter().fold((0, 0), |(least, most), &(variable, coefficient)| {
        let (min, max) = domains[variable];
        let (low, high) = if coefficient > 0 { (min, max) } else { (max, min) };
        let times = |end: i64| i128::from(coefficient) * i128::from(end);
        (least + times(low), most + times(high))
    })
}

pub fn weighting(program: &Program, multipliers: &Multipliers) -> Weighting {
    (multipliers.denominator.max(0), usable(program, multipliers.numerators.iter().copied()))
}
