//! VeriPB judges our proofs. `make test-veripb` installs it and runs these tests.

use super::optimum::{TEES, TRIANGLE};
use crate::support::command::Folder;
use crate::support::random::Random;
use std::path::Path;
use std::process::Command;
use tenfold::{Export, Model, Objective, Puzzle, Sense, Solver, Uniqueness};

/// VeriPB's conclusion about the exported proof once `tamper` has had it, unless it refuses that.
fn verdict(export: Export, tamper: impl Fn(String) -> String) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let [program, proof] = ["program.opb", "proof.pbp"].map(|name| folder.path().join(name));
    export.save(&program).and_then(|()| export.save(&proof)).unwrap();
    std::fs::write(&proof, tamper(std::fs::read_to_string(&proof).unwrap())).unwrap();
    judge(&program, &proof)
}

fn judge(program: &Path, proof: &Path) -> Result<String, String> {
    let output = Command::new("veripb").args([program, proof]).output().expect("veripb is on PATH");
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    let verified = text.lines().find_map(|line| line.strip_prefix("s VERIFIED "));
    verified.filter(|_| output.status.success()).map(str::to_owned).ok_or(text)
}

fn bounds(value: impl std::fmt::Display) -> Result<String, String> {
    Ok(format!("BOUNDS {value} <= obj <= {value}"))
}

#[test]
#[ignore = "needs veripb"]
fn it_verifies_that_the_most_faces_are_ten_and_nine() {
    let soma = Model::builtin("soma").unwrap().puzzle;
    assert_eq!(verdict(Export::new(&soma).faces(Uniqueness::FixedPose), |proof| proof), bounds(-10));
    assert_eq!(verdict(Export::new(&soma).faces(Uniqueness::Facelets), |proof| proof), bounds(-9));
}

#[test]
#[ignore = "needs veripb"]
fn it_verifies_infeasibility_and_optima_that_need_branching() {
    let tees_in = |size: &str| TEES.replace("7, 7", size);
    let cases = [
        ("a b c\na b\nb c\na c".to_owned(), bounds("INF")),
        (tees_in("10, 12").replace("holes = 'any'", ""), bounds("INF")),
        (TRIANGLE.to_owned(), bounds(5)),
        (tees_in("7, 7"), bounds(-44)),
        (tees_in("10, 10"), bounds(-96)),
    ];
    for (text, expected) in cases {
        assert_eq!(verdict(Export::new(&text.parse().unwrap()), |proof| proof), expected, "{text}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn it_verifies_random_puzzles_with_colours_and_ranges() {
    let mut random = Random(7);
    for round in 0..300 {
        let puzzle = if round % 3 > 0 { random.cover() } else { random.packing().parse().unwrap() };
        let objective = Objective::ALL[round % 4];
        let sign = if objective.sense() == Sense::Maximise { -1 } else { 1 };
        let value = Solver::new().optimize(&puzzle, objective).unwrap().value;
        let expected = value.map_or(bounds("INF"), |value| bounds(sign * value));
        assert_eq!(
            verdict(Export::new(&puzzle).objective(objective), |proof| proof),
            expected,
            "round {round}"
        );
    }
}

#[test]
#[ignore = "needs veripb"]
fn it_verifies_random_programs_with_their_presolve_and_cuts() {
    let mut random = Random(8);
    for _ in 0..300 {
        let text = random.program(true);
        let puzzle = text.parse().unwrap();
        let sign = if text.starts_with("Max") { -1 } else { 1 };
        let value = Solver::new().optimize(&puzzle, Objective::Stated).unwrap().value;
        let expected = value.map_or(bounds("INF"), |value| bounds(sign * value));
        assert_eq!(verdict(Export::new(&puzzle), |proof| proof), expected, "{text}");
    }
}

#[test]
#[ignore = "needs veripb"]
fn it_refuses_a_proof_that_has_been_tampered_with() {
    let soma = Model::builtin("soma").unwrap().puzzle;
    let faces = Export::new(&soma).faces(Uniqueness::FixedPose);
    let with_nine_faces = |proof: String| proof.replacen(" x", " ~x", 1).replace("-10", "-9");
    assert!(verdict(faces, with_nine_faces).is_err());
    assert!(verdict(faces, |proof| proof.replace(" -10;", " -11;")).is_err());
}

#[test]
fn the_command_writes_a_proof_beside_its_program() {
    let puzzle: Puzzle = TRIANGLE.parse().unwrap();
    let mut proof = Vec::new();
    Export::new(&puzzle).write(tenfold::ExportFormat::Pbp, &mut proof).unwrap();
    let folder = Folder::with(&[("tees.toml", TEES)]);
    let transcript = folder.transcript(&[
        "export tees.toml tees.pbp --objective most-pieces",
        "export tees.toml tees.pbp --time-limit 0.000001",
        "export soma faces.lp --faces facelets",
        "export soma faces.dlx --faces facelets",
        "export tees.toml faces.pbp --faces facelets",
    ]);
    insta::assert_snapshot!(format!("{}\n{transcript}", String::from_utf8(proof).unwrap()));
}
