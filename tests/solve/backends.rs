//! The back ends that are programs of their own: the real ones, and scripts that lie.
#![cfg(unix)]

use crate::support::command::{Folder, Run};
use crate::support::random::Random;
use serde_json::{Value, json};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;
use tenfold::{Backend, Objective, Program, Puzzle, Sense, Solver, Status, Uniqueness};

/// The relaxation takes half of each pair, for 3. The optimum is 7, and the last option alone costs 9.
const TRIANGLE: &str = "a b c\na b |2\nb c |2\na c |2\nc |5\na b c |9\n";

/// Runs `optimize` with a script as the only program on `PATH`, and returns the folder that the script is in.
fn with_script(program: &str, script: &str, arguments: &str) -> (Run, tempfile::TempDir) {
    with_script_on(TRIANGLE, program, script, arguments)
}

fn with_script_on(puzzle: &str, program: &str, script: &str, arguments: &str) -> (Run, tempfile::TempDir) {
    let programs = tempfile::tempdir().unwrap();
    let path = programs.path().join(program);
    std::fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    let line = format!("PATH={} optimize - --json {arguments}", programs.path().display());
    (Folder::with(&[]).run(&line, puzzle), programs)
}

#[test]
fn a_missing_program_is_named_with_its_package() {
    for (backend, package) in [("cbc", "coinor-cbc"), ("glpk", "glpk-utils"), ("highs", "conda-forge")] {
        for command in ["optimize -", "faces soma"] {
            let run = Folder::with(&[]).run(&format!("PATH=. {command} --backend {backend}"), "a\na\n");
            assert!(run.code == Some(2) && run.stderr.contains(package), "{}", run.stderr);
        }
    }
}

#[test]
fn only_a_true_answer_is_credited() {
    let cbc = |answer: &str| ("cbc", "cbc", format!("printf '{answer}' > answer"));
    let glpk =
        |answer: &str| ("glpsol", "glpk", format!("echo 'n j 1 x4' > names; printf '{answer}' > answer"));
    let highs = |answer: &str| ("highs", "highs", format!("printf 'Model status\\n{answer}' > answer"));
    for ((program, backend, script), method) in [
        (cbc(r"Optimal - objective value 7\n0 x0 0.99999999 2\n3 x3 1 5\n"), "cbc"),
        (highs(r"Optimal\n# Columns 2\nx0 1\nx3 1\n# Rows 0\n"), "highs"),
        (cbc(r"Optimal - objective value 3\n0 x0 0.5 2\n1 x1 0.5 2\n2 x2 0.5 2\n"), "search"),
        (cbc(r"Optimal - objective value 9\n4 x4 1 9\n"), "search"),
        (cbc(r"Optimal\n0 x0 1e300 2\n1 x99 1 0\n"), "search"),
        (cbc(r"Optimal\n0 x0 nan 2\n"), "search"),
        (cbc(r"Infeasible - objective value 0\n"), "search"),
        (cbc(r"\377\000 garbage"), "search"),
        (glpk(r"s mip 3 5 o 9\nj 1 1\n"), "search"),
        (glpk(r"s mip 3 5 n 0\n"), "search"),
        (highs(r"Optimal\n"), "search"),
        (("cbc", "cbc", "exit 0".into()), "search"),
        (("highs", "highs", "exit 1".into()), "search"),
        (("cbc", "cbc", "exit 139".into()), "search"),
    ] {
        let (run, _) = with_script(program, &script, &format!("--backend {backend}"));
        let result: Value = serde_json::from_str(&run.stdout).unwrap();
        let found = json!([run.code, result["value"], result["bound"], result["method"]]);
        assert_eq!(found, json!([0, 7, 7, method]), "{script}");
        assert_eq!(run.stderr.contains("took over"), method == "search", "{script}");
    }
}

