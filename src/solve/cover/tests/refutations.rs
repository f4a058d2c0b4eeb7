//! Proofs that there is no solution: each method's is accepted, and none for a cover that has a solution.

use super::finding::{graph, small};
use super::proofs::{damaged, replay, written};
use super::samples::solutions_by_backtracking;
use crate::model::proof::Step;
use crate::model::{Cover, Rule};
use crate::solve::cover::learn::Learner;
use crate::solve::cover::problem::Problem;
use crate::solve::cover::{Method, prove};
use crate::solve::{Engine, Random, Settings};
use itertools::Itertools;
use num_bigint::BigUint;
use std::sync::Arc;

const METHODS: [Method; 5] =
    [Method::Learning, Method::Relaxation, Method::Congruences, Method::Sweep, Method::Backtracking];

fn proof(method: Method, cover: &Cover, settings: &Settings) -> (BigUint, Vec<u8>) {
    written(|out| prove::none(method, cover, &[], settings, out).unwrap())
}

fn is_solvable(cover: &Cover) -> bool {
    !solutions_by_backtracking(cover).is_empty()
}

/// The same options, with one item asking for a use less or allowing one more.
fn loosened(cover: &Cover) -> impl Iterator<Item = Cover> {
    (0..2 * cover.items.len()).filter_map(|change| {
        let mut items = cover.items.to_vec();
        let Rule::Primary { min, max } = &mut items[change / 2].rule else { return None };
        if change % 2 == 0 {
            *min = min.saturating_sub(1)
        } else {
            *max += 1
        }
        Some(Cover { items: Arc::new(items), ..cover.clone() })
    })
}

#[test]
fn every_method_proves_what_it_refutes() {
    let mut steps = Vec::new();
    for (index, cover) in small().enumerate().filter(|(_, cover)| !is_solvable(cover)) {
        for method in METHODS {
            let (count, bytes) = proof(method, &cover, &Settings::default());
            assert_eq!(
                (count, replay(&cover, &bytes)),
                (0u8.into(), Ok(0u8.into())),
                "cover {index}, {method:?}"
            );
            steps.push(bytes[0]);
        }
    }
    for step in [Step::Nogoods, Step::Weights, Step::Sweep, Step::Search, Step::Orbits] {
        assert!(
            steps.iter().filter(|&&first| first == step as u8).count()
                > if step == Step::Orbits { 2 } else { 50 },
            "{step:?}"
        );
    }
}

#[test]
fn nogoods_are_replayed_through_reductions_and_a_lack_of_memory() {
    let mut lengths = Vec::new();
    for seed in 0..10 {
        let cover = graph(60, seed);
        for (room, symmetry) in [(1 << 30, true), (1 << 30, false), (0, false)] {
            let memory = Learner::fixed_bytes(&Problem::new(&cover)) as u64 + room;
            let (count, bytes) = proof(
                Method::Learning,
                &cover,
                &Settings { engine: Engine::Learn, memory, symmetry, ..Settings::default() },
            );
            assert_eq!(
                replay(&cover, &bytes).ok(),
                (count == BigUint::ZERO).then_some(BigUint::ZERO),
                "seed {seed}"
            );
            lengths.extend((count == BigUint::ZERO).then_some(bytes.len()));
        }
    }
    assert!(lengths.iter().any(|&length| length > 50_000), "{lengths:?}");
}

#[test]
fn no_proof_of_a_neighbour_refutes_a_solvable_cover_however_it_is_changed() {
    let (mut random, mut tried) = (Random::new(3), 0);
    for cover in small().filter(|cover| !is_solvable(cover)) {
        let proofs = METHODS[..3].iter().map(|&method| proof(method, &cover, &Settings::default()).1);
        let proofs = proofs.filter(|bytes| bytes[0] >= Step::Nogoods as u8).collect_vec();
        for (neighbour, bytes) in loosened(&cover).filter(is_solvable).take(4).cartesian_product(&proofs) {
            for forged in
                std::iter::repeat_with(|| damaged(bytes, &mut random)).take(40).chain([bytes.clone()])
            {
                assert_ne!(replay(&neighbour, &forged), Ok(BigUint::ZERO), "{bytes:?} became {forged:?}");
                tried += 1;
            }
        }
    }
    assert!(tried > 10_000, "{tried} tried");
}

#[cfg(feature = "files")]
#[test]
fn each_kind_of_false_step_is_named() {
    let cover = |text: &str| match text.parse() {
        Ok(crate::Puzzle::Cover(cover)) => cover,
        other => panic!("{other:?}"),
    };
    let verdict = |text: &str, step: Step, numbers: &[u8]| {
        replay(&cover(text), &[&[step as u8], numbers].concat()).map_err(|flaw| flaw.to_string())
    };
    let (triangle, unfounded) =
        ("a b c\na b\nb c\na c", Err("a nogood does not follow from its hints".to_owned()));
    // Option 0 is not taken, as item c would lack one. So item a takes option 2, and item b lacks one.
    let nogoods = [0, 1, 1, 3, 0, 0, 0, 1, 2, 0];
    assert_eq!(verdict(triangle, Step::Nogoods, &nogoods), Ok(BigUint::ZERO));
    assert_eq!(verdict("a b 0:1|c\na b\nb c\na c", Step::Nogoods, &nogoods), unfounded);
    assert_eq!(verdict(triangle, Step::Nogoods, &nogoods[5..]), unfounded);
    assert_eq!(verdict(triangle, Step::Nogoods, &nogoods[..5]), Err("the proof breaks off".into()));
    assert_eq!(
        verdict(triangle, Step::Nogoods, &[0, 0, 4, 0]),
        Err("a hint is 4, but must be below 4".into())
    );
    // Options that agree on a colour do not exclude each other.
    let pair = [0, 0, 1, 2, 0];
    assert_eq!(verdict("a b | x\na x:r\nb x:g", Step::Nogoods, &pair), Ok(BigUint::ZERO));
    assert_eq!(verdict("a b | x\na x:r\nb x:r", Step::Nogoods, &pair), unfounded);

    let weak = Err("the weights do not rule out a solution".to_owned());
    assert_eq!(verdict(triangle, Step::Weights, &[2, 2, 2]), Ok(BigUint::ZERO));
    assert_eq!(verdict(triangle, Step::Weights, &[0, 0, 0]), weak);
    assert_eq!(verdict("a b 0:1|c\na b\nb c\na c", Step::Weights, &[2, 2, 2]), weak);
    assert_eq!(verdict("a b | x\na x\nb x", Step::Weights, &[2, 2, 1]), Ok(BigUint::ZERO));
    assert_eq!(verdict("a b | x\na x:r\nb x:r", Step::Weights, &[2, 2, 1]), weak);
    assert_eq!(
        verdict("a\na", Step::Weights, &[255, 255, 255, 255, 127]),
        Err("a weight is too large".into())
    );
}
