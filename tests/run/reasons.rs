//! Why a puzzle has no solution.

use crate::support::random::Random;
use std::collections::BTreeSet;
use tenfold::report::to_json;
use tenfold::{Ink, Monitor, Puzzle, Reason, Solver, UpTo};

fn explain(text: &str) -> (Puzzle, Reason) {
    let puzzle: Puzzle = text.parse().unwrap();
    let reason = Solver::new().explain(&puzzle).unwrap();
    (puzzle, reason.unwrap_or_else(|| panic!("no reason for\n{text}")))
}

fn tiling(target: &str, shape: &str) -> String {
    format!("{target}\n[[piece]]\nname = 'A'\nshape = '''\n{shape}'''\ncopies = 'any'")
}

fn mutilated(side: usize) -> String {
    let (short, whole) = ("#".repeat(side - 1), "#".repeat(side) + "\n");
    tiling(&format!("target = '''\n.{short}\n{}{short}.'''", whole.repeat(side - 2)), "##")
}

fn cases() -> Vec<(&'static str, String)> {
    vec![
        ("volume", "box = [59, 1]\npieces = 'pentominoes'".into()),
        ("divisor", tiling("box = [5, 5]", "###")),
        ("too few holes", "box = [8, 8]\nholes = 3\npieces = 'pentominoes'".into()),
        ("parts", tiling("target = '''\n##.###\n##.###\n...##.'''", "##\n#.")),
        ("misfit", "box = [30, 2]\npieces = 'pentominoes'".into()),
        ("one-sided", "flip = false\ntarget = '''\n##.\n.##'''\npieces = '''\n.SS\nSS.'''".into()),
        ("uncovered", tiling("target = '''\n###.\n...#'''", "##")),
        ("mutilated chessboard", mutilated(8)),
        ("straight tetrominoes", tiling("box = [10, 10]", "####")),
        ("T tetrominoes", tiling("box = [6, 6]", "###\n.#.")),
        ("five tetrominoes", "box = [5, 4]\npieces = 'tetrominoes'".into()),
        ("bricks", tiling("box = [6, 6, 6]", "####\n####")),
        ("bottleneck", tiling("target = '''\n.#..#.\n######\n.#..#.'''", "##")),
        ("item in no option", "a b\na".into()),
        ("scarce item", "3|a\na\na".into()),
        ("odd cycle", "a b c\na b\nb c\na c".into()),
        ("pigeons", "p q r | x y\np x\np y\nq x\nq y\nr x\nr y".into()),
    ]
}

#[test]
fn each_kind_of_reason_in_words() {
    let drawn = cases().into_iter().map(|(name, text)| {
        let (puzzle, reason) = explain(&text);
        format!("== {name}\n{}", reason.draw(&puzzle, Ink::Plain))
    });
    insta::assert_snapshot!(drawn.collect::<Vec<_>>().join("\n"));
}

#[test]
fn each_kind_of_reason_as_json() {
    let chosen = ["volume", "parts", "misfit", "uncovered", "scarce item", "pigeons"];
    let cases = cases().into_iter().filter(|(name, _)| chosen.contains(name));
    insta::assert_snapshot!(cases.map(|(_, text)| to_json(&explain(&text).1) + "\n").collect::<String>());
}

#[test]
fn a_large_mutilated_board_is_black_and_white_too() {
    assert!(explain(&mutilated(200)).1.to_string().starts_with("Colour 19998 cells black (#) and 20000"));
}

#[test]
fn only_puzzles_without_solutions_get_reasons() {
    let (solver, mut random) = (Solver::new().threads(1), Random(1));
    let (mut kinds, mut solvable, mut explained, mut unexplained) = (BTreeSet::new(), 0, 0, 0);
    for round in 0..1200 {
        let puzzle = if round % 2 == 0 { random.cover() } else { random.packing().parse().unwrap() };
        let count = solver.count_up_to(&puzzle, UpTo::None).unwrap().complete().unwrap();
        match (solver.explain(&puzzle).unwrap(), count == 0u32.into()) {
            (Some(reason), false) => panic!("{reason}\n{puzzle:?}"),
            (Some(reason), true) => {
                let json: serde_json::Value = serde_json::to_value(&reason).unwrap();
                kinds.insert(json["kind"].to_string());
                assert!(!reason.draw(&puzzle, Ink::Plain).contains(|c: char| c.is_control() && c != '\n'));
                explained += 1;
            }
            (None, false) => solvable += 1,
            (None, true) => unexplained += 1,
        }
    }
    println!("{solvable} solvable, {explained} explained, {unexplained} unexplained");
    assert!(kinds.len() == 6 && solvable > 200 && explained > 10 * unexplained, "{kinds:?}");
}

#[test]
fn an_interrupt_ends_the_attempt() {
    let monitor = Monitor::default();
    monitor.interrupt();
    assert_eq!(Solver::new().monitor(&monitor).explain(&mutilated(8).parse().unwrap()), Ok(None));
}
