//! Every engine and setting against brute force.

mod bins;
mod finding;
mod kernels;
mod listings;
mod proofs;
mod refutations;
mod resuming;
pub(crate) mod samples;
mod speedups;
mod weights;

use super::{Group, Listing, count, find};
use crate::model::{Cover, Limit, Outcome, Rule};
use crate::solve::{Engine, Monitor, Settings, Simd};
use itertools::Itertools;
use samples::{Recipe, solutions_by_backtracking, solutions_by_trying_every_subset};

/// Settings that all walk the same tree. Some pause at every node, to be split among threads.
fn every_setting() -> Vec<Settings> {
    let plain = Settings::default;
    let restless =
        |threads, engine, work_between_polls| Settings { threads, engine, work_between_polls, ..plain() };
    let kernels = Simd::available()
        .into_iter()
        .cartesian_product([true, false])
        .map(|(simd, narrow)| Settings { simd, narrow, engine: Engine::Bits, ..plain() });
    let others = [
        plain(),
        Settings { engine: Engine::Sparse, ..plain() },
        Settings { engine: Engine::Bits, shrink: false, ..plain() },
        Settings { narrow: false, ..restless(2, Engine::Bits, 1) },
        restless(1, Engine::Bits, 1),
        restless(2, Engine::Bits, 300),
        restless(3, Engine::Sparse, 1),
        restless(8, Engine::Auto, 1),
    ];
    kernels.chain(others).collect()
}

fn list(cover: &Cover, settings: &Settings) -> Vec<Vec<u32>> {
    Listing::new(cover, &Group::default(), settings).unwrap().map(Result::unwrap).collect()
}

fn assert_all_agree(cover: &Cover, expected: &[Vec<u32>], seed: u64) {
    let order = list(cover, &Settings::default());
    assert_eq!(order.iter().sorted().collect_vec(), expected.iter().collect_vec(), "seed {seed}");
    for settings in every_setting() {
        assert_eq!(list(cover, &settings), order, "seed {seed}, {settings:?}");
        let is_odd = |solution: &[u32]| solution.len() % 2 == 1;
        let found =
            find(cover, &Group::default(), &settings, &mut |found| Ok(is_odd(found))).unwrap().solution();
        assert_eq!(
            found.as_ref(),
            order.iter().find(|solution| is_odd(solution)),
            "seed {seed}, {settings:?}"
        );
        let counted = count(cover, &Group::default(), &settings).unwrap();
        assert_eq!(counted, Outcome::Complete(expected.len().into()), "seed {seed}, {settings:?}");
    }
}

#[test]
fn every_engine_finds_what_brute_force_finds_in_the_same_order() {
    let mut solvable = 0;
    for seed in 0..600 {
        let cover = Recipe::tiny(seed).cover(seed);
        let expected = solutions_by_trying_every_subset(&cover);
        solvable += usize::from(!expected.is_empty());
        assert_all_agree(&cover, &expected, seed);
    }
    assert!(solvable > 200, "only {solvable} samples have a solution");
}

#[test]
fn so_they_do_on_matrices_of_several_words() {
    let mut solutions = 0;
    for seed in 0..30 {
        let cover = Recipe::wide(seed).cover(seed);
        let expected = solutions_by_backtracking(&cover);
        solutions += expected.len();
        assert_all_agree(&cover, &expected, seed);
    }
    assert!(solutions > 1000, "only {solutions} solutions in all");
}

#[test]
fn the_dancing_links_crate_agrees() {
    let alone = Settings { engine: Engine::DancingLinks, ..Settings::default() };
    let on_a_thread = Settings { monitor: Monitor::default(), ..alone.clone() };
    let tiny = (0..300).map(|seed| (seed, Recipe::tiny(seed)));
    for (seed, recipe) in tiny.chain((0..8).map(|seed| (seed, Recipe::wide(seed)))) {
        let cover = Recipe { colours: false, multiplicities: false, ..recipe }.cover(seed);
        let ours = list(&cover, &Settings::default()).into_iter().sorted().collect_vec();
        let theirs = list(&cover, &alone);
        assert_eq!(list(&cover, &on_a_thread), theirs, "seed {seed}");
        assert_eq!(theirs.into_iter().sorted().collect_vec(), ours, "seed {seed}");
        for links in [&alone, &on_a_thread] {
            assert_eq!(
                count(&cover, &Group::default(), links).unwrap(),
                Outcome::Complete(ours.len().into())
            );
        }
    }
}

/// Squares and dominoes in a row of `free` cells, beside `forced` items that have one option each.
fn strip(free: usize, forced: usize) -> Cover {
    let mut cover = Cover::builder();
    let items = (0..forced + free).map(|item| cover.primary(item.to_string()).unwrap()).collect_vec();
    for option in items.chunks(1).chain(items[forced..].windows(2)) {
        cover.option(option.iter().copied()).unwrap();
    }
    cover.build()
}

#[test]
fn no_size_of_word_or_vector_is_a_limit() {
    for size in [63, 64, 65, 127, 128, 129, 255, 256, 257, 1023, 1024, 1025] {
        // The first has `size` items, and the second as many options.
        for cover in [strip(10, size - 10), strip(10, size - 19)] {
            for settings in every_setting().iter().filter(|settings| settings.work_between_polls > 1) {
                let counted = count(&cover, &Group::default(), settings).unwrap();
                assert_eq!(counted, Outcome::Complete(89u32.into()), "{size}, {settings:?}");
            }
        }
    }
}

#[test]
fn a_long_forced_chain_needs_no_deep_stack() {
    assert_eq!(list(&strip(1, 199_999), &Settings::default()), [(0..200_000).collect_vec()]);
}

#[test]
fn the_empty_problem_has_one_solution() {
    assert_all_agree(&Cover::builder().build(), &[vec![]], 0);
}

#[test]
fn bounds_beyond_the_options_are_harmless() {
    for (min, solutions) in [(0, 8u32), (3, 1), (4, 0), (u32::MAX, 0)] {
        let mut cover = Cover::builder();
        let item = cover.item("a", Rule::Primary { min, max: u32::MAX }).unwrap();
        (0..3).for_each(|_| drop(cover.option([item])));
        let cover = cover.build();
        for settings in every_setting() {
            assert_eq!(
                count(&cover, &Group::default(), &settings).unwrap(),
                Outcome::Complete(solutions.into())
            );
        }
    }
}

#[test]
fn a_stopped_search_says_so() {
    let cover = strip(200, 0);
    for settings in every_setting() {
        let limited = Settings { node_limit: Some(1000), memo: false, ..settings.clone() };
        let counted = count(&cover, &Group::default(), &limited).unwrap();
        assert!(matches!(counted, Outcome::Stopped { limit: Limit::Nodes, .. }), "{settings:?}");

        let mut listing = Listing::new(&cover, &Group::default(), &settings).unwrap();
        assert!(listing.by_ref().take(100).all(|solution| solution.is_ok()));
        settings.monitor.interrupt();
        assert_eq!(listing.last(), Some(Err(Limit::Interrupt)), "{settings:?}");
    }
}
