//! The memo, symmetry, reduction, probes and sampling, each against brute force.

use super::samples::{Recipe, solutions_by_backtracking};
use crate::model::{Cover, Entry, Rule};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::search::probe::Prober;
use crate::solve::cover::symmetry::automorphisms;
use crate::solve::cover::symmetry::orbits::Start;
use crate::solve::cover::{Group, Urn, count};
use crate::solve::random::Lots;
use crate::solve::{Engine, Random, Settings};
use itertools::{Itertools, iproduct};
use num_bigint::BigUint;
use std::sync::Arc;

/// Every combination of the speed-ups, and the memo with and without room.
pub fn every_setting() -> Vec<Settings> {
    let switches = iproduct!([true, false], [true, false], [true, false]);
    let automatic = switches.map(|(symmetry, reduce, memo)| Settings {
        symmetry,
        reduce,
        memo,
        learning: false,
        reasons: false,
        eager: true,
        ..Settings::default()
    });
    let rooms = [(1 << 30, true), (3000, true), (0, true), (3000, false), (0, false)];
    let memos = rooms.map(|(memory, spill)| Settings {
        engine: Engine::Memo,
        memory,
        spill,
        least_sweep_memory: 0,
        ..Settings::default()
    });
    let weighted = Settings { memo: false, reasons: false, eager: true, ..Settings::default() };
    automatic.chain([weighted]).chain(memos).collect()
}

fn counted(cover: &Cover, settings: &Settings) -> BigUint {
    count(cover, &Group::default(), settings).unwrap().complete().unwrap()
}

fn assert_all_count(cover: &Cover, seed: u64) {
    let expected = solutions_by_backtracking(cover).len();
    let with_rival = Settings { eager: true, work_between_polls: 1, ..Settings::default() };
    for settings in every_setting().into_iter().chain([with_rival]) {
        assert_eq!(counted(cover, &settings), expected.into(), "seed {seed}, {settings:?}");
    }
}

/// Copies of a cover in a ring, each of which lends its first item to the next.
pub fn ring(part: &Cover, copies: usize) -> Cover {
    let mut cover = Cover::builder();
    let names = iproduct!(0..copies, part.items());
    let items = names
        .map(|(copy, item)| cover.item(format!("{copy}.{}", item.name), item.rule).unwrap())
        .collect_vec();
    part.colours.iter().for_each(|name| _ = cover.colour(name));
    for (copy, (number, option)) in iproduct!(0..copies, part.options().enumerate().collect_vec()) {
        let place = |entry: &Entry| {
            let copy = (copy + usize::from(entry.item.index() == 0 && number % 2 == 0)) % copies;
            Entry { item: items[copy * part.items().len() + entry.item.index()], ..*entry }
        };
        cover.option(option.iter().map(place)).unwrap();
    }
    cover.build()
}

/// The options of a plain cover, with these and its items in a random order.
pub fn shuffled(items: usize, mut options: Vec<Vec<usize>>, seed: u64) -> Cover {
    let (mut random, mut cover) = (Random::new(seed), Cover::builder());
    let mut ids = (0..items).map(|item| cover.primary(item.to_string()).unwrap()).collect_vec();
    ids.sort_by_cached_key(|_| random.word());
    options.sort_by_cached_key(|_| random.word());
    options.iter().for_each(|option| _ = cover.option(option.iter().map(|&item| ids[item])).unwrap());
    cover.build()
}

pub fn bars(length: usize, width: usize, height: usize, seed: u64) -> Cover {
    let across = iproduct!(0..=width - length, 0..height)
        .map(|(x, y)| (0..length).map(|k| y * width + x + k).collect());
    let down = iproduct!(0..width, 0..=height - length)
        .map(|(x, y)| (0..length).map(|k| (y + k) * width + x).collect());
    shuffled(width * height, across.chain(down).collect(), seed)
}

