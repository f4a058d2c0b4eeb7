//! Proofs of the three counts, from the command line and the library.

use crate::support::command::Folder;
use crate::support::random::Random;
use std::path::Path;
use tenfold::{Counts, Engine, Flaw, Model, Outcome, Proved, Puzzle, Solver, UpTo};

fn prove(solver: &Solver, puzzle: &Puzzle, up_to: UpTo) -> (Counts, Vec<u8>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let counts = solver.prove_count(puzzle, up_to, file.path()).unwrap().complete().unwrap();
    (counts, std::fs::read(file.path()).unwrap())
}

fn check(puzzle: &Puzzle, proof: &[u8]) -> Result<Proved, Flaw> {
    Solver::new().check_proof(puzzle, proof).unwrap()
}

fn builtin(name: &str) -> Puzzle {
    Model::builtin(name).unwrap().puzzle
}

fn assert_proved(puzzle: &Puzzle, engines: &[Engine], name: &str) {
    let expected = Solver::new().count(puzzle).unwrap().complete().unwrap();
    for &engine in engines {
        let (counts, proof) = prove(&Solver::new().engine(engine), puzzle, UpTo::Symmetry);
        assert_eq!(counts, expected, "{name}, {engine:?}");
        assert_eq!(check(puzzle, &proof), Ok(Proved::Counts(counts)), "{name}, {engine:?}");
    }
}

#[test]
fn the_checker_derives_the_counts_of_every_kind_of_puzzle() {
    let slow = ["bedlam", "tetris-cube", "pentominoes-3x4x5", "macmahon", "one-sided-pentominoes"];
    for name in Model::builtin_names().filter(|name| !slow.contains(name)) {
        assert_proved(&builtin(name), &[Engine::Auto], name);
    }
}

#[test]
fn so_it_does_for_random_puzzles_with_every_engine() {
    let mut random = Random(11);
    for round in 0..150 {
        let text = random.packing();
        let engines = [Engine::Auto, Engine::Bits, Engine::Sparse, Engine::Memo];
        assert_proved(&text.parse().unwrap(), &engines, &text);
        assert_proved(&random.cover(), &engines, &format!("cover {round}"));
    }
}

#[test]
fn a_memoised_count_keeps_every_digit() {
    let board: Puzzle = "box = [14, 14]\n[[piece]]\nshape = '##'\ncopies = 'any'".parse().unwrap();
    let (counts, proof) = prove(&Solver::new(), &board, UpTo::None);
    assert_eq!(counts.raw.to_string(), "112202208776036178000000");
    assert_eq!(check(&board, &proof), Ok(Proved::Counts(counts)));
    assert!(Solver::new().memory(100_000).check_proof(&board, &proof[..]).is_err());
}

#[test]
fn the_proof_is_the_same_with_any_threads_and_processor() {
    let puzzle = builtin("pentominoes-6x10");
    let proof = |solver: Solver| prove(&solver, &puzzle, UpTo::Symmetry).1;
    let first = proof(Solver::new().threads(1));
    assert!(proof(Solver::new().threads(5)) == first);
    assert!(proof(Solver::new().threads(2).simd(tenfold::Simd::Scalar)) == first);
}

#[test]
fn a_damaged_proof_of_a_puzzle_is_refused_or_gives_the_true_counts() {
    let mut random = Random(5);
    for name in ["dominoes-4x4", "slothouber-graatsma", "instant-insanity", "snake-pocket"] {
        let puzzle = builtin(name);
        let (counts, proof) = prove(&Solver::new(), &puzzle, UpTo::Symmetry);
        for _ in 0..100 {
            let mut damaged = proof.clone();
            damaged[random.below(proof.len())] = random.below(24) as u8;
            assert!(
                check(&puzzle, &damaged).into_iter().all(|proved| proved == Proved::Counts(counts.clone()))
            );
            assert!(check(&puzzle, &proof[..random.below(proof.len())]).is_err(), "{name}");
        }
    }
}

