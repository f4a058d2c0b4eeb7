//! Small integer weights from the infeasibility of the linear relaxation.
//!
//! By Farkas's lemma the relaxation has no solution just if some weights make the items need more than can
//! be supplied. We solve for those weights directly, which lets us ask for small ones.

use crate::model::reason::HEAVIEST;
use crate::model::{Program, Row, Sense};
use crate::solve::Settings;
use crate::solve::ilp::{self, Relaxed};
use std::time::{Duration, Instant};

/// Programs up to this size take a fraction of a second as a rule.
const MOST_CHOICES: usize = 6_000;
const MOST_ENTRIES: usize = 40_000;
/// For the exceptions.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// Stands for no bound on a variable.
const VAST: i64 = 1_000_000;
/// Weights up to this size are read at a glance, so no better ones are sought.
const READABLE: i64 = 2;
/// Every scale up to this is tried, and beyond it only a few.
const FINEST_SCALE: i64 = 30;
/// A share of the largest weight that no scale can tell from 0.
const NOISE: f64 = 1e-6;

/// A piece or an option: it is used a number of times, each time on one of its choices of items.
pub struct Supplier<'a> {
    pub copies: (i64, i64),
    pub choices: Vec<&'a [usize]>,
}

/// A puzzle as demand and supply.
pub struct Ledger<'a> {
    /// The fewest and the most uses of each item.
    pub uses: Vec<(i64, i64)>,
    pub suppliers: Vec<Supplier<'a>>,
}

/// Two ways to keep the weights small.
#[derive(Clone, Copy)]
enum Aim {
    /// The least total size, which points at a local obstacle.
    Sparse,
    /// The widest gap for weights within -1 and 1, which tends to use few different ones.
    Even,
}

impl Ledger<'_> {
    pub fn is_affordable(choices: usize, entries: usize) -> bool {
        choices <= MOST_CHOICES && entries <= MOST_ENTRIES
    }

    /// What `attempt` makes of the smallest weights that it accepts.
    pub fn find<T>(&self, settings: &Settings, attempt: impl Fn(&[i64]) -> Option<T>) -> Option<T> {
        let soon = Instant::now() + LONGEST_WAIT;
        let deadline = Some(settings.deadline.map_or(soon, |deadline| deadline.min(soon)));
        let settings = Settings { deadline, ..settings.clone() };
        let sparse = smallest_rounding(&self.solve(Aim::Sparse, &settings)?, &attempt);
        if sparse.as_ref().is_some_and(|&(scale, _)| scale <= READABLE) {
            return sparse.map(|(_, found)| found);
        }
        let even = self.solve(Aim::Even, &settings).and_then(|weights| smallest_rounding(&weights, &attempt));
        sparse.into_iter().chain(even).min_by_key(|&(scale, _)| scale).map(|(_, found)| found)
    }

    /// Fractional weights. A failure of the back end only means that no reason is given.
    fn solve(&self, aim: Aim, settings: &Settings) -> Option<Vec<f64>> {
        let Ok(Relaxed::Solved { values, .. }) = ilp::relax(&self.program(aim), settings) else {
            return None;
        };
        Some(values.chunks(2).take(self.uses.len()).map(|parts| parts[0] - parts[1]).collect())
    }

    /// A pair of variables for each item's weight, and then for the most that one use of each supplier
    /// weighs: the positive part and the negative.
    fn program(&self, aim: Aim) -> Program {
        let items = self.uses.len();
        let demand = self.uses.iter().flat_map(|&(min, max)| [min, -max]);
        let supply = self.suppliers.iter().flat_map(|supplier| [-supplier.copies.1, supplier.copies.0]);
        let gap: Vec<i64> = demand.chain(supply).collect();

        let mut program = Program::new(Sense::Minimise);
        program.domains = vec![(0, VAST); gap.len()];
        for (supplier, pair) in self.suppliers.iter().zip(items..) {
            for choice in &supplier.choices {
                let weights = choice.iter().flat_map(|&item| [(2 * item, 1), (2 * item + 1, -1)]);
                let terms = weights.chain([(2 * pair, -1), (2 * pair + 1, 1)]).collect();
                program.rows.push(Row { terms, min: None, max: Some(0) });
            }
        }
        match aim {
            Aim::Sparse => {
                program.objective = (0..gap.len()).map(|variable| i64::from(variable < 2 * items)).collect();
                let terms = gap.into_iter().enumerate().filter(|&(_, factor)| factor != 0).collect();
                program.rows.push(Row { terms, min: Some(1), max: None });
            }
            Aim::Even => {
                program.domains[..2 * items].fill((0, 1));
                (program.sense, program.objective) = (Sense::Maximise, gap);
            }
        }
        program
    }
}

/// The least size for the largest weight at which the rounded weights are accepted, and the result.
fn smallest_rounding<T>(weights: &[f64], attempt: impl Fn(&[i64]) -> Option<T>) -> Option<(i64, T)> {
    let largest =
        weights.iter().map(|weight| weight.abs()).reduce(f64::max).filter(|&largest| largest > 0.0)?;
    // An argument holds as well with every sign changed, and reads better without minus signs.
    let unit = if weights.iter().any(|weight| weight / largest > NOISE) { largest } else { -largest };
    (1..=FINEST_SCALE).chain([60, 99, 240, HEAVIEST]).find_map(|scale| {
        let scaled: Vec<f64> = weights.iter().map(|weight| weight / unit * scale as f64).collect();
        Some((scale, attempt(&ilp::nearest_integers(&scaled))?))
    })
}
