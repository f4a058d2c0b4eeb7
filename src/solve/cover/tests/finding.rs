//! Each method of the portfolio against brute force, alone and together.

use super::proofs::varied;
use super::samples::{Recipe, solutions_by_backtracking};
use crate::model::{Cover, Entry, Limit, Rule};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::{Finder, Finding, Group, Listing, Method, count, find};
use crate::solve::{Engine, Monitor, Random, Settings, Simd};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

pub fn small() -> impl Iterator<Item = Cover> {
    let middling =
        |seed| Recipe { items: 14, options: 20 + seed as usize % 30, longest: 5, ..Recipe::tiny(seed) };
    varied().chain((0..300).map(move |seed| middling(seed).cover(seed)))
}

/// Colours a random graph that is about as likely to allow it as not. That takes hundreds of conflicts.
///
/// By turns an edge is an item for each colour, and a clause that takes a colour from one of its ends. Some graphs have
/// bounds on the size of each colour's class.
pub fn graph(vertices: usize, seed: u64) -> Cover {
    let (mut random, mut cover) = (Random::new(seed), Cover::builder());
    let mut rows = vec![Vec::new(); 4 * vertices];
    let (yes, no, quarter) = (cover.colour("yes"), cover.colour("no"), vertices as u32 / 4);
    let rule = Rule::Primary { min: quarter - 1, max: quarter + 1 };
    let classes = (0..4)
        .filter(|_| seed % 2 == 1)
        .map(|class| cover.item(format!("c{class}"), rule).unwrap())
        .collect_vec();
    let mut has = Vec::new();
    for (vertex, rows) in rows.chunks_mut(4).enumerate() {
        let own = cover.primary(format!("v{vertex}")).unwrap();
        has.extend((0..4).map(|colour| cover.secondary(format!("v{vertex}_{colour}")).unwrap()));
        for (colour, row) in rows.iter_mut().enumerate() {
            row.extend([own].iter().chain(classes.get(colour)).map(|&item| Entry::from(item)));
            row.extend(
                (0..4).map(|other| has[4 * vertex + other].coloured(if other == colour { yes } else { no })),
            );
        }
    }
    for edge in 0..vertices * 42 / 10 {
        let one = random.below(vertices);
        let ends = [one, (one + 1 + random.below(vertices - 1)) % vertices];
        for colour in 0..4 {
            let name = format!("e{edge}_{colour}");
            if edge % 4 > 0 {
                let item = cover.secondary(name).unwrap();
                ends.iter().for_each(|end| rows[4 * end + colour].push(item.into()));
            } else {
                let item = cover.primary(name).unwrap();
                rows.extend(ends.map(|end| vec![item.into(), has[4 * end + colour].coloured(no)]));
            }
        }
    }
    rows.into_iter().for_each(|row| _ = cover.option(row).unwrap());
    cover.build()
}

fn eager() -> Settings {
    Settings { eager: true, work_between_polls: 1, ..Settings::default() }
}

fn alone(method: Method, cover: &Cover, wants_more: bool, settings: &Settings) -> Finder {
    Finder::by(method, Arc::new(Problem::new(cover)), wants_more, settings)
}

fn all_of(mut finder: Finder) -> Vec<Vec<u32>> {
    std::iter::from_fn(|| finder.next().unwrap().solution()).collect()
}

fn first(cover: &Cover, settings: &Settings) -> Finding {
    find(cover, &Group::default(), settings, &mut |_| Ok(true)).unwrap()
}

fn is_solution(cover: &Cover, options: &[u32]) -> bool {
    let answer = crate::Answer::Options(options.iter().map(|&option| option as usize).collect());
    crate::Puzzle::from(cover.clone()).check(&answer).is_ok()
}

#[test]
fn learning_and_backtracking_each_list_what_brute_force_finds() {
    for (index, cover) in small().chain([1, 4].map(|seed| Recipe::wide(seed).cover(seed))).enumerate() {
        let expected = solutions_by_backtracking(&cover);
        for (method, settings) in
            iproduct!([Method::Learning, Method::Backtracking], [eager(), Settings::default()])
        {
            let listed = all_of(alone(method, &cover, true, &settings));
            assert_eq!(listed.into_iter().sorted().collect_vec(), expected, "cover {index}, {method:?}");
        }
    }
}

#[test]
fn no_method_errs_and_each_settles_its_kind() {
    use Method::{Backtracking, Beam, Congruences, Learning, Relaxation, Sweep};
    let mut settled = Vec::new();
    for (index, cover) in small().enumerate() {
        let expected = solutions_by_backtracking(&cover);
        for method in [Backtracking, Learning, Beam, Sweep, Relaxation, Congruences] {
            match alone(method, &cover, false, &eager()).next_within(1 << 19).unwrap() {
                Some(Finding::Solution(found)) => {
                    assert!(expected.contains(&found), "cover {index}, {method:?}")
                }
                Some(Finding::Exhausted(_)) => assert!(expected.is_empty(), "cover {index}, {method:?}"),
                None => continue,
            }
            settled.push((method, expected.is_empty()));
        }
    }
    let kinds = iproduct!([Backtracking, Learning, Sweep], [true, false]);
    for kind in kinds.chain([(Beam, false), (Relaxation, true), (Congruences, true)]) {
        let times = settled.iter().filter(|&&other| other == kind).count();
        assert!(times > 50, "{kind:?} only {times} times");
    }
}

