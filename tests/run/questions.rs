//! Questions to a compiled puzzle, against a filter over all its solutions.

use crate::support::random::Random;
use itertools::Itertools;
use std::time::Duration;
use tenfold::{Answer, BigUint, Compiled, Engine, ErrorKind, Limit, Model, Puzzle, Solver, UpTo};

/// Asks with some options assumed and some banned. `all` has each solution's options and its answer.
fn assert_answers(
    compiled: &Compiled,
    all: &[(Vec<usize>, Answer)],
    random: &mut Random,
    context: &str,
) -> usize {
    let options = compiled.cover().options().len();
    let mut some =
        |most: usize| (0..random.below(most + 1).min(options)).map(|_| random.below(options)).collect_vec();
    let (mut assumed, banned) = (some(1), some(2));
    if let Some((solution, _)) = all.get(random.below(2 * all.len() + 1)) {
        assumed = solution.iter().copied().take(random.below(4)).collect();
    }
    let is_kept = |(solution, _): &&(Vec<usize>, Answer)| {
        assumed.iter().all(|option| solution.contains(option))
            && !banned.iter().any(|option| solution.contains(option))
    };
    let expected = all.iter().filter(is_kept).map(|(_, answer)| answer.to_json()).sorted().collect_vec();
    let question = compiled.ask().assume(assumed.clone()).ban(banned.clone());
    let context = format!("{question:?} on {context}");

    let listed = question.solutions().unwrap().map(|answer| answer.unwrap().to_json());
    assert_eq!(listed.sorted().collect_vec(), expected, "{context}");
    assert_eq!(question.count().unwrap().complete().unwrap(), expected.len().into(), "{context}");
    let found = question.find().unwrap();
    assert!(found.map_or(expected.is_empty(), |answer| expected.contains(&answer.to_json())), "{context}");
    for most in 0..3 {
        let question = question.clone().stop_at(most as u64);
        assert_eq!(
            question.count().unwrap().complete().unwrap(),
            expected.len().min(most).into(),
            "{context}"
        );
        assert_eq!(question.solutions().unwrap().count(), expected.len().min(most), "{context}");
    }
    expected.len()
}

#[test]
fn assumptions_and_bans_keep_what_a_filter_over_every_subset_keeps() {
    let (mut random, mut answered) = (Random(13), 0);
    for round in 0..400 {
        let puzzle = random.cover();
        let engine = [Engine::Auto, Engine::Bits, Engine::Sparse, Engine::Memo][round % 4];
        let compiled = Solver::new().engine(engine).compile(&puzzle).unwrap();
        let subsets = (0..compiled.cover().options().len()).powerset();
        let all = subsets.map(|subset| (subset.clone(), Answer::Options(subset)));
        let all = all.filter(|(_, answer)| puzzle.check(answer).is_ok()).collect_vec();
        for _ in 0..4 {
            answered += usize::from(assert_answers(&compiled, &all, &mut random, &format!("{puzzle:?}")) > 0);
        }
    }
    assert!(answered > 300, "only {answered} questions had a solution");
}

#[test]
fn an_option_of_a_packing_is_a_placement() {
    let mut random = Random(5);
    for text in std::iter::repeat_with(|| random.packing()).take(60).collect_vec() {
        let compiled = Solver::new().compile(&text.parse().unwrap()).unwrap();
        let answer = |options: &Vec<usize>| {
            Answer::Placements(options.iter().filter_map(|&option| compiled.placement(option)).collect())
        };
        let all = compiled
            .cover()
            .solutions()
            .take(300)
            .map(|options| (options.clone(), answer(&options)))
            .collect_vec();
        if all.len() < 300 {
            assert_answers(&compiled, &all, &mut random, &text);
        }
    }
}

#[test]
fn a_side_rule_holds_in_every_question() {
    let snake = Model::builtin("snake-pocket").unwrap().puzzle;
    let compiled = Solver::new().compile(&snake).unwrap();
    let whole = compiled.count(UpTo::None).unwrap().complete().unwrap().raw;
    assert!(whole < compiled.cover().count(), "some assemblies have loops");
    let count = |question: tenfold::Question| question.count().unwrap().complete().unwrap();
    let mut with_each = BigUint::ZERO;
    for option in 0..compiled.cover().options().len() {
        let with = count(compiled.ask().assume([option]));
        assert_eq!(compiled.ask().assume([option]).find().unwrap().is_some(), with > BigUint::ZERO);
        with_each += with;
    }
    // Each solution has an option for each of the eight cubies.
    assert_eq!(with_each, &whole * 8u8);
    assert_eq!(count(compiled.ask().assume([0])) + count(compiled.ask().ban([0])), whole);
}

#[test]
fn a_missing_option_is_an_error_and_a_limit_is_a_stop() {
    let endless: Puzzle = "box = [6, 6, 6]\npieces = 'tricubes'\ncopies = 'any'".parse().unwrap();
    let compiled = Solver::new().time_limit(Duration::from_millis(100)).compile(&endless).unwrap();
    let error = compiled.ask().ban([1 << 30]).find().unwrap_err();
    assert_eq!(error.message(), "there is no option 1073741824");
    for question in [compiled.ask().ban([0]), compiled.ask().stop_at(u64::MAX)] {
        assert_eq!(question.count().unwrap().complete().unwrap_err().kind(), ErrorKind::Stopped(Limit::Time));
    }
}
