//! How large a search is, and how much may be spent on shortening it. Work is counted in vector operations.

use crate::solve::cover::memo::Pace;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::search::probe::Prober;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::settings::Settings;

/// Each speed-up may spend about one part in this many of the search that it hopes to shorten.
pub const SHARE: u64 = 32;
/// Estimates run high as well as low, so no preparation gets more work than this: a fraction of a second.
pub const MOST_PREPARATION: u64 = 1 << 29;
/// The nodes that a probe keeps at each level.
pub const BREADTH: usize = 12;
/// A first estimate gets no more work than this.
const MOST_PROBING: u64 = 1 << 21;
/// A sweep must look promising by the time it has done this much.
pub const LONGEST_TRIAL: u64 = 1 << 27;
/// Probes can miss nearly all of a tree. A search is planned afresh when it has run this many times as long as
/// expected, but not before it has done `LEAST_RUN`.
pub const OVERRUN: u64 = 6;
pub const LEAST_RUN: u64 = 1 << 25;

/// The work at which a search is planned afresh, if `work` is expected of it or has been done.
pub fn after_overrun(work: u64) -> u64 {
    work.saturating_mul(OVERRUN).max(LEAST_RUN)
}

/// Many problems are over in a few passes of their matrix, or before a probe of their whole depth would be.
pub fn first_run(problem: &Problem) -> u64 {
    let depth = problem.item_count() * problem.option_count() / problem.entry_count().max(1);
    let per_level = (problem.item_count() / 8 * problem.option_count() / 64).min(1 << 10);
    (32 * problem.entry_count() + 2 * BREADTH * depth * per_level) as u64
}

/// The work of a plain search, which is known to be at least `least`.
///
/// One lucky probe can swamp the rest, so the largest is left out: a low estimate is put right later.
pub fn likely_work(prober: &mut Prober, least: u64, symmetries: usize, settings: &Settings) -> u64 {
    let (root, begun) = ([Start::default()], prober.spent);
    let (mut sum, mut largest, mut probes) = (0.0, 0.0, 0.0);
    loop {
        let sample = prober.probe(&root).work;
        (sum, largest, probes) = (sum + sample, sample.max(largest), probes + 1.0);
        let mean = if probes > 2.0 { (sum - largest) / (probes - 1.0) } else { sum / probes };
        let work = (mean as u64).max(least);
        let budget = (work / symmetries as u64 / SHARE / 4).min(least / SHARE + MOST_PROBING);
        if prober.spent - begun >= budget || settings.limit().is_some() {
            return work;
        }
    }
}

/// Whether a sweep should go on, when a search would take `rival` work.
pub fn is_promising(pace: Pace, rival: u64) -> bool {
    pace.work <= (rival / SHARE / 8).min(LONGEST_TRIAL) || is_winning(pace, rival)
}

/// Whether it would go on even if its trial were over.
pub fn is_winning(pace: Pace, rival: u64) -> bool {
    let is_merging = pace.merged >= pace.added / 16;
    // The layers more often grow beyond their forecast than stay below it.
    is_merging && pace.work.saturating_add(pace.work_ahead) <= rival / 4
}

/// The budget for choosing how to break the symmetry, in a plan that is made once for many shards.
///
/// The best choice may halve the search, and the usual share often misses it. So a short search gives more, and a long
/// one gives its share for some seconds.
pub fn shared_probing(work: u64) -> u64 {
    share(work, SHARE / 4).max((work / SHARE).min(8 * MOST_PREPARATION))
}

/// One part in `share` of `work`, as a budget.
pub fn share(work: u64, share: u64) -> u64 {
    (work / share).min(MOST_PREPARATION)
}
