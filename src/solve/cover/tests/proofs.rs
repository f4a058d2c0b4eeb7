//! The checker derives from every engine's proof what brute force counts, and from no damaged one anything else.

use super::samples::{Recipe, solutions_by_backtracking};
use super::speedups::{self, bars, ring, shuffled};
use crate::check::Flaw;
use crate::check::proof::{Stream, trace};
use crate::model::proof::Step;
use crate::model::{Cover, ProofWriter};
use crate::solve::cover::prove;
use crate::solve::{Engine, Random, Settings};
use itertools::Itertools;
use num_bigint::BigUint;
use std::io::Cursor;

fn proof(cover: &Cover, settings: &Settings) -> (BigUint, Vec<u8>) {
    written(|out| prove::count(cover, &[], settings, out).unwrap())
}

pub fn written(write: impl FnOnce(&mut ProofWriter) -> BigUint) -> (BigUint, Vec<u8>) {
    let mut file = Cursor::new(Vec::new());
    let mut out = ProofWriter::new(&mut file);
    let count = write(&mut out);
    let length = out.finish().unwrap() as usize;
    (count, file.into_inner()[..length].to_vec())
}

pub fn replay(cover: &Cover, mut proof: &[u8]) -> Result<BigUint, Flaw> {
    let mut stream = Stream::new(&mut proof, 1 << 24, &|| None);
    let count = trace::count(&mut stream, cover, &[])?;
    stream.end().map(|()| count)
}

pub fn damaged(bytes: &[u8], random: &mut Random) -> Vec<u8> {
    let mut damaged = bytes.to_vec();
    for _ in 0..=random.below(2) {
        let place = random.below(damaged.len());
        match random.below(6) {
            0 if damaged.len() > 1 => drop(damaged.remove(place)),
            1 => damaged.insert(place, random.below(8) as u8),
            2 => damaged[place] ^= 1 << random.below(8),
            3 => damaged.swap(place, random.below(bytes.len().min(place + 2)).min(place)),
            _ => damaged[place] = random.below(8) as u8,
        }
    }
    damaged
}

/// Covers that between them call for every step.
pub fn varied() -> impl Iterator<Item = Cover> {
    let tiny = (0..200).map(|seed| Recipe::tiny(seed).cover(seed));
    let rings = (0..100).map(|seed| {
        ring(
            &Recipe { options: 3 + seed as usize % 4, ..Recipe::tiny(seed) }.cover(seed),
            2 + seed as usize % 2,
        )
    });
    let boards = [(2, 4, 4), (2, 5, 4), (3, 6, 6), (3, 5, 6), (3, 4, 4), (4, 6, 6), (2, 5, 5)];
    let boards =
        boards.into_iter().zip(0..).map(|((length, width, height), seed)| bars(length, width, height, seed));
    let sets = [
        shuffled(6, (0..6).powerset().skip(1).collect(), 1),
        shuffled(8, (0..8).combinations(2).collect(), 2),
    ];
    // An option across the middle of a row leaves an odd stretch on each side.
    let pairs = (0..10).combinations(2).filter(|pair| pair[1] < 5 || pair[0] >= 4).collect();
    tiny.chain(rings).chain(boards).chain(sets).chain([shuffled(10, pairs, 3)])
}

#[test]
fn every_plain_engine_writes_the_same_true_trace() {
    let tiny = (0..300).map(|seed| (seed, Recipe::tiny(seed)));
    for (seed, recipe) in tiny.chain((0..30).map(|seed| (seed, Recipe::wide(seed)))) {
        let cover = recipe.cover(seed);
        let first = proof(&cover, &Settings { engine: Engine::Sparse, ..Settings::default() });
        assert_eq!(first.0, solutions_by_backtracking(&cover).len().into(), "seed {seed}");
        assert_eq!(replay(&cover, &first.1).as_ref(), Ok(&first.0), "seed {seed}");
        for settings in super::every_setting().iter().filter(|settings| settings.engine != Engine::Auto) {
            assert!(proof(&cover, settings) == first, "seed {seed}, {settings:?}");
        }
    }
}

#[test]
fn every_speedup_is_proved() {
    let mut first_steps = Vec::new();
    for (index, cover) in varied().chain((0..6).map(|seed| Recipe::wide(seed).cover(seed))).enumerate() {
        let expected = BigUint::from(solutions_by_backtracking(&cover).len());
        for settings in speedups::every_setting().into_iter().chain([Settings::default()]) {
            let (count, bytes) = proof(&cover, &settings);
            assert_eq!(
                (&count, replay(&cover, &bytes).as_ref()),
                (&expected, Ok(&expected)),
                "{index}, {settings:?}"
            );
            first_steps.push(usize::from(bytes[0]));
            if settings.eager && settings.symmetry && settings.reduce {
                let restless = Settings { threads: 3, work_between_polls: 1, ..settings };
                assert!(settings.memo || proof(&cover, &restless).1 == bytes, "{index}, {restless:?}");
            }
        }
    }
    assert_eq!(
        first_steps.into_iter().unique().sorted().collect_vec(),
        (0..=Step::Remainder as usize).collect_vec()
    );
}

#[test]
fn a_damaged_proof_is_refused_or_gives_the_true_count() {
    let (mut random, mut refused, mut accepted) = (Random::new(7), 0, 0);
    for (index, cover) in varied().enumerate() {
        let proofs =
            speedups::every_setting().iter().map(|settings| proof(&cover, settings)).unique().collect_vec();
        for (count, bytes) in proofs.iter().cycle().take(60 * proofs.len()) {
            let damaged = damaged(bytes, &mut random);
            match replay(&cover, &damaged) {
                Ok(derived) => assert_eq!(&derived, count, "cover {index}: {bytes:?} became {damaged:?}"),
                Err(_) => refused += 1,
            }
            accepted += usize::from(damaged != *bytes && replay(&cover, &damaged).is_ok());
        }
        for (_, bytes) in &proofs {
            assert!(
                (0..bytes.len().min(200)).all(|length| replay(&cover, &bytes[..length]).is_err()),
                "cover {index}"
            );
        }
    }
    assert!(refused > 10_000 && accepted > 100, "{refused} refused, {accepted} accepted");
}

#[test]
fn a_long_forced_chain_is_checked_without_a_deep_stack() {
    let chain = super::strip(1, 199_999);
    assert_eq!(replay(&chain, &proof(&chain, &Settings::default()).1), Ok(1u8.into()));
}
