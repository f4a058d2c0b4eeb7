//! The snake cube: its counts against brute force, its nets, its checker and its generator.

mod drawing;

use crate::support::random::Random;
use drawing::Drawing;
use itertools::Itertools;
use std::path::Path;
use tenfold::{Answer, Counts, Engine, Ink, LoopCounts, Model, Puzzle, Snake, Solver, UpTo};

const NETS: [&str; 11] = [
    "#/####/#",
    "#/####/.#",
    "#/####/..#",
    "#/####/...#",
    ".#/####/.#",
    ".#/####/..#",
    "##/.###/.#",
    "##/.###/..#",
    "##/.###/...#",
    "##/.##/..##",
    "###/..###",
];

fn puzzle(loops: bool, cubies: &str) -> Puzzle {
    format!("kind = 'snake'\nloops = {loops}\n{cubies}").parse().unwrap_or_else(|error| panic!("{error}"))
}

fn census(puzzle: &Puzzle, solver: &Solver) -> LoopCounts {
    let Puzzle::Snake(snake) = puzzle else { panic!() };
    solver.count_by_loops(snake).unwrap().complete().unwrap()
}

fn numbers(counts: &Counts) -> [usize; 3] {
    [Some(&counts.raw), counts.up_to_rotation.as_ref(), counts.up_to_symmetry.as_ref()]
        .map(|count| count.unwrap().try_into().unwrap())
}

#[test]
fn counts_and_listings_agree_with_brute_force() {
    let (mut random, mut mirrored, mut symmetric, mut looped) = (Random(2), 0, 0, 0);
    for round in 0..16 {
        let cuts = [1, 1, 0, 2][round % 4];
        // Cubes with both a single snake and loops are rare, so one round in four looks for one.
        let is_wanted = |drawing: &Drawing| {
            let found = census(&puzzle(true, &drawing.corner_list()), &Solver::new().threads(1));
            let is_mixed = found.by_loops.len() > 1 && numbers(&found.by_loops[0])[0] > 0;
            numbers(&found.matching)[0] < 1000 && (round % 4 > 0 || is_mixed)
        };
        let rings = if round % 4 == 0 { 9 } else { [0, 1, 3, 9][round / 4] };
        let drawings = std::iter::repeat_with(|| Drawing::random(2, rings, cuts, &mut random));
        let drawing = drawings.take(500).find(is_wanted).unwrap();
        let (by_loops, list) = (drawing.brute_force(), drawing.corner_list());
        let matching = [0, 1, 2].map(|column| by_loops.iter().map(|row| row[column]).sum::<usize>());
        mirrored += usize::from(matching[2] < matching[1]);
        symmetric += usize::from(matching[0] < 24 * matching[1]);
        looped += usize::from(cuts == 1 && by_loops[0][0] > 0 && by_loops.len() > 1);

        for cubies in [&list, &drawing.on_net(2, &["##", ".###", "..#"], [1, 0])] {
            for solver in [Solver::new(), Solver::new().symmetry(false).engine(Engine::Sparse)] {
                let found = census(&puzzle(true, cubies), &solver.threads(1));
                assert_eq!(found.by_loops.iter().map(numbers).collect_vec(), by_loops, "{list}");
                assert_eq!(numbers(&found.matching), matching, "{list}");
            }
        }
        for (loops, expected) in [(true, matching), (false, by_loops[0])].into_iter().take(1 + cuts % 2) {
            let (puzzle, solver) = (puzzle(loops, &list), Solver::new().threads(1));
            assert_eq!(numbers(&solver.count(&puzzle).unwrap().complete().unwrap()), expected, "{list}");
            let listed = [UpTo::None, UpTo::Rotation, UpTo::Symmetry].map(|up_to| {
                solver.solutions(&puzzle, up_to).unwrap().map(|one| one.unwrap().to_json()).unique().count()
            });
            assert_eq!(listed, expected, "{list}");
        }
    }
    assert!(mirrored > 0 && symmetric > 0 && looped > 0, "{mirrored} {symmetric} {looped}");
}

#[test]
fn every_net_and_spacing_gives_the_same_cubies() {
    let mut random = Random(11);
    for size in [2, 3] {
        let drawing = Drawing::random(size, 20, 3, &mut random);
        let first = puzzle(true, &drawing.on_net(size, &["#", "####", "#"], [1, 0]));
        for (net, spacing) in NETS.iter().cartesian_product([[1, 0], [1, 1], [2, 0], [2, 2], [3, 1]]) {
            let rows = net.split('/').collect_vec();
            let column = |k: usize| rows.iter().map(|row| row.get(k..=k).unwrap_or(".")).join("");
            let upright = (0..5).map(column).collect_vec();
            for rows in [rows.clone(), upright.iter().map(String::as_str).collect()] {
                assert_eq!(
                    puzzle(true, &drawing.on_net(size, &rows, spacing)),
                    first,
                    "{rows:?} {spacing:?}"
                );
            }
        }
    }
}

