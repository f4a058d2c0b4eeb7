//! One solution, or none, on problems that backtracking alone does not settle.

use crate::support::command::Folder;
use crate::support::random::Random;
use itertools::{Itertools, iproduct};
use std::time::Duration;
use tenfold::{Decision, Engine, Model, Objective, ProofTarget, Proved, Puzzle, Solver, Status, UpTo};

/// Whether there is a solution. That there is none must come with a proof.
fn is_solvable(solver: &Solver, puzzle: &Puzzle) -> bool {
    let mut proof = Vec::new();
    if let Decision::Solved(answer) = solver.decide(puzzle, Some(ProofTarget::Memory(&mut proof))).unwrap() {
        assert!(proof.is_empty() && puzzle.check(&answer).is_ok());
        return true;
    }
    let proved = solver.check_proof(puzzle, &proof[..]).unwrap();
    assert!(matches!(&proved, Ok(Proved::Counts(counts)) if counts.raw == 0u8.into()), "{proved:?}");
    false
}

fn tiling(side: &str, shape: &str) -> Puzzle {
    format!("box = [{side}]\n[[piece]]\nshape = '''\n{shape}'''\ncopies = 'any'").parse().unwrap()
}

/// A 25x25 Sudoku with somewhat more than half of its cells empty, which is the hardest kind.
fn sudoku(seed: u64) -> String {
    let mut random = Random(seed);
    let cell = |row: usize, column: usize| (5 * (row % 5) + row / 5 + column) % 25 + 1;
    let mut line =
        |row| (0..25).map(|column| if random.below(100) < 56 { 0 } else { cell(row, column) }).join(" ");
    (0..25).map(&mut line).join("\n")
}

/// Dominoes on a board that lacks more black cells than white ones, as a matrix.
fn dominoes_with_holes(side: usize) -> Puzzle {
    let holes = [(2, 2), (5, 11), (9, 3), (12, 12), (7, 8), (3, 14)];
    let cells = iproduct!(0..side, 0..side).filter(|cell| !holes.contains(cell)).collect_vec();
    let name = |(x, y): (usize, usize)| format!("{x}_{y}");
    let pairs = cells.iter().flat_map(|&(x, y)| [[(x, y), (x + 1, y)], [(x, y), (x, y + 1)]]);
    let options =
        pairs.filter(|pair| cells.binary_search(&pair[1]).is_ok()).map(|pair| pair.map(name).join(" "));
    std::iter::once(cells.iter().copied().map(name).join(" ")).chain(options).join("\n").parse().unwrap()
}

#[test]
fn a_decision_agrees_with_the_count_and_none_is_proved() {
    let (mut random, mut unsolvable) = (Random(14), 0);
    for round in 0..300 {
        let puzzle = if round % 2 == 0 { random.cover() } else { random.packing().parse().unwrap() };
        let expected = Solver::new().count(&puzzle).unwrap().complete().unwrap();
        for engine in [Engine::Auto, Engine::Learn, Engine::Memo, Engine::Bits] {
            let solver = Solver::new().engine(engine).seed(round % 3);
            assert_eq!(is_solvable(&solver, &puzzle), expected.raw > 0u8.into(), "round {round}, {engine:?}");
            let classes = expected.up_to_symmetry.as_ref().unwrap_or(&expected.raw);
            let some = solver.some_solutions(&puzzle, UpTo::Symmetry, 5).unwrap().map(Result::unwrap);
            assert_eq!(
                &tenfold::BigUint::from(some.count()),
                classes.min(&5u8.into()),
                "round {round}, {engine:?}"
            );
        }
        unsolvable += usize::from(expected.raw == 0u8.into());
    }
    assert!(unsolvable > 40, "only {unsolvable} have no solution");
}

#[test]
fn large_boards_and_whole_sets_are_packed_alike_on_any_threads() {
    let rows = std::iter::repeat_n("#".repeat(19), 11).join("\n");
    let hexominoes = format!("pieces = 'hexominoes'\ntarget = '''\n.........#\n{rows}'''").parse().unwrap();
    for (puzzle, seed) in [(tiling("20, 20", "####\n.#.."), 0), (hexominoes, 5)] {
        let solve = |threads| Solver::new().threads(threads).seed(seed).solve_one(&puzzle).unwrap().unwrap();
        assert_eq!(solve(1), solve(3));
    }
}