#[test]
fn the_back_end_is_named_when_only_it_vouches_for_the_result() {
    let mut random = Random(1);
    let mut row =
        || (0..70).map(|at| format!(" + {} x{at}", random.below(100))).collect::<String>() + " = 1700\n";
    let (rows, names): (String, String) =
        ((0..8).map(|_| row()).collect(), (0..70).map(|at| format!(" x{at}")).collect());
    let market_split = format!("Minimize\n x0\nSubject To\n{rows}Binaries\n{names}\nEnd\n");
    let script = r"printf 'Infeasible - objective value 0\n' > answer";
    let (run, _) = with_script_on(&market_split, "cbc", script, "--backend cbc");
    let result: Value = serde_json::from_str(&run.stdout).unwrap();
    let found = json!([result["status"], result["evidence"], result["method"], result["not_checked"]]);
    assert_eq!(found, json!(["infeasible", "backend", "cbc", ["infeasible"]]));
}

#[test]
fn an_old_highs_may_exit_with_1_at_its_time_limit() {
    let tees = "box = [15, 15]\nholes = 'any'\n[[piece]]\ncopies = 'any'\nshape = \"###\\n.#.\\n.#.\"";
    let script = r"printf 'Model status\nTime limit reached\n# Columns 1\nx0 1\n' > answer; exit 1";
    let (run, _) = with_script_on(tees, "highs", script, "--backend highs --time-limit 3");
    let result: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!(json!([run.code, result["method"]]), json!([3, "highs"]), "{}", run.stderr);
}

#[test]
fn a_program_that_hangs_is_ended_and_its_folder_removed() {
    let script = "echo $$ \"$PWD\" > \"$0.log\"; exec /bin/sleep 60";
    let (run, programs) = with_script("cbc", script, "--backend cbc --time-limit 1");
    let result: Value = serde_json::from_str(&run.stdout).unwrap();
    // Our search settles so small a problem before it first looks at the clock.
    assert_eq!(json!([run.code, result["value"], result["method"]]), json!([0, 7, "search"]));
    let log = std::fs::read_to_string(programs.path().join("cbc.log")).unwrap();
    let (process, folder) = log.trim().split_once(' ').unwrap();
    assert!(!std::path::Path::new(folder).exists());
    assert!(!std::path::Path::new("/proc").join(process).exists());
}

fn agrees_with_our_search(backend: Backend) {
    let solver = Solver::new().backend(backend);
    let ells = "box = [5, 5]\nholes = 'any'\n[[piece]]\nname = 'L'\ncopies = 'any'\nshape = \"###\\n#..\"";
    let coloured = "a b | s\na s:r |1\na s:g |4\nb s:g |1\nb s:r |3\n";
    for text in [TRIANGLE, "a b c\na b\nb c\na c\n", "a b\na\n", coloured, ells] {
        let puzzle: Puzzle = text.parse().unwrap();
        for &objective in Objective::ALL {
            let [ours, theirs] =
                [&Solver::new(), &solver].map(|solver| solver.optimize(&puzzle, objective).unwrap());
            assert_eq!(
                (theirs.status, theirs.value, theirs.method),
                (ours.status, ours.value, backend),
                "{text}"
            );
        }
    }

    let mut program = Program::new(Sense::Maximise);
    let (x, y) = (program.variable(-5..=10, 5).unwrap(), program.variable(-5..=10, 4).unwrap());
    program.row([(x, 6), (y, 4)], ..=24).unwrap();
    program.row([(x, 1), (y, 2)], ..=6).unwrap();
    let best = solver.optimize_program(&program).unwrap();
    assert_eq!((best.status, best.value, best.method), (Status::Optimal, Some(20), backend));

    let soma = tenfold::Model::builtin("soma").unwrap().puzzle;
    assert_eq!(solver.faces(&soma, Uniqueness::FixedPose).unwrap().faces.len(), 10);

    let large: Puzzle = ells.replace("5, 5", "40, 40").parse().unwrap();
    let cut = solver.time_limit(Duration::from_secs(2)).optimize(&large, Objective::MostCells).unwrap();
    assert_eq!((cut.status == Status::Optimal, cut.bound), (cut.value == Some(1600), Some(1600)));
}

#[test]
#[ignore = "needs cbc"]
fn cbc_agrees_with_our_search() {
    agrees_with_our_search(Backend::Cbc);
}

#[test]
#[ignore = "needs glpsol"]
fn glpk_agrees_with_our_search() {
    agrees_with_our_search(Backend::Glpk);
}

#[test]
#[ignore = "needs highs"]
fn highs_agrees_with_our_search() {
    agrees_with_our_search(Backend::Highs);
}