#[test]
fn any_method_can_be_switched_off_and_threads_change_nothing() {
    for (index, cover) in small().enumerate() {
        let [learning, reasons, beam, memo] = [1, 2, 4, 8].map(|bit| index & bit > 0);
        let settings = Settings { learning, reasons, beam, memo, ..eager() };
        let list = |threads| {
            all_of(Finder::new(
                Arc::new(Problem::new(&cover)),
                &Group::default(),
                true,
                &Settings { threads, ..settings.clone() },
            ))
        };
        let (listed, expected) = (list(1), solutions_by_backtracking(&cover));
        assert_eq!(listed.iter().sorted().collect_vec(), expected.iter().collect_vec(), "cover {index}");
        assert_eq!(list(3), listed, "cover {index}");
        let seeded = first(&cover, &Settings { seed: index as u64, ..settings.clone() }).solution();
        assert!(seeded.map_or(expected.is_empty(), |found| expected.contains(&found)), "cover {index}");
    }
}

#[test]
fn long_searches_agree_and_repeat_on_any_threads_and_processor() {
    let mut solvable = 0;
    for seed in 0..12 {
        let cover = graph(44, seed);
        let usual = first(&cover, &Settings::default());
        let others = Simd::available().into_iter().zip([4, 2, 3]).map(|(simd, threads)| Settings {
            simd,
            threads,
            ..Settings::default()
        });
        others.for_each(|settings| assert_eq!(first(&cover, &settings), usual, "seed {seed}, {settings:?}"));

        // So little is left for nogoods that they are dropped again and again.
        let memory = (2 << 20)
            .min(crate::solve::cover::learn::Learner::fixed_bytes(&Problem::new(&cover)) as u64 + 64);
        let cramped = Settings { engine: Engine::Learn, memory, ..Settings::default() };
        let found = [usual, first(&cover, &cramped)].map(Finding::solution);
        assert!(found.iter().flatten().all(|options| is_solution(&cover, options)), "seed {seed}");
        assert_eq!(found[0].is_some(), found[1].is_some(), "seed {seed}");
        solvable += usize::from(found[0].is_some());
    }
    assert!((2..=10).contains(&solvable), "{solvable} have a solution");
}

#[test]
fn backtracking_counts_the_same_work_on_any_threads_and_processor() {
    for seed in 0..12 {
        let cover = Recipe::wide(seed).cover(seed);
        let order = |simd, threads| {
            let settings = Settings { simd, threads, eager: true, ..Settings::default() };
            let mut finder = alone(Method::Backtracking, &cover, true, &settings);
            (1..200)
                .map_while(|step| {
                    finder
                        .next_within(step << 14)
                        .unwrap_or(None)
                        .map_or(Some(None), |found| found.solution().map(Some))
                })
                .collect_vec()
        };
        let expected = order(Simd::Scalar, 1);
        Simd::available()
            .into_iter()
            .for_each(|simd| assert_eq!(order(simd, 3), expected, "seed {seed}, {simd:?}"));
    }
}

#[test]
fn a_count_or_a_listing_is_overtaken_where_there_is_no_solution() {
    let cover = (0..)
        .map(|seed| graph(90, 2 * seed))
        .find(|cover| first(cover, &Settings::default()).solution().is_none());
    let (cover, monitor) = (cover.unwrap(), Monitor::default());
    let settings = Settings { monitor: monitor.clone(), ..Settings::default() };
    assert_eq!(count(&cover, &Group::default(), &settings).unwrap().complete().unwrap(), 0u8.into());
    assert!(monitor.engines().contains(&Engine::Learn));
    assert_eq!(Listing::new(&cover, &Group::default(), &settings).unwrap().next(), None);
}

#[test]
fn a_limit_is_never_taken_for_no_solution() {
    let (cover, settings) = (graph(300, 1), Settings { monitor: Monitor::default(), ..Settings::default() });
    let mut finder = Finder::new(Arc::new(Problem::new(&cover)), &Group::default(), false, &settings);
    assert_eq!(finder.next_within(1 << 24), Ok(None));
    settings.monitor.interrupt();
    assert_eq!(finder.next(), Err(Limit::Interrupt));

    let cramped = Settings { engine: Engine::Learn, memory: 1000, ..Settings::default() };
    assert_eq!(alone(Method::Learning, &cover, false, &cramped).next(), Err(Limit::Memory));
}
