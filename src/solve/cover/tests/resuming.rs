//! Counts that are stored and resumed at every chance, and counts in shards, against brute force.

use super::proofs::varied;
use super::samples::{Recipe, solutions_by_backtracking};
use super::speedups;
use crate::model::{Cover, ErrorKind, Limit, ProofWriter, Shard};
use crate::solve::cover::Tally;
use crate::solve::cover::shard::{Bounds, Divider, Division};
use crate::solve::cover::state::State;
use crate::solve::cover::task::{Reader, Task, Writer};
use crate::solve::{Engine, Random, Settings, Simd};
use itertools::Itertools;
use num_bigint::BigUint;
use std::io::Cursor;
use std::sync::Arc;
use std::time::Instant;

fn covers() -> impl Iterator<Item = Cover> {
    varied().chain((0..8).map(|seed| Recipe::wide(seed).cover(seed)))
}

fn every_setting() -> Vec<Settings> {
    let plain =
        [Engine::Auto, Engine::Bits, Engine::Sparse].map(|engine| Settings { engine, ..Settings::default() });
    speedups::every_setting().into_iter().chain(plain).collect()
}

fn stored(tally: &Tally) -> Vec<u8> {
    let mut out = Writer::default();
    out.tally(tally);
    out.bytes
}

#[test]
fn a_count_survives_being_stored_at_every_pause() {
    let (mut random, mut pauses, simds) = (Random::new(3), 0, Simd::available());
    for (index, cover) in covers().enumerate() {
        let expected = BigUint::from(solutions_by_backtracking(&cover).len());
        for settings in every_setting() {
            let mut tally = Tally::whole(&cover, &[], vec![1], &settings);
            let sums = loop {
                let (threads, simd) = (1 + random.below(3), simds[random.below(simds.len())]);
                let work_between_polls = 1 + random.below(cover.options.len().pow(2) + 1);
                let hurried = Settings {
                    pause: Some(Instant::now()),
                    threads,
                    simd,
                    work_between_polls,
                    ..settings.clone()
                };
                match tally.run(true, &hurried) {
                    Ok(sums) => break sums,
                    Err(error) => assert_eq!(error.kind(), ErrorKind::Stopped(Limit::Time)),
                }
                assert!(tally.so_far() <= expected, "{index}, {settings:?}");
                tally = Reader::new(&stored(&tally)).tally().unwrap();
                pauses += 1;
            };
            assert_eq!(sums[0], expected, "{index}, {settings:?}");
        }
    }
    assert!(pauses > 5000, "only {pauses} pauses");
}

/// The sparse engine, pausing at its first chance, under either branching rule.
fn hurried_with_any_rule(random: &mut Random, most_work: usize) -> Settings {
    Settings {
        engine: Engine::Sparse,
        other_rule: random.below(2) == 0,
        pause: Some(Instant::now()),
        threads: 1 + random.below(3),
        work_between_polls: 1 + random.below(most_work),
        ..Settings::default()
    }
}

#[test]
fn so_it_does_if_the_branching_rule_keeps_changing_and_what_is_stored_stays_small() {
    let (mut random, mut pauses) = (Random::new(7), 0);
    for (index, cover) in covers().enumerate() {
        let mut tally = Tally::whole(&cover, &[], vec![1], &Settings::default());
        // The matrix, and for a few parts a branch of six bytes for each option that can be taken.
        let deepest: u32 = cover.items().iter().map(|item| item.rule.bounds().1.min(100)).sum();
        let most_bytes = stored(&tally).len() + 8 * (4 + 6 * deepest as usize);
        let sums = loop {
            match tally.run(true, &hurried_with_any_rule(&mut random, cover.options.len().pow(2) + 1)) {
                Ok(sums) => break sums,
                Err(error) => assert_eq!(error.kind(), ErrorKind::Stopped(Limit::Time)),
            }
            let bytes = stored(&tally);
            assert!(bytes.len() <= most_bytes, "{index}: {} bytes", bytes.len());
            tally = Reader::new(&bytes).tally().unwrap();
            pauses += 1;
        };
        assert_eq!(sums[0], solutions_by_backtracking(&cover).len().into(), "{index}");
    }
    assert!(pauses > 1000, "only {pauses} pauses");
}

/// Whether stored branches leave a solution, as the manual defines it: with no search, and so with no order of options.
fn is_left(cover: &Cover, branches: &[[u32; 3]], solution: &[u32]) -> bool {
    let mut rest = solution.to_vec();
    for &[item, first, end] in branches {
        let has_item = |&option: &u32| {
            item == 0 || cover.options[option as usize].iter().any(|entry| entry.item.0 + 1 == item)
        };
        match rest.iter().copied().filter(has_item).min() {
            Some(least) if least == first => rest.retain(|&option| option != first),
            least => return least.is_some_and(|least| (first..end).contains(&least)),
        }
    }
    true
}

