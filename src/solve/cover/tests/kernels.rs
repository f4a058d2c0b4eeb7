//! The thin kernel and the pruning of blockers, each against brute force.

use super::list;
use super::samples::{Recipe, solutions_by_backtracking};
use super::speedups::bars;
use crate::model::Cover;
use crate::solve::cover::bits::{Thin, Wanted};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::search::shared::Goal;
use crate::solve::cover::search::team::Team;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::{Engine, Random, Settings, Simd};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

/// The solutions and the nodes of a plain search.
fn searched(cover: &Cover, settings: &Settings) -> (u64, u64) {
    let starts = Arc::new(vec![Start::default()]);
    let mut team = Team::new(Arc::new(Problem::new(cover)), starts, settings, Goal::Count);
    assert!(team.next_batch().unwrap().is_none() && team.is_finished());
    (team.count(), settings.monitor.nodes())
}

#[test]
fn a_pruned_search_counts_what_brute_force_counts() {
    let tiny = (0..300).map(|seed| Recipe::tiny(seed).cover(seed));
    let wide = (0..30).map(|seed| Recipe::wide(seed).cover(seed));
    // The last two begin with more items than the narrow kernel takes, and than a mask holds.
    let boards = [(3, 6, 6), (4, 8, 5), (6, 12, 7), (11, 12, 11)].map(|(bar, x, y)| bars(bar, x, y, 1));
    let (mut plain_nodes, mut pruned_nodes) = (0, 0);
    for (number, cover) in tiny.chain(wide).chain(boards).enumerate() {
        let expected = solutions_by_backtracking(&cover).len() as u64;
        let eager = || Settings { eager: true, ..Settings::default() };
        for (simd, narrow) in iproduct!(Simd::available(), [true, false]) {
            let (count, nodes) = searched(&cover, &Settings { simd, narrow, ..eager() });
            assert_eq!(count, expected, "cover {number}, {simd:?}, narrow {narrow}");
            pruned_nodes += nodes;
            plain_nodes += searched(&cover, &Settings { simd, narrow, reduce: false, ..eager() }).1;
        }
        // A pause hands the path to the sparse engine, which has pruned nothing.
        for (narrow, work_between_polls, eager) in iproduct!([true, false], [1, 3000], [true, false]) {
            let settings = Settings { threads: 3, narrow, work_between_polls, eager, ..Settings::default() };
            assert_eq!(searched(&cover, &settings).0, expected, "cover {number}, {settings:?}");
        }
    }
    assert!(pruned_nodes < plain_nodes * 9 / 10, "{pruned_nodes} nodes, and {plain_nodes} without pruning");
}

/// A cover with a few solutions, after so many items that each have one option.
fn thin_cover(seed: u64, forced: usize) -> Cover {
    let (items, longest) = (8 + seed as usize % 9, 3 + seed as usize % 4);
    let options = (5 * items / 2).min(12 * items / longest);
    let part = Recipe { items, options, longest, colours: false, multiplicities: false };
    let (part, mut cover) = (part.cover(seed), Cover::builder());
    let chain = (0..forced).map(|item| cover.primary(format!("forced {item}")).unwrap()).collect_vec();
    let items = part.items().iter().map(|item| cover.item(&*item.name, item.rule).unwrap()).collect_vec();
    chain.into_iter().for_each(|item| _ = cover.option([item]).unwrap());
    for option in part.options() {
        cover.option(option.iter().map(|entry| items[entry.item.index()])).unwrap();
    }
    cover.build()
}

#[test]
fn the_thin_kernel_answers_questions_in_the_order_of_the_tree() {
    let mut answered = 0;
    for seed in 0..200 {
        // Each width of a set of options has its own loop.
        let forced = [0, 50, 240, 490, 750, 990][if seed < 60 { seed as usize % 6 } else { 0 }];
        let cover = thin_cover(seed, forced);
        let shifted = |solution: Vec<u32>| {
            (0..forced as u32).chain(solution.into_iter().map(move |option| option + forced as u32))
        };
        let expected =
            solutions_by_backtracking(&thin_cover(seed, 0)).into_iter().map(|one| shifted(one).collect_vec());
        let order = list(&cover, &Settings { engine: Engine::Bits, ..Settings::default() });
        assert!(order.iter().cloned().sorted().eq(expected), "seed {seed}");

        let random = &mut Random::new(seed);
        let mut some = |most: usize| {
            let own = cover.options.len() - forced;
            (0..random.below(most + 1)).map(|_| (forced + random.below(own)) as u32).collect_vec()
        };
        for simd in Simd::available() {
            let settings = Settings { simd, ..Settings::default() };
            let thin = Thin::new(&cover, &settings).expect("it is thin");
            assert!(thin.solutions(Wanted::at_most(2), &settings).unwrap().iter().eq(order.iter().take(2)));
            let Some(all) = thin.solutions(Wanted::at_most(u64::MAX), &settings) else { continue };
            assert!(all.iter().eq(&order));

            let (assumed, banned) = (&some(2), &some(3));
            let is_wanted = |solution: &&Vec<u32>| {
                assumed.iter().all(|option| solution.contains(option))
                    && !banned.iter().any(|option| solution.contains(option))
            };
            let wanted = Wanted { assumed, banned, most: u64::MAX };
            let found = thin.solutions(wanted, &settings).unwrap();
            assert!(found.iter().sorted().eq(order.iter().filter(is_wanted).sorted()), "seed {seed}");
            assert_eq!(thin.count(wanted, &settings), Some(found.len() as u64));
            answered += usize::from(!found.is_empty());
        }
    }
    assert!(answered > 40, "only {answered} questions had a solution");
}

#[test]
fn the_thin_kernel_gives_up_on_a_long_search() {
    let settings = Settings::default();
    let thin = Thin::new(&bars(2, 8, 8, 0), &settings).unwrap();
    assert_eq!(thin.count(Wanted::at_most(u64::MAX), &settings), None);
    assert_eq!(thin.count(Wanted::at_most(5), &settings), Some(5));
}
