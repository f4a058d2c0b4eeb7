//! `estimate`, `sample` and `--stats`, and node counts as the test against slowing down.

use itertools::Itertools;
use serde_json::Value;
use std::process::Command;
use std::time::Duration;
use tenfold::{Engine, Model, Monitor, Puzzle, Simd, Solver, UpTo};

fn dominoes(width: usize, height: usize) -> Puzzle {
    format!("box = [{width}, {height}]\n[[piece]]\nshape = '##'\ncopies = 'any'").parse().unwrap()
}

fn tenfold(arguments: &str) -> (String, String, i32) {
    let output = Command::new(env!("CARGO_BIN_EXE_tenfold")).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (text(output.stdout), text(output.stderr), output.status.code().unwrap())
}

/// A change here is a change in speed: accept it only if the benchmark agrees.
#[test]
fn node_counts_stay_as_they_are_on_every_instruction_set() {
    let model = |name| Model::builtin(name).unwrap().puzzle;
    let matrix = |name| Puzzle::from(model(name).to_cover().unwrap());
    let runs = [
        ("soma, matrix", matrix("soma"), Engine::Bits),
        ("soma, matrix", matrix("soma"), Engine::Auto),
        ("soma", model("soma"), Engine::Bits),
        ("scott, matrix", matrix("scott"), Engine::Auto),
        ("pentominoes-6x10", model("pentominoes-6x10"), Engine::Auto),
        ("dominoes 12x12", dominoes(12, 12), Engine::Auto),
        ("dominoes 12x12", dominoes(12, 12), Engine::Memo),
    ];
    let table = |simd| {
        let rows = runs.iter().map(|(name, puzzle, engine)| {
            let monitor = Monitor::default();
            let solver = Solver::new().threads(1).engine(*engine).simd(simd).monitor(&monitor);
            let count = solver.count_up_to(puzzle, UpTo::None).unwrap().complete().unwrap();
            format!(
                "{name}, {}: {count} in {} nodes, {} symmetries",
                engine.name(),
                monitor.nodes(),
                monitor.symmetries()
            )
        });
        rows.collect_vec().join("\n")
    };
    insta::assert_snapshot!(Simd::available().into_iter().map(table).all_equal_value().unwrap());
}

#[test]
fn the_memo_gives_reduced_counts_too() {
    let counts = |solver: Solver, size| solver.count(&dominoes(size, size)).unwrap().complete().unwrap();
    assert_eq!(counts(Solver::new().engine(Engine::Memo), 6), counts(Solver::new().engine(Engine::Bits), 6));
    assert_eq!(counts(Solver::new(), 8).up_to_symmetry, Some(1_629_189u32.into()));
    assert_eq!(counts(Solver::new(), 14).raw.to_string(), "112202208776036178000000");
}

#[test]
fn an_estimate_is_near_the_truth_or_is_the_truth() {
    let solver = Solver::new().engine(Engine::Bits).time_limit(Duration::from_millis(600));
    let estimate = solver.estimate(&dominoes(12, 12), 1).unwrap();
    // A busy machine may have time for no more than two probes.
    assert!(
        estimate.exact.is_none() && (0.1..10.0).contains(&(estimate.solutions.value / 5.306e16)),
        "{estimate:?}"
    );
    for interval in [estimate.solutions, estimate.nodes, estimate.seconds] {
        assert!(0.0 < interval.low && interval.low < interval.value && interval.value < interval.high);
    }
    let (json, _, code) = tenfold("estimate soma --json --time-limit 60");
    let json: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((code, json["solutions"].as_f64(), json["exact"].as_str()), (0, Some(11520.0), Some("11520")));
    assert!(
        json["nodes"].is_number() && json["seconds"].is_number() && json["intervals"]["nodes"][1].is_number()
    );
}

#[test]
fn samples_are_even_and_repeat_with_their_seed() {
    let draw = |solver: Solver, puzzle: &Puzzle, count, seed| {
        solver.sample(puzzle, count, seed).unwrap().map(|answer| answer.unwrap().to_json()).collect_vec()
    };
    // A random walk down the tree would favour some of these 36 tilings twofold.
    let tally = draw(Solver::new(), &dominoes(4, 4), 7200, 1).into_iter().counts();
    assert!(
        tally.len() == 36 && tally.values().all(|count| (145..260).contains(count)),
        "{:?}",
        tally.values()
    );

    for puzzle in
        [dominoes(12, 12), Model::builtin("soma").unwrap().puzzle, Model::builtin("snake").unwrap().puzzle]
    {
        let first = draw(Solver::new().threads(1), &puzzle, 5, 2);
        assert_eq!(first, draw(Solver::new().threads(3).simd(Simd::Scalar), &puzzle, 5, 2));
        assert_ne!(first, draw(Solver::new(), &puzzle, 5, 3));
    }
    assert_eq!(draw(Solver::new(), &dominoes(3, 3), 5, 0), [""; 0]);
}

#[test]
fn the_commands_print_samples_and_statistics() {
    let (lines, stats, code) = tenfold("sample soma --count 3 --seed 9 --json --stats");
    assert_eq!((code, lines.lines().filter(|line| line.starts_with("{\"placements\"")).count()), (0, 3));
    assert!(
        ["nodes", "engine", "instruction set"]
            .iter()
            .all(|row| stats.lines().any(|line| line.starts_with(row)))
    );
    insta::assert_snapshot!(tenfold("sample dominoes-4x4 --count 2 --seed 1").0);
}

#[test]
fn the_forecast_sees_that_a_search_is_hopelessly_long() {
    let monitor = Monitor::default();
    let solver = Solver::new().engine(Engine::Bits).monitor(&monitor);
    let search =
        std::thread::spawn(move || solver.count_up_to(&dominoes(16, 16), UpTo::None).unwrap().complete());
    let left = loop {
        std::thread::sleep(Duration::from_millis(20));
        if let Some(left) = monitor.time_left() {
            break left;
        }
    };
    monitor.interrupt();
    assert!(search.join().unwrap().is_err() && left > Duration::from_secs(1 << 30), "{left:?}");
}