#[test]
fn every_speedup_counts_what_brute_force_counts() {
    (0..600).for_each(|seed| assert_all_count(&Recipe::tiny(seed).cover(seed), seed));
    (0..6).for_each(|seed| assert_all_count(&Recipe::wide(seed).cover(seed), seed));
}

#[test]
fn so_it_does_on_symmetric_covers() {
    let mut symmetric = 0;
    for seed in 0..300 {
        let part = Recipe { options: 3 + seed as usize % 4, ..Recipe::tiny(seed) }.cover(seed);
        let cover = ring(&part, 2 + seed as usize % 2);
        let found = automorphisms::find(&Problem::new(&cover), u64::MAX, &Settings::default());
        symmetric += usize::from(Group::generated_by(&found.permutations, 256).order() > 1);
        assert_all_count(&cover, seed);
    }
    assert!(symmetric == 300, "the symmetry of only {symmetric} rings was found");
    for (seed, (length, width, height)) in
        (0..).zip([(2, 4, 4), (2, 5, 4), (3, 6, 6), (3, 5, 6), (3, 4, 4), (4, 6, 6)])
    {
        assert_all_count(&bars(length, width, height, seed), seed);
    }
}

#[test]
fn a_large_group_is_used_through_its_generators() {
    let partitions = shuffled(7, (0..7).powerset().skip(1).collect(), 1);
    let matchings = shuffled(10, (0..10).combinations(2).collect(), 2);
    for (cover, order) in [(partitions, 5040), (matchings, 3_628_800)] {
        assert_eq!(automorphisms::find(&Problem::new(&cover), u64::MAX, &Settings::default()).order, order);
        assert_all_count(&cover, order);
    }
}

#[test]
fn points_that_refinement_cannot_tell_apart_are_not_taken_for_symmetric() {
    // Every item has two neighbours, but a hexagon is not two triangles.
    let cycles = [(0, 6), (6, 3), (9, 3)]
        .map(|(first, size)| (0..size).map(move |k| vec![first + k, first + (k + 1) % size]));
    let cover = shuffled(12, cycles.into_iter().flatten().collect(), 3);
    assert_eq!(
        automorphisms::find(&Problem::new(&cover), u64::MAX, &Settings::default()).order,
        12 * 6 * 6 * 2
    );
    assert_eq!(automorphisms::find(&Problem::new(&cover), 10, &Settings::default()).order, 1);
}

#[test]
fn the_memo_finds_its_own_order_and_keeps_every_digit() {
    for seed in 0..3 {
        let settings = Settings::default();
        assert_eq!(counted(&bars(2, 14, 14, seed), &settings).to_string(), "112202208776036178000000");
        assert!(settings.monitor.nodes() < 400_000, "{} states, seed {seed}", settings.monitor.nodes());
    }
    let cramped =
        Settings { engine: Engine::Memo, memory: 100_000, least_sweep_memory: 0, ..Settings::default() };
    assert_eq!(counted(&bars(2, 14, 14, 0), &cramped).to_string(), "112202208776036178000000");
    assert!(cramped.monitor.nodes() < 400_000, "{} states with spills", cramped.monitor.nodes());
}

#[test]
fn the_automatic_engine_keeps_to_a_memo_that_spills() {
    // With the least memory a bucket of the file is larger than the room for it.
    for memory in [100_000, 10_000, 3_000] {
        let settings =
            Settings { memory, least_sweep_memory: 0, node_limit: Some(1 << 24), ..Settings::default() };
        assert_eq!(counted(&bars(2, 14, 14, 0), &settings).to_string(), "112202208776036178000000");
        assert!(settings.monitor.engines().contains(&Engine::Memo));
    }
}

#[test]
fn independent_parts_multiply() {
    let mut cover = Cover::builder();
    for item in 0..200 {
        let item = cover.item(item.to_string(), Rule::Primary { min: 0, max: 1 }).unwrap();
        (0..2).for_each(|_| _ = cover.option([item]));
    }
    let settings = Settings { memo: false, symmetry: false, ..Settings::default() };
    assert_eq!(counted(&cover.build(), &settings), BigUint::from(3u8).pow(200));
}