#[test]
fn parity_and_scarcity_end_a_search_that_would_not_end() {
    let hexominoes = "pieces = 'hexominoes'\nbox = [21, 10]".parse().unwrap();
    for puzzle in [dominoes_with_holes(40), hexominoes, tiling("26, 26", "###\n.#.")] {
        assert!(matches!(Solver::new().decide(&puzzle, None).unwrap(), Decision::NoSolution(Some(_))));
        assert!(!is_solvable(&Solver::new(), &puzzle));
        assert_eq!(Solver::new().count(&puzzle).unwrap().complete().unwrap().raw, 0u8.into());
        let proved = Solver::new().prove_count(&puzzle, UpTo::Symmetry, ProofTarget::Memory(&mut Vec::new()));
        assert_eq!(proved.unwrap().complete().unwrap().raw, 0u8.into());
        assert!(Solver::new().solutions(&puzzle, UpTo::None).unwrap().next().is_none());
        assert_eq!(
            Solver::new().optimize(&puzzle, Objective::FewestPieces).unwrap().status,
            Status::Infeasible
        );
    }
}

#[test]
fn a_hard_sudoku_has_a_verdict_an_optimum_and_answers_to_questions() {
    let text = sudoku(1);
    let run = Folder::with(&[("hard.txt", &text)]).run("solve hard.txt --stats", "");
    assert!(run.stdout.ends_with("many\n"), "{}{}", run.stdout, run.stderr);

    let (solver, puzzle): (_, Puzzle) = (Solver::new(), text.parse().unwrap());
    assert!(solver.optimize(&puzzle, Objective::FewestPieces).unwrap().solution.is_some());
    let compiled = solver.compile(&puzzle).unwrap();
    let Some(tenfold::Answer::Options(first)) = compiled.ask().find().unwrap() else {
        panic!("it has a solution")
    };
    assert_eq!(compiled.ask().assume([first[0]]).stop_at(3).count().unwrap().complete().unwrap(), 3u8.into());
}

#[test]
fn seeds_give_different_solutions_and_each_repeats() {
    let puzzle = Model::builtin("pentominoes-6x10").unwrap().puzzle;
    let solve = |seed| Solver::new().seed(seed).solve_one(&puzzle).unwrap().unwrap().to_json();
    assert!((0..6).map(solve).all_unique());
    assert_eq!(solve(4), solve(4));
}

#[test]
fn without_its_method_a_problem_is_stopped_and_not_called_impossible() {
    let solver = Solver::new().reasons(false).time_limit(Duration::from_millis(200));
    let stop = solver.decide(&dominoes_with_holes(60), None).unwrap_err();
    assert_eq!(stop.kind(), tenfold::ErrorKind::Stopped(tenfold::Limit::Time));
}

/// Four pigeons in three holes, with colours in place of the holes so that no weights see it.
const PIGEONS: &str =
    "a b c d | x y z\na x:a\na y:a\na z:a\nb x:b\nb y:b\nb z:b\nc x:c\nc y:c\nc z:c\nd x:d\nd y:d\nd z:d\n";

#[test]
fn the_options_of_solve() {
    insta::assert_snapshot!(Folder::with(&[("pigeons.dlx", PIGEONS), ("notes.txt", "mine")]).transcript(&[
        "solve pigeons.dlx --prove none.proof --engine learn",
        "check pigeons.dlx none.proof",
        "check queens-8 none.proof",
        "solve queens-8 --prove none.proof --seed 2 --json",
        "check pigeons.dlx none.proof --json",
        "solve queens-8 --prove notes.txt",
        "solve pigeons.dlx --prove pigeons.dlx",
        "solve pigeons.dlx queens-8 --prove none.proof",
        "solve pigeons.dlx --prove none.proof --engine dancing-links",
        "count pigeons.dlx --prove none.proof --engine learn",
        "count queens-8 --engine learn --json",
        "solve queens-8 --seed 2 --all",
        "solve queens-8 --json --no-learning --no-beam --no-reasons --no-memo",
    ]));
}

#[test]
fn stored_proofs_of_none_are_still_checked() {
    let nogoods = &include_bytes!("../store/samples/version-2/nogoods.proof")[..];
    let weights = &include_bytes!("../store/samples/version-2/weights.proof")[..];
    for (puzzle, proof) in [(PIGEONS.parse().unwrap(), nogoods), (dominoes_with_holes(16), weights)] {
        let proved = Solver::new().check_proof(&puzzle, proof).unwrap();
        assert!(matches!(&proved, Ok(Proved::Counts(counts)) if counts.raw == 0u8.into()), "{proved:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_cases_are_settled() {
    let files = std::fs::read_dir("../shared/cases/find").unwrap().map(|entry| entry.unwrap().path());
    let settled = files.map(|path| {
        let has_none =
            ["none", "parity", "dominoes-holes"].iter().any(|word| path.to_string_lossy().contains(word));
        assert_eq!(is_solvable(&Solver::new(), &Model::read(&path).unwrap().puzzle), !has_none, "{path:?}");
    });
    assert!(settled.count() >= 17);
}
