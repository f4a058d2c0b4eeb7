//! Chooses how to use the symmetries of a problem.

use super::sizing::{BREADTH, SHARE, share};
use crate::solve::cover::partition::Partition;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::search::probe::Prober;
use crate::solve::cover::symmetry::automorphisms::{self, Generators};
use crate::solve::cover::symmetry::group::{Group, Permutation};
use crate::solve::cover::symmetry::orbits::{Splitter, Start};
use crate::solve::settings::Settings;
use itertools::Itertools;
use std::sync::Arc;

/// Finding symmetry gets a large share: it costs one refinement if there is none, and otherwise repays itself.
const SYMMETRY_SHARE: u64 = 3;
/// Even a short search allows it this much work for each entry, up to the second figure.
const USUAL_WORK: (u64, u64) = (2000, 1 << 25);
/// A larger group is used through its generators, without listing its elements.
pub const LARGEST_GROUP: u64 = 256;
/// The listed elements of a group have at most this many images in all.
const MOST_IMAGES: usize = 1 << 25;
/// Items that compete to break the symmetry.
const RIVALS: usize = 16;

/// Looks for more symmetries than those `known`, in a problem whose plain search takes `work`.
pub fn find(problem: &Problem, known: &Group, work: u64, settings: &Settings) -> Generators {
    let usual = (USUAL_WORK.0 * problem.entry_count() as u64).min(USUAL_WORK.1).min(work.saturating_mul(64));
    let budget = match known.order() {
        1 => share(work, SYMMETRY_SHARE).max(usual),
        order => share(work, 2 * SHARE * order as u64),
    };
    automorphisms::find(problem, budget, settings)
}

/// The larger of the known group and what can be listed of the one that was found.
pub fn listed(problem: &Problem, known: Group, found: &Generators) -> Group {
    if found.order <= known.order() as u64 {
        return known;
    }
    let room = (MOST_IMAGES / problem.option_count().max(1)).min(LARGEST_GROUP as usize);
    std::cmp::max_by_key(Group::generated_by(&found.permutations, room), known, Group::order)
}

/// The options of one exactly-once item, sorted into classes by some symmetries.
///
/// Options that a symmetry exchanges lie in equally many solutions, and each solution has one of the item's.
pub struct Classes {
    pub item: usize,
    pub generators: Vec<Permutation>,
    /// An option from each class, with the number of the item's that it stands for.
    pub terms: Vec<(u32, u64)>,
}

pub fn classes_of_one_item(problem: &Problem, found: &Generators) -> Option<Classes> {
    let mut classes = Partition::new(problem.option_count());
    found.permutations.iter().for_each(|permutation| classes.join_cycles(permutation));
    let once = (0..problem.item_count()).filter(|&item| problem.bounds[item] == (1, 1));
    let choices = once.filter_map(|item| {
        let options = &problem.columns[item];
        let roots = options.iter().map(|&option| classes.root(option as usize) as u32).sorted_unstable();
        let terms = roots.dedup_with_count().map(|(size, option)| (option, size as u64)).collect_vec();
        (terms.len() < options.len()).then_some((options.len(), item, terms))
    });
    let (_, item, terms) = choices.min_by_key(|(options, _, terms)| (terms.len(), *options))?;
    Some(Classes { item, generators: found.permutations.clone(), terms })
}

/// Breaks the symmetry on whichever item probes find cheapest. They may take `probing` work.
pub fn best_starts(
    problem: &Arc<Problem>,
    group: &Group,
    budget: u64,
    probing: u64,
    settings: &Settings,
) -> Vec<Start> {
    if group.order() == 1 {
        return vec![Start::default()];
    }
    let entering = Start::default().work_to_enter(problem) as u64 + 1;
    // Each class of ways is a start, and entering them all may take a part of the search.
    let most_ways = (48 * budget / entering * group.order() as u64).min(1 << 18);
    let mut splitter = Splitter::new(problem, most_ways as usize, settings);
    let mut prober = Prober::new(problem, settings, BREADTH, 1).stoppable(settings);
    // Rivals are worth having only if each can be probed several times.
    let affordable = if probing > 16 * entering {
        prober.probe(&[Start::default()]);
        probing / prober.spent / 4
    } else {
        0
    };
    let mut rivals = splitter.alternatives(group, affordable.clamp(1, RIVALS as u64) as usize);
    let mut winner = rivals.iter().position(Vec::is_empty).unwrap_or(0);
    if rivals.len() > 1 && !rivals[winner].is_empty() {
        winner = prober.cheapest(&rivals, probing, settings);
    }
    if rivals.is_empty() {
        vec![Start::default()]
    } else {
        splitter.finish(rivals.swap_remove(winner), settings)
    }
}