#[test]
fn a_stopped_count_leaves_the_old_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), "tenfold proof 1\nold").unwrap();
    let solver = Solver::new().time_limit(std::time::Duration::from_millis(200));
    let endless: Puzzle =
        "box = [9, 9, 9]\n[[piece]]\nshape = [[0, 0], [1, 0], [0, 1]]\ncopies = 'any'".parse().unwrap();
    assert!(matches!(solver.prove_count(&endless, UpTo::None, file.path()), Ok(Outcome::Stopped { .. })));
    assert_eq!(std::fs::read_to_string(file.path()).unwrap(), "tenfold proof 1\nold");
}

#[test]
fn stored_proofs_of_version_1_are_still_accepted() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/run/proofs/samples");
    let stored = [("soma", 11520u32), ("dominoes-4x4", 36), ("instant-insanity", 8), ("queens-8", 92)];
    for (name, raw) in stored {
        let proved =
            check(&builtin(name), &std::fs::read(samples.join(format!("count-{name}.proof"))).unwrap());
        assert!(matches!(proved, Ok(Proved::Counts(counts)) if counts.raw == raw.into()), "{name}");
    }
}

#[test]
fn the_command_line_says_what_was_checked() {
    let files = [
        ("cut.proof", "tenfold pro"),
        ("later.proof", "tenfold proof 3\n"),
        ("none.toml", "box = [3, 3]\n[[piece]]\nshape = '##'\ncopies = 'any'"),
    ];
    insta::assert_snapshot!(Folder::with(&files).transcript(&[
        "count soma --prove soma.proof",
        "check soma soma.proof",
        "check soma soma.proof --json",
        "count soma --up-to rotation --prove some.proof --json",
        "check soma some.proof --json",
        "count none.toml --prove none.proof",
        "check none.toml none.proof",
        "check diabolical soma.proof",
        "check diabolical soma.proof --json",
        "check soma cut.proof",
        "check soma later.proof",
        "count soma scott --prove both.proof",
        "count none.toml --prove none.toml",
        "count soma --prove -",
        "count soma --prove nowhere/soma.proof",
        "count soma --prove soma.proof --engine dancing-links",
    ]));
}

#[test]
fn only_a_proof_is_replaced_by_a_proof() {
    let model = "box = [2, 2]\npieces = 'dominoes'\ncopies = 2";
    let folder = Folder::with(&[("mine.toml", model), ("t", "tenfold proof notes\n"), ("empty", "")]);
    for command in ["count", "count --shard 1/2", "optimize", "faces"] {
        for kept in ["mine.toml", "t"] {
            let run = folder.run(&format!("{command} --prove {kept} soma"), "");
            assert!(
                run.code == Some(2) && run.stderr.contains("this file is no proof"),
                "{command}: {}",
                run.stderr
            );
        }
    }
    for puzzle in ["soma", "mine.toml"] {
        assert_eq!(folder.run(&format!("count --prove empty {puzzle}"), "").code, Some(0));
    }
    assert!(folder.run("check mine.toml empty --json", "").stdout.contains(r#""raw":"2""#));
}

/// Other people's puzzles, of every format that has counts. Those that take more than a moment are passed over.
#[test]
#[ignore = "needs ../shared"]
fn the_shared_puzzles_are_proved() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let folders =
        ["dlx", "knuth", "bench", "xmpuzzle", "polycube", "soma-yass", "snake"].map(|name| data.join(name));
    let (mut paths, mut proved) = (folders.to_vec(), 0);
    while let Some(path) = paths.pop() {
        paths.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        for model in tenfold::Models::read(&path).into_iter().flatten().flatten().take(5) {
            let hurried = Solver::new().time_limit(std::time::Duration::from_millis(250));
            if matches!(hurried.count(&model.puzzle), Ok(Outcome::Complete(_))) {
                assert_proved(&model.puzzle, &[Engine::Auto], &path.to_string_lossy());
                proved += 1;
            }
        }
    }
    assert!(proved >= 50, "only {proved} puzzles were proved");
}
