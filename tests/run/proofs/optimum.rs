//! Proofs of optima and of infeasibility, from the library and the command line.

use crate::support::command::Folder;
use crate::support::random::Random;
use std::time::Duration;
use tenfold::{Backend, Limit, Model, Objective, Proved, Puzzle, Solver, Status};

/// The header, the kind and the fingerprint.
pub const HEADER: usize = 49;
/// Its relaxation costs 3, and its optimum 5.
pub const TRIANGLE: &str = "a b c\na b |2\nb c |2\na c |2\na |3\nb |3\nc |3\n";
pub const TEES: &str = "box = [7, 7]\nholes = 'any'\n[[piece]]\ncopies = 'any'\nshape = \"###\\n.#.\"\n";
/// The pentominoes do not fill this rhombus, though its relaxation has room for them.
const AZTEC: &str = "pieces = 'pentominoes'\ntarget = '''\n.....#.....\n....###....\n...#####...\n..#######..\n\
    .#########.\n#####.#####\n.#########.\n..#######..\n...#####...\n....###....\n.....#.....'''\n";

pub fn prove(solver: &Solver, puzzle: &Puzzle, objective: Objective) -> (Option<i128>, Vec<u8>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let optimum = solver.prove_optimum(puzzle, objective, file.path()).unwrap();
    assert!(matches!(optimum.status, Status::Optimal | Status::Infeasible));
    (optimum.value, std::fs::read(file.path()).unwrap())
}

/// The objective and the optimum that the checker derives, or its flaw.
pub fn derive(puzzle: &Puzzle, proof: &[u8]) -> Result<(Objective, Option<i128>), String> {
    match Solver::new().check_proof(puzzle, proof).unwrap() {
        Ok(Proved::Optimum { objective, best, .. }) => {
            best.iter().for_each(|(answer, _)| puzzle.check(answer).unwrap());
            Ok((objective, best.map(|(_, value)| value)))
        }
        Ok(other) => Err(format!("{other:?}")),
        Err(flaw) => Err(flaw.to_string()),
    }
}

#[test]
fn the_checker_derives_the_optimum_of_random_puzzles_by_every_objective() {
    let (mut random, mut feasible) = (Random(5), 0);
    for round in 0..400 {
        let puzzle = if round % 2 == 0 { random.cover() } else { random.packing().parse().unwrap() };
        let solver = Solver::new().backend([Backend::Auto, Backend::Microlp][usize::from(round % 5 == 0)]);
        for &objective in Objective::ALL {
            let (value, proof) = prove(&solver, &puzzle, objective);
            assert_eq!(derive(&puzzle, &proof), Ok((objective, value)), "round {round}");
            feasible += usize::from(value.is_some());
        }
    }
    assert!((300..1400).contains(&feasible), "{feasible}");
}

#[test]
fn a_weak_relaxation_is_no_obstacle() {
    let unfilled: Puzzle = AZTEC.parse().unwrap();
    let (value, proof) = prove(&Solver::new(), &unfilled, Objective::FewestPieces);
    assert_eq!((value, derive(&unfilled, &proof)), (None, Ok((Objective::FewestPieces, None))));

    let all_alike = Model::builtin("pentominoes-6x10").unwrap().puzzle;
    let (_, proof) = prove(&Solver::new(), &all_alike, Objective::FewestPieces);
    assert_eq!(derive(&all_alike, &proof), Ok((Objective::FewestPieces, Some(12))));
    assert!(proof.len() < 500, "{}", proof.len());
}

#[test]
fn the_proof_is_the_same_with_any_threads() {
    for text in [AZTEC, TEES] {
        let proof =
            |threads| prove(&Solver::new().threads(threads), &text.parse().unwrap(), Objective::MostCells);
        assert_eq!(proof(1), proof(3));
    }
}

#[test]
fn a_stopped_run_keeps_an_older_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "tenfold proof 1\nolder").unwrap();
    let solver = Solver::new().time_limit(Duration::ZERO);
    let optimum = solver.prove_optimum(&TEES.parse().unwrap(), Objective::MostCells, &file).unwrap();
    assert_eq!(optimum.status, Status::Stopped(Limit::Time));
    assert_eq!(std::fs::read(&file).unwrap(), b"tenfold proof 1\nolder");
}

#[test]
fn proofs_of_version_1_are_still_accepted() {
    let derived = derive(&TEES.parse().unwrap(), include_bytes!("samples/optimum-tree.proof"));
    assert_eq!(derived, Ok((Objective::MostCells, Some(44))));
    let derived = derive(&AZTEC.parse().unwrap(), include_bytes!("samples/optimum-count.proof"));
    assert_eq!(derived, Ok((Objective::FewestPieces, None)));
}

#[test]
fn proofs_of_version_2_are_still_accepted() {
    let program = include_str!("samples/program-2.lp").parse().unwrap();
    assert_eq!(
        derive(&program, include_bytes!("samples/program-2.proof")),
        Ok((Objective::Stated, Some(1900)))
    );
    let cover = include_str!("samples/dive-2.dlx").parse().unwrap();
    assert_eq!(derive(&cover, include_bytes!("samples/dive-2.proof")), Ok((Objective::LeastCost, Some(122))));
}

#[test]
fn the_commands_say_what_was_checked() {
    let none = "a b c\na b\nb c\na c\n";
    let folder = Folder::with(&[("triangle.dlx", TRIANGLE), ("none.dlx", none), ("tees.toml", TEES)]);
    insta::assert_snapshot!(folder.transcript(&[
        "optimize triangle.dlx",
        "optimize triangle.dlx --prove triangle.proof --backend microlp --json",
        "check triangle.dlx triangle.proof",
        "check triangle.dlx triangle.proof --json",
        "optimize none.dlx --prove none.proof",
        "check none.dlx none.proof --json",
        "check none.dlx triangle.proof",
        "optimize tees.toml --prove tees.proof --time-limit 0.000001 --json",
        "check tees.toml tees.proof",
        "optimize triangle.dlx --prove triangle.dlx",
        "optimize triangle.dlx --prove missing/triangle.proof",
        "optimize snake --prove snake.proof",
    ]));
}
