//! False proofs of optima, written out number by number or made by damaging true ones.

use super::optimum::{HEADER, TEES, TRIANGLE, derive, prove};
use crate::support::random::{Random, best_value};
use tenfold::{Answer, Model, Objective, Puzzle, Solver};

const fn signed(number: i128) -> u128 {
    ((number << 1) ^ (number >> 127)) as u128
}

/// By least cost, the options 0 and 5, and a tree with the bound 5.
const CLAIM: &[u128] = &[0, 3, 0, 5, 1, 1, signed(5)];
const SPLIT: &[u128] = &[1, 0];
const WITH: &[u128] = &[0, 1, 3, 0, signed(1), 0, signed(1), 0, signed(-3)];
const WITHOUT: &[u128] = &[0, 1, 3, 0, signed(-3), 0, signed(-3), 0, signed(1)];

fn forged(header: &[u8], parts: &[&[u128]]) -> Vec<u8> {
    let mut proof = header[..HEADER].to_vec();
    for mut number in parts.concat() {
        while number >= 0x80 {
            proof.push(number as u8 | 0x80);
            number >>= 7;
        }
        proof.push(number as u8);
    }
    proof
}

#[test]
fn each_kind_of_false_proof_is_refused() {
    let puzzle: Puzzle = TRIANGLE.parse().unwrap();
    let (_, header) = prove(&Solver::new(), &puzzle, Objective::LeastCost);
    let verdict = |parts: &[&[u128]]| derive(&puzzle, &forged(&header, parts));
    assert_eq!(verdict(&[CLAIM, SPLIT, WITH, WITHOUT]), Ok((Objective::LeastCost, Some(5))));

    let huge = (1 << 126) - 1;
    let dear: &[u128] = &[0, 4, 3, 4, 5];
    let cases: [(&str, &[&[u128]]); 17] = [
        ("an overstated bound", &[dear, &[1, 1, signed(9)], SPLIT, WITH, WITHOUT]),
        ("a worse solution", &[dear, &[1, 1, signed(5)], SPLIT, WITH, WITHOUT]),
        ("no solution", &[&[0, 3, 0, 1, 1, 1, signed(4)], SPLIT, WITH, WITHOUT]),
        ("an option twice", &[&[0, 4, 0, 5, 5, 1, 1, signed(5)], SPLIT, WITH, WITHOUT]),
        ("a missing branch", &[CLAIM, SPLIT, WITH]),
        ("branches in the wrong order", &[CLAIM, SPLIT, WITHOUT, WITH]),
        ("a branch too many", &[CLAIM, SPLIT, WITH, WITHOUT, WITHOUT]),
        ("a split of a fixed variable", &[CLAIM, SPLIT, SPLIT]),
        ("a wrong sign", &[CLAIM, SPLIT, &[0, 1, 3, 0, signed(-1), 0, signed(-1), 0, signed(3)], WITHOUT]),
        ("a zero denominator", &[CLAIM, SPLIT, &[0, 0], &WITH[2..], &[0, 0], &WITHOUT[2..]]),
        ("a huge denominator", &[CLAIM, SPLIT, &[0, huge], &WITH[2..], WITHOUT]),
        ("huge multipliers", &[CLAIM, &[0, 1, 3, 0, huge, 0, huge, 0, huge], &[0, 1, 0]]),
        ("a row that is not there", &[CLAIM, &[0, 1, 2, 2, 2, 0, 2]]),
        ("infeasible by the objective", &[&[0, 0, 1, 0], SPLIT, WITH, WITHOUT]),
        ("infeasible by arithmetic", &[&[0, 0, 0]]),
        ("a count that is not 0", &[dear, &[2, 0, 0, 0], &[4, 0, 2, 2, 2, 2, 2]]),
        ("a listing with a better solution", &[dear, &[3, 0, 0, 0], &[0, 1, 3, 0]]),
    ];
    let lines = cases.map(|(name, parts)| format!("{name}: {}", verdict(parts).unwrap_err()));
    insta::assert_snapshot!(lines.join("\n"));
}

#[test]
fn a_proof_does_not_pass_for_another_puzzle_or_other_costs() {
    let (_, proof) = prove(&Solver::new(), &TRIANGLE.parse().unwrap(), Objective::LeastCost);
    let flaw = |text: String| derive(&text.parse().unwrap(), &proof).unwrap_err();
    assert!(flaw(format!("{TRIANGLE}a b c |9")).contains("another puzzle"));
    flaw(TRIANGLE.replace("|3", "|1"));
    flaw(TRIANGLE.replace("|2", "|7"));
}

#[test]
fn a_proof_that_breaks_off_anywhere_is_refused() {
    let puzzle = TEES.parse().unwrap();
    let (_, proof) = prove(&Solver::new(), &puzzle, Objective::MostCells);
    for length in 0..proof.len() {
        assert!(derive(&puzzle, &proof[..length]).unwrap_err().contains("breaks off"), "{length}");
    }
}

#[test]
fn the_trace_of_a_snakes_solutions_does_not_show_it_to_be_infeasible() {
    let (snake, file) =
        (Model::builtin("snake-pocket").unwrap().puzzle, tempfile::NamedTempFile::new().unwrap());
    let _ = Solver::new()
        .symmetry(false)
        .engine(tenfold::Engine::Bits)
        .prove_count(&snake, tenfold::UpTo::None, file.path())
        .unwrap();
    let mut count = std::fs::read(file.path()).unwrap();
    count[HEADER - 33] = 1;
    for (claim, flaw) in
        [([1, 0, 2, 0, 0, 0], "solutions are left"), ([1, 0, 3, 0, 0, 0], "there is a solution")]
    {
        let proof = [&count[..HEADER], &claim, &count[HEADER + 1..]].concat();
        assert!(derive(&snake, &proof).unwrap_err().contains(flaw), "{:?}", derive(&snake, &proof));
    }
}

fn by_brute_force(puzzle: &Puzzle, objective: Objective) -> Option<i128> {
    let Puzzle::Cover(cover) = puzzle else { unreachable!() };
    let options = cover.options().len();
    let subsets =
        (0..1 << options).map(|set| (0..options).filter(|bit| set >> bit & 1 == 1).collect::<Vec<_>>());
    let solutions = subsets.filter(|subset| puzzle.check(&Answer::Options(subset.clone())).is_ok());
    best_value(cover, objective, solutions)
}

#[test]
fn a_mutant_is_refused_or_still_gives_the_optimum() {
    let (mut random, mut refused, mut accepted) = (Random(6), 0, 0);
    for round in 0..300 {
        let puzzle = random.cover();
        let optima: Vec<_> = Objective::ALL.iter().map(|&by| (by, by_brute_force(&puzzle, by))).collect();
        let (value, proof) = prove(&Solver::new(), &puzzle, optima[round % 4].0);
        assert_eq!(value, optima[round % 4].1);
        for _ in 0..100 {
            let mut mutant = proof.clone();
            for _ in 0..=random.below(2) {
                let (at, small) = (HEADER + random.below(mutant.len() - HEADER), random.below(6) as u8);
                match random.below(4) {
                    0 => mutant[at] = small,
                    1 => mutant[at] ^= 1 << random.below(8),
                    2 => mutant.insert(at, small),
                    _ => drop(mutant.remove(at)),
                }
            }
            match derive(&puzzle, &mutant) {
                Ok(derived) => {
                    assert!(optima.contains(&derived), "round {round}: {mutant:?}");
                    accepted += 1;
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 15_000 && accepted > 300, "{refused} and {accepted}");
}
