//! Small puzzles never outlast the tree, so traces of shortlists are tested here.

use super::race::Rival;
use crate::check::proof::{Stream, optimum};
use crate::check::rebuild::rebuild;
use crate::model::{Answer, Cover, Multipliers, Objective, Proved, Puzzle};
use crate::solve::cover::tests::samples::{Recipe, solutions_by_trying_every_subset};
use crate::solve::{Random, Settings};
use std::sync::Arc;

#[test]
fn whatever_the_multipliers_a_trace_passes_just_for_a_best_solution() {
    let (mut passed, mut refused) = (0, 0);
    for seed in 0..3000 {
        let (cover, mut random) = (Recipe::tiny(seed).cover(seed), Random::new(seed));
        let costs = Arc::new(cover.options().map(|_| random.below(9) as u64).collect());
        let (solutions, puzzle) =
            (solutions_by_trying_every_subset(&cover), Puzzle::from(Cover { costs, ..cover }));
        let (rebuilt, kind) =
            (rebuild(&puzzle, &crate::model::Unlimited).unwrap(), random.below(Objective::ALL.len()));
        let (objective, sign) = (Objective::ALL[kind], Objective::ALL[kind].sense().sign());
        let weights = rebuilt.weights(objective);
        let program = rebuilt.cover.lower(objective.sense(), &weights).program;
        let value =
            |options: &Vec<u32>| options.iter().map(|&option| i128::from(weights[option as usize])).sum();
        let best = solutions.iter().map(value).max_by_key(|value: &i128| sign * value);

        for claimed in solutions.iter().take(6).map(Some).chain([None]) {
            let numerators = program.rows.iter().map(|_| random.below(9) as i128 - 2).collect();
            let hint = Multipliers { numerators, denominator: 1 + random.below(4) as i128 };
            let mut rival = Rival::new(&rebuilt, &program, claimed.map(value), &hint);
            let trace = rival.attempt(1 << 16, &Settings::default()).unwrap().unwrap();
            let options = claimed.into_iter().flatten().map(|&option| option as u8);
            let size = claimed.map_or(0, |options| options.len() as u8 + 1);
            let proof: Vec<u8> = [kind as u8, size].into_iter().chain(options).chain(trace).collect();
            let verdict =
                optimum::check(&puzzle, &rebuilt, &mut Stream::new(&mut &proof[..], 1 << 30, &|| None));
            if claimed.map(value) == best {
                let answer: Option<Answer> = claimed.map(|options| rebuilt.answer(options));
                assert_eq!(verdict, Ok(Proved::Optimum { objective, best: answer.zip(best) }), "seed {seed}");
                passed += 1;
            } else {
                assert!(verdict.is_err(), "seed {seed}");
                refused += 1;
            }
        }
    }
    assert!(passed > 2000 && refused > 2000, "{passed} and {refused}");
}