#[test]
fn the_ranks_of_a_sample_are_the_solutions_one_for_one() {
    for seed in 0..300 {
        let cover = if seed < 3 { Recipe::wide(seed) } else { Recipe::tiny(seed) }.cover(seed);
        let expected = solutions_by_backtracking(&cover);
        for (eager, memo) in [(false, false), (true, false), (true, true)] {
            let urn = Urn::new(&cover, &Group::default(), &Settings { eager, memo, ..Settings::default() })
                .unwrap();
            let found = urn.with_ranks((0..expected.len()).rev().map(BigUint::from).collect()).unwrap();
            assert_eq!(
                found.into_iter().sorted().collect_vec(),
                expected,
                "seed {seed}, eager {eager}, memo {memo}"
            );
        }
    }
}

#[test]
fn big_ranks_are_drawn_evenly() {
    let (mut random, bound) = (Random::new(5), BigUint::from(3u8) << 70);
    let thirds = (0..6000).map(|_| random.big_below(&bound) >> 70u8).counts();
    assert!(thirds.len() == 3 && thirds.values().all(|count| (1850..2150).contains(count)), "{thirds:?}");
}

#[test]
fn lots_are_drawn_by_weight_and_tell_their_chance() {
    let (mut random, lots) = (Random::new(5), Lots::new([1.0, 4.0, 3.0].into_iter()));
    let draws = (0..8000).map(|_| lots.draw(&mut random)).collect_vec();
    for (index, weight) in [1, 4, 3].into_iter().enumerate() {
        let drawn = draws.iter().filter(|&&draw| draw == (index, 8.0 / weight as f64)).count();
        assert!(drawn.abs_diff(1000 * weight) < 150, "{index} was drawn {drawn} times");
    }
}

#[test]
fn probes_average_to_the_true_size() {
    let settings = Settings { engine: Engine::Bits, ..Settings::default() };
    let cover = bars(2, 6, 6, 4);
    assert_eq!(counted(&cover, &settings), 6728u32.into());
    let mut prober = Prober::new(&Arc::new(Problem::new(&cover)), &settings, 3, 9);
    let samples = (0..3000).map(|_| prober.probe(&[Start::default()])).collect_vec();
    let solutions = samples.iter().map(|sample| sample.solutions).sum::<f64>() / 3000.0 / 6728.0;
    let nodes =
        samples.iter().map(|sample| sample.nodes).sum::<f64>() / 3000.0 / settings.monitor.nodes() as f64;
    assert!((solutions - 1.0).abs() < 0.1 && (nodes - 1.0).abs() < 0.1, "{solutions}, {nodes} of the truth");
}

#[test]
fn a_presolved_cover_has_the_same_solutions() {
    let (mut fewer_items, mut fewer_options) = (0, 0);
    for cover in super::finding::small() {
        let (lean, numbers) = crate::solve::cover::reduce::presolve(&cover, &[]);
        let sorted = |solutions: Vec<Vec<u32>>| {
            solutions
                .into_iter()
                .map(|options| options.into_iter().sorted().collect_vec())
                .sorted()
                .collect_vec()
        };
        let renumber = |options: Vec<u32>| options.iter().map(|&option| numbers[option as usize]).collect();
        let found = solutions_by_backtracking(&lean).into_iter().map(renumber).collect();
        assert_eq!(sorted(found), sorted(solutions_by_backtracking(&cover)), "{cover:?}");
        fewer_items += usize::from(lean.items.len() < cover.items.len());
        fewer_options += usize::from(numbers.len() < cover.options.len());
    }
    assert!(fewer_items > 20 && fewer_options > 20, "{fewer_items} {fewer_options}");
}
