//! Counts that are stored and resumed at every chance, and counts in shards, against brute force.

use super::proofs::varied;
use super::samples::{Recipe, solutions_by_backtracking};
use super::speedups;
use crate::model::{Cover, ErrorKind, Limit, ProofWriter, Shard};
use crate::solve::cover::Tally;
use crate::solve::cover::shard::Divider;
use crate::solve::cover::task::{Reader, Writer};
use crate::solve::{Engine, Random, Settings, Simd};
use itertools::Itertools;
use num_bigint::BigUint;
use std::io::Cursor;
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
                let mut divider = Divider::new(Shard::new(number, count).unwrap(), &settings).unwrap();
                let share = divider.divide(&cover, &[], &mut out).unwrap();
                out.finish().unwrap();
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
