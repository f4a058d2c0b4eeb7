//! Small integer weights, which people can read, from those that refute a matrix.

use crate::model::Cover;
use crate::model::reason::HEAVIEST;
use crate::solve::Settings;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::{Finder, Finding, Method};
use std::sync::Arc;

/// Every scale up to this is tried, and beyond it only a few.
const FINEST_SCALE: i64 = 30;

/// How hard to look for weights.
pub enum Effort {
    /// The search has found these.
    Given(Vec<i64>),
    /// The search has found none before it ended, so only a small matrix is worth another look.
    Brief,
    Thorough,
}

impl Effort {
    /// What `attempt` makes of the first weights of the items that it accepts.
    pub fn find<T>(
        self,
        cover: &Cover,
        settings: &Settings,
        attempt: impl Fn(&[i64]) -> Option<T>,
    ) -> Option<T> {
        let work = match self {
            Self::Given(weights) => return attempt(&weights),
            Self::Brief => 1 << 21,
            Self::Thorough => 1 << 28,
        };
        let (problem, settings) =
            (Arc::new(Problem::new(cover)), Settings { threads: 1, ..settings.clone() });
        [Method::Relaxation, Method::Congruences].into_iter().find_map(|method| {
            let finding = Finder::by(method, Arc::clone(&problem), false, &settings).next_within(work);
            let Ok(Some(Finding::Exhausted(refutation))) = finding else { return None };
            attempt(&refutation.weights?)
        })
    }
}

/// What `attempt` makes of the weights, at the least size for the largest at which it accepts them.
pub fn smallest_rounding<T>(weights: &[i64], attempt: impl Fn(&[i64]) -> Option<T>) -> Option<T> {
    let largest = weights.iter().map(|weight| weight.abs()).max().filter(|&largest| largest > 0)?;
    // To shade some cells is the plainest, and works if a few are a bottleneck.
    let shading =
        |sign: i64| weights.iter().map(|weight| i64::from(2 * sign * weight > largest)).collect::<Vec<_>>();
    let shadings = [-1, 1].into_iter().filter_map(|sign| attempt(&shading(sign)));
    let scales = (1..=FINEST_SCALE).chain([60, 99, 240, HEAVIEST]).filter(|&scale| scale < largest);
    let roundings = scales.chain((largest <= HEAVIEST).then_some(largest)).filter_map(|scale| {
        let nearest = |weight: &i64| (2 * weight * scale + weight.signum() * largest) / (2 * largest);
        let rounded: Vec<i64> = weights.iter().map(nearest).collect();
        // An argument holds as well with every sign changed, and reads better without minus signs.
        let sign = if rounded.iter().any(|&weight| weight > 0) { 1 } else { -1 };
        attempt(&rounded.iter().map(|weight| sign * weight).collect::<Vec<_>>())
    });
    shadings.chain(roundings).next()
}