#[test]
fn what_is_drawn_can_be_read_back_in_any_style() {
    let mut random = Random(5);
    for size in [2, 3, 2, 3] {
        let net = Drawing::random(size, 6, 2, &mut random).on_net(size, &["#", "####", "#"], [1, 0]);
        let original = puzzle(true, &net);
        let drawn = original.draw(&Solver::new().solve_one(&original).unwrap().unwrap(), Ink::Plain);
        let (picture, notes) = drawn.rsplit_once("\n\n").unwrap();
        let legend = notes.lines().filter(|line| line.starts_with("legend")).join("\n");
        let read = |picture: &str| puzzle(true, &format!("net = '''\n{picture}\n'''\n{legend}"));
        let count = |puzzle: &Puzzle| Solver::new().count(puzzle).unwrap().complete().unwrap();
        assert_eq!(count(&read(picture)), count(&original), "{drawn}");
        for style in [".-|LJ7F+\\/v<^>", "•━┃╰╯╮╭╬╲╱╹╺╻╸"] {
            let pairs = "·─│└┘┐┌┼╲╱╵╶╷╴".chars().zip(style.chars());
            let restyled =
                pairs.fold(picture.to_owned(), |text, (old, new)| text.replace(old, &new.to_string()));
            assert_eq!(read(&restyled), read(picture));
        }
    }
}

#[test]
fn generated_cubes_have_a_snake_of_their_length() {
    for (size, length) in [(2, 2), (2, 13), (2, 24), (3, 2), (3, 16), (3, 54)] {
        let texts = [0, 1, u64::MAX].map(|seed| Snake::generate(size, length, seed).unwrap());
        assert!(texts.iter().map(|text| text.split_once("kind").unwrap().1).all_unique());
        for text in texts {
            let Some(Answer::Placements(placed)) = Solver::new().solve_one(&text.parse().unwrap()).unwrap()
            else {
                panic!("{text}")
            };
            assert_eq!(
                placed.iter().flat_map(|one| &one.shows).filter(|shown| shown.1 != "-").count(),
                length
            );
        }
    }
    for (name, size, length, seed) in [("snake", 3, 44, 1), ("snake-pocket", 2, 20, 3)] {
        assert!(
            Model::builtin_text(name).unwrap().starts_with(&Snake::generate(size, length, seed).unwrap())
        );
    }
}

#[test]
fn the_checker_refuses_loops_and_broken_lines() {
    let text = Model::builtin_text("snake-pocket").unwrap();
    let [strict, lax]: [Puzzle; 2] = [text, &text.replace("false", "true")].map(|text| text.parse().unwrap());
    let matching = Solver::new().solutions(&lax, UpTo::None).unwrap().map(Result::unwrap);
    let flaws = matching.filter_map(|answer| strict.check(&answer).err()).collect_vec();
    assert_eq!(flaws.len(), numbers(&census(&lax, &Solver::new()).by_loops[1])[0]);
    assert!(flaws.iter().all(|flaw| flaw.to_string().contains("closed loop")));

    let refuses = crate::support::spoiling::refusals("snake");
    refuses("never used", |all| all.truncate(25));
    refuses("is said to show", |all| all[0].shows[0].1 = "-".into());
    refuses("inside the cube", |all| {
        (all[0].cells[0], all[0].motion.as_mut().unwrap().shift) = ([1; 3], [1; 3])
    });
    refuses("breaks off", |all| {
        all[0].motion.as_mut().unwrap().rotation.iter_mut().for_each(|row| *row = [row[1], -row[0], row[2]]);
        all[0].shows.clear();
    });
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_cubes_have_their_counts() {
    for (length, matching) in [(16, 9), (44, 853), (54, 345)] {
        let path = format!("../shared/data/snake/snake-1-{length}.toml");
        let model = Model::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
        let found = census(&model.puzzle, &Solver::new());
        assert_eq!(Some(&found.solutions.raw), model.expect.count(UpTo::None));
        assert_eq!(found.solutions.up_to_rotation.as_ref(), model.expect.count(UpTo::Rotation));
        assert_eq!(numbers(&found.matching)[1], matching);
    }
}
