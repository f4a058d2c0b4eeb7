//! Several files and puzzles in one call.

use super::samples::*;
use crate::support::command::Folder;
use tenfold::{Export, ExportFormat};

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

#[test]
fn a_polycube_picture_is_drawn_as_its_author_drew_it() {
    let picture = "D:xDim=3:yDim=3:zDim=1:oneSide\nL:stationary=*\nA A A\nA B *\nB B *\n~L\n~D\n";
    let model = "flip = false\ntarget = '''\n###\n##.\n##.'''\npieces = '''\nAAA\nAB.\nBB.'''";
    let folder = Folder::with(&[("old", picture), ("ours", model)]);
    let drawing = folder.run("solve old", "").stdout;
    assert!(drawing.starts_with("A A A\nA B\nB B\n"), "{drawing}");
    // Answers count y from the bottom row, as polycube does.
    let answer = r#"{"placements":[{"piece":"A","cells":[[0,2,0],[1,2,0],[2,2,0],[0,1,0]]},
        {"piece":"B","cells":[[1,1,0],[0,0,0],[1,0,0]]}]}"#;
    assert_eq!(folder.run("check old -", answer).code, Some(0));

    let exported = |text: &str, format| {
        let mut file = Vec::new();
        Export::new(&text.parse().unwrap()).write(format, &mut file).unwrap();
        String::from_utf8(file).unwrap()
    };
    assert_eq!(exported(picture, ExportFormat::Svg), exported(model, ExportFormat::Svg));
    let converted = Folder::with(&[("new", &exported(picture, ExportFormat::Toml))]);
    assert_eq!(converted.run("solve new", "").stdout, drawing);
}

#[test]
fn a_lone_region_fits_or_does_not() {
    let folder = Folder::with(&[("regions", REGIONS)]);
    assert!(folder.run("solve regions --problem 1", "").stdout.starts_with("fits\n"));
    assert_eq!(folder.run("solve regions --problem 2", "").stdout, "does not fit\n");
}

#[test]
fn every_command_takes_the_name_of_a_format() {
    let folder = Folder::with(&[("identity", "1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n")]);
    let commands =
        ["count @", "solve @", "optimize @", "sample @", "estimate @", "export @ out.dlx", "check @ -"];
    for command in commands {
        let code = |file| folder.run(&command.replace('@', file), r#"{"options":[0,1,2,3]}"#).code;
        assert_eq!([code("identity"), code("identity --as CSV")], [Some(2), Some(0)], "{command}");
    }
}
