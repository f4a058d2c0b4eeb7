//! Several files and puzzles in one call.

use crate::common::Folder;
use crate::samples::*;

fn folder() -> Folder {
    let flawed = SUDOKU.replacen("113", "13", 1);
    Folder::with(&[
        ("burr", BURRTOOLS),
        ("boxes", POLYCUBE),
        ("lines", SUDOKU),
        ("flawed", &flawed),
        ("rows", SUDOKU_ROWS),
        ("regions", REGIONS),
    ])
}

#[test]
fn results_are_labelled() {
    insta::assert_snapshot!(folder().transcript(&[
        "count burr missing boxes rows",
        "count burr --problem 1 --json",
        "count burr --problem 5",
        "count flawed --json",
        "count soma dominoes-4x4 --time-limit 0 --json",
        "solve lines",
        "solve rows",
        "solve regions",
        "export boxes out.dlx",
    ]));
}

#[test]
fn check_takes_labelled_lines_back() {
    let folder = folder();
    let listing = folder.run("solve regions lines boxes --json", "").stdout;
    let check = |line: &str, answers: &str| folder.run(&format!("check {line} - --json"), answers);
    assert_eq!(
        check("regions", &listing).stdout.trim(),
        r#"{"valid":true,"answers":1,"checked":["solution"],"not_checked":["no-solution"],"skipped":7}"#
    );
    let backwards: String = listing.lines().rev().flat_map(|line| [line, "\n"]).collect();
    assert_eq!(
        check("./boxes", &backwards).stdout.trim(),
        r#"{"valid":true,"answers":2,"checked":["solution"],"not_checked":["count"],"skipped":6}"#
    );
    assert_eq!(check("boxes", &listing.replace("\"problem\":2", "\"problem\":1")).code, Some(1));
    let unlabelled = folder.run("solve boxes --problem 2 --json", "").stdout;
    assert_eq!(check("boxes", &unlabelled).code, Some(2));
    assert_eq!(check("boxes --problem 2", &unlabelled).code, Some(0));
}
