//! The checker's matrix against the compiler's. The random packings of other tests are held to it too.

use super::{agreed, compare, differ};
use crate::check::rebuild::{Rebuilt, rebuild};
use crate::compile::compile;
use crate::format::{Model, Models};
use crate::model::{Error, Objective, Puzzle, Snake, Stack, Unlimited};
use crate::solve::Random;
use itertools::Itertools;
use std::path::PathBuf;
use std::sync::Arc;

/// The checker's matrix, and its number for each compiled option.
fn agreed_with_map(puzzle: &Puzzle) -> Result<(Rebuilt, Vec<usize>), Error> {
    let order = compile(puzzle, &Unlimited)?.proof_order();
    let numbers = (0..order.len()).sorted_by_key(|&number| order[number]).collect();
    Ok((agreed(puzzle, &Unlimited)?, numbers))
}

fn assert_agreement(puzzle: &Puzzle, name: &str) -> Rebuilt {
    let (rebuilt, numbers) = agreed_with_map(puzzle).unwrap_or_else(|error| panic!("{name}: {error}"));
    assert!(rebuilt.cover.options().all(<[_]>::is_sorted), "{name}");
    let compiled = compile(puzzle, &Unlimited).unwrap();
    for &objective in Objective::ALL {
        let weights = rebuilt.weights(objective);
        let renumbered = numbers.iter().map(|&number| weights[number]).collect_vec();
        assert_eq!(renumbered, compiled.weights(objective), "{name}");
    }
    rebuilt
}

/// Solutions of the checker's matrix, and their images, are accepted exactly if the compiler admits them.
fn assert_answers(puzzle: &Puzzle, name: &str) {
    let ((rebuilt, numbers), compiled) =
        (agreed_with_map(puzzle).unwrap(), compile(puzzle, &Unlimited).unwrap());
    for solution in compiled.cover().solutions().take(3) {
        let is_admitted = puzzle.side_rule().is_none()
            || compiled.breaches(&solution.iter().map(|&option| option as u32).collect_vec()) == 0;
        assert!(!rebuilt.is_hopeless, "{name}");
        let options = solution.iter().map(|&option| numbers[option] as u32).collect_vec();
        let image = |images: &Arc<Vec<u32>>| options.iter().map(|&at| images[at as usize]).collect_vec();
        for options in rebuilt.symmetries.iter().map(image).chain([options.clone()]) {
            assert_eq!(puzzle.check(&rebuilt.answer(&options)).is_ok(), is_admitted, "{name}");
        }
    }
}

fn builtin(name: &str) -> Puzzle {
    Model::builtin(name).unwrap().puzzle
}

#[test]
fn every_built_in_model_is_rebuilt_with_true_answers() {
    for name in Model::builtin_names() {
        if !assert_agreement(&builtin(name), name).is_hopeless {
            assert_answers(&builtin(name), name);
        }
    }
}

#[test]
fn the_groups_have_their_known_orders() {
    let known =
        [("soma", 24, 48), ("bedlam", 24, 24), ("pentominoes-6x10", 2, 4), ("instant-insanity", 8, 8)];
    for (name, rotations, symmetries) in known {
        let rebuilt = rebuild(&builtin(name), &Unlimited).unwrap();
        assert_eq!((rebuilt.rotations + 1, rebuilt.symmetries.len() + 1), (rotations, symmetries), "{name}");
    }
}

#[test]
fn random_stacks_and_snakes_are_rebuilt() {
    let mut random = Random::new(7);
    for round in 0..200 {
        let (cubes, colours) = (1 + round % 5, 1 + random.below(9));
        let cubes = (0..cubes).map(|_| [(); 6].map(|()| random.below(colours))).collect();
        let stack = Stack { colours: (0..colours).map(|colour| colour.to_string()).collect(), cubes };
        let name = format!("{stack:?}");
        assert_agreement(&stack.clone().into(), &name);
        assert_answers(&stack.into(), &name);
    }
    for seed in 0..24 {
        let text = Snake::generate(2 + seed % 2, 4 + seed / 2, seed as u64).unwrap();
        assert_agreement(&text.parse().unwrap(), &text);
        assert_answers(&text.parse().unwrap(), &text);
    }
}

#[test]
fn each_kind_of_difference_is_found() {
    let difference = |puzzle: &Puzzle, spoil: &dyn Fn(&mut Rebuilt)| {
        let mut rebuilt = rebuild(puzzle, &Unlimited).unwrap();
        spoil(&mut rebuilt);
        compare(&*compile(puzzle, &Unlimited).unwrap(), &rebuilt, &Unlimited).err()
    };
    let rewrite = |rebuilt: &mut Rebuilt, change: &dyn Fn(&mut Vec<Vec<_>>)| {
        let mut options = rebuilt.cover.options().map(<[_]>::to_vec).collect_vec();
        change(&mut options);
        rebuilt.cover.options = Arc::new(options.into_iter().collect());
    };
    let (soma, marked) = (builtin("soma"), builtin("macmahon"));
    assert_eq!(difference(&soma, &|_| ()), None);
    assert_eq!(
        difference(&soma, &|it| drop(Arc::make_mut(&mut it.cover.items).pop())),
        Some(differ("items"))
    );
    assert_eq!(difference(&soma, &|it| rewrite(it, &|rows| drop(rows.pop()))), Some(differ("options")));
    assert_eq!(
        difference(&soma, &|it| rewrite(it, &|rows| rows[0] = rows[1].clone())),
        Some(differ("options"))
    );
    assert_eq!(
        difference(&marked, &|it| Arc::make_mut(&mut it.cover.colours).reverse()),
        Some(differ("options"))
    );
    assert_eq!(difference(&soma, &|it| it.rotations += 1), Some(differ("rotations")));
    assert_eq!(
        difference(&soma, &|it| Arc::make_mut(&mut it.symmetries[0]).swap(0, 1)),
        Some(differ("rotations"))
    );
    assert_eq!(difference(&soma, &|it| drop(it.symmetries.pop())), Some(differ("reflections")));
    let too_large = "box = [4, 4, 4]\npieces = 'soma'".parse().unwrap();
    assert_eq!(difference(&too_large, &|it| it.is_hopeless = false), Some(differ("arithmetic")));
}

#[test]
fn a_model_beyond_the_limits_is_refused_before_it_is_tried() {
    let puzzle = "box = [100, 100, 100]\npieces = 'pentominoes'".parse().unwrap();
    assert!(rebuild(&puzzle, &Unlimited).is_err_and(|error| error.message().contains("too many placements")));
}

#[test]
#[ignore = "needs ../shared"]
fn every_shared_model_is_rebuilt() {
    let mut paths = vec![PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data"))];
    let mut compared = 0;
    while let Some(path) = paths.pop() {
        if let Ok(entries) = path.read_dir() {
            paths.extend(entries.map(|entry| entry.unwrap().path()));
        } else if let Ok(mut models) = Models::read(&path) {
            for Model { puzzle, .. } in (1..=20).filter_map(|number| models.problem(number).ok()) {
                if compile(&puzzle, &Unlimited).is_ok() {
                    assert_agreement(&puzzle, &path.to_string_lossy());
                    compared += 1;
                }
            }
        }
    }
    println!("{compared} puzzles");
    assert!(compared > 0);
}
