//! Learns which items cause the dead ends, so that a search can branch on those first.
//!
//! This is the rule dom/wdeg of constraint solvers. Its weights come from probes and are then fixed, so the tree stays
//! the same on any number of threads.

use super::sizing::{BREADTH, SHARE, share};
use crate::solve::cover::bits::Kernel;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::search::probe::Prober;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::settings::Settings;
use std::sync::Arc;

/// The sparse engine looks at every item of a weighted problem, at every node.
const MOST_ITEMS: usize = 1 << 12;
/// The probes that learn. Fewer teach too little, and more change little.
const LESSONS: std::ops::RangeInclusive<u64> = 12..=96;
/// The factor of the item with the most dead ends.
const LEAST_FACTOR: u64 = 16;
/// Probes vary too much for a smaller gain to be believed.
const LEAST_GAIN: f64 = 2.0;

/// The problem with weights on its items and the work of its search, if that is much less than without them.
pub fn weighted(problem: &Arc<Problem>, work: u64, settings: &Settings) -> Option<(Arc<Problem>, u64)> {
    if settings.eager {
        return Some((learn(problem, 3, settings), work));
    }
    // Half goes to learning, and half to the comparison.
    let budget = share(work, 2 * SHARE) / 2;
    let least = LESSONS.start() * Start::default().work_to_enter(problem) as u64;
    if problem.item_count() > MOST_ITEMS || Kernel::is_always_narrow(problem) || budget < least {
        return None;
    }
    let prober = |problem: &Arc<Problem>| prober(problem, 0, vec![0; problem.item_count()], settings);
    let mut plain = prober(problem);
    let first = plain.probe(&[Start::default()]).work;
    let lessons = Some(budget / plain.spent).filter(|most| most >= LESSONS.start())?.min(*LESSONS.end());

    let learnt = learn(problem, lessons, settings);
    let total =
        |prober: &mut Prober, probes| (0..probes).map(|_| prober.probe(&[Start::default()]).work).sum();
    let probes = lessons / 2;
    let (before, after): (f64, f64) = (total(&mut plain, probes - 1), total(&mut prober(&learnt), probes));
    (after * LEAST_GAIN < first + before).then(|| (learnt, (after / probes as f64) as u64))
}

/// Each probe branches by the dead ends of those before it.
fn learn(problem: &Arc<Problem>, lessons: u64, settings: &Settings) -> Arc<Problem> {
    let (mut problem, mut dead_ends) = (Arc::clone(problem), vec![1; problem.item_count()]);
    for seed in (1..=lessons).take_while(|_| settings.limit().is_none()) {
        let mut prober = prober(&problem, seed, dead_ends, settings);
        prober.probe(&[Start::default()]);
        dead_ends = prober.dead_ends;
        let most = dead_ends.iter().copied().max().unwrap_or(1);
        let factors = dead_ends.iter().map(|own| (LEAST_FACTOR * most / own).try_into().unwrap_or(u16::MAX));
        problem = Arc::new(Problem { factors: factors.collect(), ..(*problem).clone() });
    }
    problem
}

/// One that counts dead ends also keeps them out of its beam, so the comparison uses such probers too.
fn prober(problem: &Arc<Problem>, seed: u64, dead_ends: Vec<u64>, settings: &Settings) -> Prober {
    let mut prober = Prober::new(problem, settings, BREADTH, seed).stoppable(settings);
    prober.dead_ends = dead_ends;
    prober
}
