//! Listings that are stored and resumed at every chance, and listings in shards, against brute force.

use super::proofs::varied;
use super::samples::solutions_by_backtracking;
use crate::model::{Cover, Shard};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::symmetry::automorphisms;
use crate::solve::cover::task::{Reader, Writer};
use crate::solve::cover::{Group, Listing, Unlisted};
use crate::solve::{Engine, Random, Settings, Simd};
use itertools::Itertools;
use std::time::{Duration, Instant};

/// Each cover with some of its symmetries, which the search uses or not.
fn cases() -> impl Iterator<Item = (Cover, Group, Settings)> {
    varied().cartesian_product([true, false]).map(|(cover, symmetry)| {
        let group = Group::generated_by(
            &automorphisms::find(&Problem::new(&cover), 1 << 20, &Settings::default()).permutations,
            48,
        );
        (cover, group, Settings { symmetry, eager: true, ..Settings::default() })
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Steady,
    Changing,
}

/// The solutions, and the number of pauses.
fn list_with_pauses(
    cover: &Cover,
    mut unlisted: Unlisted,
    rule: Rule,
    random: &mut Random,
) -> (Vec<Vec<u32>>, usize) {
    let (mut solutions, mut pauses, simds) = (Vec::new(), 0, Simd::available());
    loop {
        let (threads, simd) = (1 + random.below(4), simds[random.below(simds.len())]);
        // Long listings get ever longer runs.
        let pause =
            Some(Instant::now() + Duration::from_micros((random.below(2) * 20 * pauses * pauses) as u64));
        let other_rule = rule == Rule::Changing && random.below(2) == 0;
        let hurried = Settings {
            pause,
            threads,
            simd,
            work_between_polls: 1 + random.below(200),
            engine: if other_rule { Engine::Sparse } else { Engine::Auto },
            other_rule,
            ..Settings::default()
        };
        let mut listing = unlisted.resume(&hurried);
        loop {
            solutions.extend(std::iter::from_fn(|| listing.next_at_hand()));
            match listing.refill() {
                Ok(true) => {}
                Ok(false) => return (solutions, pauses),
                Err(_) => break,
            }
        }
        let mut out = Writer::default();
        listing.suspend().write(&mut out);
        unlisted = Unlisted::read(cover, &mut Reader::new(&out.bytes)).unwrap();
        pauses += 1;
    }
}

#[test]
fn a_listing_keeps_its_order_when_it_is_stored_at_every_pause() {
    let (mut random, mut pauses) = (Random::new(5), 0);
    for (index, (cover, group, settings)) in cases().enumerate() {
        let expected = Listing::new(&cover, &group, &settings).unwrap().map(Result::unwrap).collect_vec();
        let all = Unlisted::all(&cover, &group, Shard::new(1, 1).unwrap(), &settings).unwrap();
        let (solutions, more) = list_with_pauses(&cover, all, Rule::Steady, &mut random);
        assert_eq!(solutions, expected, "{index}");
        pauses += more;
    }
    assert!(pauses > 100, "only {pauses} pauses");
}

#[test]
fn it_keeps_its_classes_if_the_branching_rule_keeps_changing() {
    let (mut random, mut reordered) = (Random::new(8), 0);
    for (index, (cover, group, settings)) in cases().enumerate() {
        let least = |solution: &Vec<u32>| group.least_image(&solution.iter().copied().sorted().collect_vec());
        let expected = solutions_by_backtracking(&cover).iter().map(least).sorted().dedup().collect_vec();
        let all = Unlisted::all(&cover, &group, Shard::new(1, 1).unwrap(), &settings).unwrap();
        let (solutions, pauses) = list_with_pauses(&cover, all, Rule::Changing, &mut random);
        assert_eq!(solutions.iter().map(least).sorted().collect_vec(), expected, "{index}");
        let steady = Listing::new(&cover, &group, &settings).unwrap().map(Result::unwrap);
        reordered += usize::from(pauses > 0 && !steady.eq(solutions));
    }
    assert!(reordered > 20, "the other rule changed only {reordered} listings");
}

#[test]
fn shards_list_each_class_once() {
    let (mut random, mut divided) = (Random::new(6), 0);
    for (index, (cover, group, settings)) in cases().enumerate() {
        let least = |solution: &Vec<u32>| group.least_image(&solution.iter().copied().sorted().collect_vec());
        let expected = solutions_by_backtracking(&cover).iter().map(least).sorted().dedup().collect_vec();
        let count = 2 + index % 5;
        let shards = (1..=count).map(|number| {
            let all = Unlisted::all(&cover, &group, Shard::new(number, count).unwrap(), &settings).unwrap();
            list_with_pauses(&cover, all, Rule::Steady, &mut random).0
        });
        let shards = shards.collect_vec();
        assert_eq!(shards.iter().flatten().map(least).sorted().collect_vec(), expected, "{index}");
        divided += usize::from(group.order() > 1 && shards.iter().all(|shard| shard.len() < expected.len()));
    }
    assert!(divided > 10, "only {divided} symmetric listings were really divided");
}
