//! Instant Insanity, against brute force and by what the checker refuses.

use crate::support::random::Random;
use itertools::Itertools;
use tenfold::{Engine, Puzzle, Solver, UpTo};

/// Faces 0 and 1 are opposite, and so on.
type Cube = [usize; 6];

fn puzzle(cubes: &[Cube]) -> Puzzle {
    let cube = |cube: &Cube| cube.iter().tuples().map(|(a, b)| format!("c{a}/c{b}")).join(" ");
    format!("kind = 'stack'\ncubes = {:?}", cubes.iter().map(cube).collect_vec()).parse().unwrap()
}

/// Tries the 24 turns of each cube on those below it.
fn brute_force(cubes: &[Cube], below: &mut Vec<[usize; 4]>) -> usize {
    let Some((cube, rest)) = cubes.split_first() else { return 1 };
    let mut count = 0;
    for (front, right) in (0..6).cartesian_product(0..6).filter(|(front, right)| front / 2 != right / 2) {
        let sides = [front, right, front ^ 1, right ^ 1].map(|face| cube[face]);
        if below.iter().all(|other| (0..4).all(|side| other[side] != sides[side])) {
            below.push(sides);
            count += brute_force(rest, below);
            below.pop();
        }
    }
    count
}

#[test]
fn counts_and_listings_agree_with_brute_force() {
    let (mut random, mut solvable) = (Random(4), 0);
    for round in 0..150 {
        let size = 1 + round % 4;
        let colours = (size + random.below(if size < 4 { 6 } else { 3 })).max(2) - 1;
        let cubes = (0..size).map(|_| [(); 6].map(|()| random.below(colours))).collect_vec();
        let (puzzle, raw) = (puzzle(&cubes), brute_force(&cubes, &mut Vec::new()));
        solvable += usize::from(raw > 0);
        for solver in [Solver::new(), Solver::new().symmetry(false).engine(Engine::Sparse)] {
            let counts = solver.threads(1).count(&puzzle).unwrap().complete().unwrap();
            let classes = Some((raw / 8).into());
            assert_eq!(counts.raw, raw.into(), "{cubes:?}");
            assert_eq!((&counts.up_to_rotation, &counts.up_to_symmetry), (&classes, &classes), "{cubes:?}");
        }
        for (up_to, count) in [(UpTo::None, raw), (UpTo::Rotation, raw / 8)] {
            if count < 500 {
                let answers = Solver::new().solutions(&puzzle, up_to).unwrap();
                let lines = answers.map(|answer| answer.unwrap().to_json()).collect_vec();
                assert!(lines.len() == count && lines.iter().all_unique(), "{cubes:?}");
            }
        }
    }
    assert!((60..140).contains(&solvable), "{solvable}");
}

#[test]
fn a_planted_solution_of_thirty_cubes_is_found() {
    let mut random = Random(30);
    for _ in 0..5 {
        let mut cubes = vec![[0; 6]; 30];
        for face in 0..6 {
            let mut left = (0..30).collect_vec();
            for cube in &mut cubes {
                cube[face] = if face < 4 { left.remove(random.below(left.len())) } else { random.below(30) };
            }
        }
        cubes.iter_mut().for_each(|cube| cube.rotate_left(2 * random.below(3)));
        assert!(Solver::new().solve_one(&puzzle(&cubes)).unwrap().is_some());
    }
}

#[test]
fn a_cube_can_be_written_in_many_ways() {
    let pairs = |cube: &str| match format!("kind = 'stack'\ncubes = [{cube}]").parse() {
        Ok(Puzzle::Stack(stack)) => stack.cubes().flatten().flatten().join("|"),
        other => panic!("{cube} gave {other:?}"),
    };
    for cube in ["'YB BR GG'", "' YB,BR; GG '", "'Y B B R G G'", "['YB', 'BR', 'GG']", "'Y/B BR G-G'"] {
        assert_eq!(pairs(cube), "Y|B|B|R|G|G", "{cube}");
    }
    for cube in [
        "'red/blue red/red 7/jade'",
        "'red / blue, red / red, 7 / jade'",
        "'red-blue red-red 7-jade'",
        "'red blue, red red, 7 jade'",
        "['red/blue', 'red red', ['7', 'jade']]",
        "[['red', 'blue'], ['red', 'red'], [7, 'jade']]",
        "['red', 'blue', 'red', 'red', 7, 'jade']",
    ] {
        assert_eq!(pairs(cube), "red|blue|red|red|7|jade", "{cube}");
    }
}

#[test]
fn the_checker_refuses_each_kind_of_flaw() {
    let refuses = crate::support::spoiling::refusals("instant-insanity");
    refuses("never used", |all| all.truncate(3));
    refuses("used twice", |all| all[1].piece = "1".into());
    refuses("no piece `5`", |all| all[1].piece = "5".into());
    refuses("both lie at", |all| (all[1].cells, all[1].motion) = (all[0].cells.clone(), all[0].motion));
    refuses("is shifted", |all| all[0].cells[0][1] = 2);
    refuses("outside", |all| (all[0].cells[0][0], all[0].motion.as_mut().unwrap().shift[0]) = (1, 1));
    refuses("must have one cell, a `rotation`", |all| all[0].motion = None);
    refuses("no turn", |all| all[0].motion.as_mut().unwrap().rotation.swap(0, 1));
    refuses("no turn", |all| all[0].motion.as_mut().unwrap().rotation = [[i32::MIN; 3]; 3]);
    refuses("is said to show `pink`", |all| all[0].shows[0].1 = "pink".into());
    refuses("side called `top`", |all| all[0].shows[0].0 = "top".into());
    refuses("both show", |all| {
        let rotation = &mut all[0].motion.as_mut().unwrap().rotation;
        *rotation = [rotation[2], rotation[1], rotation[0].map(|n| -n)];
        all[0].shows.clear();
    });
}