#[test]
fn what_is_stored_names_exactly_the_solutions_that_are_left() {
    let (mut random, mut branch_count) = (Random::new(9), 0);
    for (index, cover) in covers().enumerate() {
        let solutions = solutions_by_backtracking(&cover);
        let mut task = Tally::whole(&cover, &[], vec![1], &Settings::default()).terms.remove(0).task;
        for engine in [Engine::Bits, Engine::Sparse].repeat(4) {
            let settings = hurried_with_any_rule(&mut random, cover.options.len().pow(2) + 1);
            let other_rule = settings.other_rule && engine == Engine::Sparse;
            let _ = task.run(&Settings { engine, other_rule, ..settings }, 0);
            let Task::Search(search, _) = &task else { break };
            let (mut state, mut left) = (State::new(Arc::clone(&search.problem)), 0);
            for work in &search.left {
                let mut out = Writer::default();
                out.work(work, &search.starts, &mut state);
                let mut input = Reader::new(out.bytes.strip_prefix(&[0, 1]).expect("there is one start"));
                let branches =
                    input.list(|input| Ok([input.number()?, input.number()?, input.number()?])).unwrap();
                left += solutions.iter().filter(|solution| is_left(&cover, &branches, solution)).count();
                branch_count += branches.len();
            }
            assert_eq!(&search.so_far + left, solutions.len().into(), "{index}");
        }
    }
    assert!(branch_count > 1000, "only {branch_count} branches");
}

#[test]
fn stored_searches_of_both_versions_resume_under_another_rule() {
    for version in [1, 2] {
        let folder = env!("CARGO_MANIFEST_DIR");
        let file = std::fs::read(format!("{folder}/tests/store/samples/version-{version}/search.checkpoint"));
        let file = file.unwrap();
        let body = &file.splitn(3, |&byte| byte == b'\n').last().unwrap()[32..];
        let mut input = if version == 1 { Reader::of_version_1(body) } else { Reader::new(body) };
        let _split_hash = input.list(Reader::number::<u8>).unwrap();
        let settings = Settings { engine: Engine::Sparse, other_rule: true, ..Settings::default() };
        // The ways to split 15 things into triples.
        assert_eq!(input.tally().unwrap().run(true, &settings).unwrap()[0], 1_401_400u32.into());
    }
}

#[test]
fn damage_that_gets_past_a_checksum_is_no_panic() {
    let (mut random, mut refused) = (Random::new(4), 0);
    for (cover, settings) in varied().step_by(3).zip(every_setting().into_iter().cycle()) {
        let mut tally = Tally::whole(&cover, &[], vec![1], &settings);
        let _ = tally.run(true, &Settings { pause: Some(Instant::now()), work_between_polls: 1, ..settings });
        for _ in 0..100 {
            let mut bytes = stored(&tally);
            let place = random.below(bytes.len());
            bytes[place] = random.below(12) as u8;
            refused += usize::from(Reader::new(&bytes).tally().is_err());
        }
    }
    assert!(refused > 2000, "only {refused} were refused");
}

#[test]
fn shards_have_the_same_steps_and_add_up() {
    let mut shared_out = 0;
    for (index, cover) in covers().enumerate() {
        let (expected, count) = (BigUint::from(solutions_by_backtracking(&cover).len()), 2 + index % 4);
        for settings in every_setting() {
            let shards = (1..=count).map(|number| {
                let (settings, mut steps) =
                    (Settings { threads: number, ..settings.clone() }, Cursor::new(Vec::new()));
                let mut out = ProofWriter::new(&mut steps);
                let divider = Divider::new(Shard::new(number, count).unwrap(), &settings).unwrap();
                let division = divider.shared(index % 9 == 0).divide(&cover, &[], &mut out).unwrap();
                let (mut stored, places) = (Writer::default(), 0..=out.finish().unwrap());
                division.write(&mut stored);
                let mut bounds = Bounds { shards: count, places };
                let division = Division::read(&mut Reader::new(&stored.bytes), &mut bounds, 0).unwrap();
                let share = division.share(number - 1, &cover, &[]).unwrap();
                (steps.into_inner(), share.into_task().run(&settings, 0).unwrap())
            });
            let (steps, counts): (Vec<_>, Vec<_>) = shards.unzip();
            assert!(
                steps.iter().all_equal() && counts.iter().sum::<BigUint>() == expected,
                "{index}, {settings:?}"
            );
            shared_out += usize::from(counts.iter().all(|count| *count < expected));
        }
    }
    assert!(shared_out > 500, "only {shared_out} counts were really divided");
}
