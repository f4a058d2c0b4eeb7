//! The commands: their output, their exit codes, and how they stop.

use crate::support::command::{Folder, finish};
use insta::assert_snapshot;
use std::io::{BufRead, BufReader, Write};

const TWO: &str = "a b | x\na x:red\nb x:red\na b\n";
const NONE: &str = "a b c\na b\nb c\n";
/// Far too many solutions to list, and too irregular to count.
const ENDLESS: &str =
    "box = [9, 9, 9]\n[[piece]]\ncopies = 'any'\nshape = '#'\n[[piece]]\ncopies = 'any'\nshape = '##'";

fn folder() -> Folder {
    Folder::with(&[
        ("two.dlx", TWO),
        ("none.dlx", NONE),
        ("endless.toml", ENDLESS),
        ("wrong.toml", "box = [2, 2]\npieces = 'AA.BB'\nexpect = { raw = 3 }"),
        ("broken.toml", "box = [3, 3, 3]\npeices = 'soma'"),
        ("placed.toml", "target = 'AA##'\npieces = 'AA.BB'"),
    ])
}

#[test]
fn help() {
    assert_snapshot!(folder().transcript(&["count --help", "solve --help", "check --help"]));
}

#[test]
fn count() {
    assert_snapshot!(folder().transcript(&[
        "count soma",
        "count soma --json",
        "count soma --up-to rotation",
        "count soma --up-to symmetry --json",
        "TENFOLD_SIMD=scalar count dominoes-4x4 --engine bits --threads 3 --no-symmetry --backend microlp",
        "count queens-8 --engine dancing-links --json",
        "count two.dlx --engine sparse",
        "count two.dlx --up-to rotation --json",
        "count none.dlx --json",
        "count wrong.toml",
        "count endless.toml --time-limit 0.05 --json",
        "count endless.toml --time-limit 0 --up-to none",
    ]));
}

#[test]
fn solve() {
    assert_snapshot!(folder().transcript(&[
        "solve soma",
        "solve slothouber-graatsma --all",
        "solve placed.toml --json",
        "solve two.dlx --all",
        "solve two.dlx --all --json",
        "solve none.dlx --json",
    ]));
}

#[test]
fn bad_usage() {
    assert_snapshot!(folder().transcript(&[
        "count some",
        "count models/soma.toml",
        "count nothing-like-it",
        "count .",
        "count -",
        "count broken.toml --json",
        "count soma --time-limit -1",
        "count soma --engine fast",
        "count two.dlx --engine dancing-links",
        "TENFOLD_SIMD=sse count soma",
        "solve soma --all --limit 2",
        "check - -",
        "check soma missing.json",
    ]));
}

#[test]
fn check() {
    let folder = Folder::with(&[
        ("two.dlx", TWO),
        ("bar.toml", "box = [2, 1]\npieces = 'AA'"),
        ("good", "{\"options\":[0,1]}\n{\"options\":[2]}"),
        ("second-false", "{\"options\":[2]}\n\n{\n\"options\":[0]\n}\n"),
        (
            "foreign",
            "\u{feff}{\r\n \"by\": \"}\\\"\",\r\n \"placements\": [{\"piece\": \"A\", \"cells\": [[1,0],[0,0]]}]}\r\n",
        ),
        ("empty", "\n"),
        ("cut-short", "{\"options\":[2]}\n{\"options\":[0,"),
    ]);
    assert_snapshot!(folder.transcript(&[
        "check two.dlx good",
        "check two.dlx good --json",
        "check two.dlx second-false",
        "check two.dlx second-false --json",
        "check bar.toml foreign",
        "check bar.toml good",
        "check two.dlx empty --json",
        "check two.dlx cut-short",
    ]));
}

#[test]
fn limits_list_that_many_solutions() {
    for limit in 0..=3 {
        let line = format!("solve - --json --limit {limit}");
        let (two, none) = (folder().run(&line, TWO), folder().run(&line, NONE));
        assert_eq!((two.stdout.lines().count(), two.code), (limit.min(2), Some(0)));
        assert_eq!((none.stdout.as_str(), none.code), ("", Some(i32::from(limit > 0))));
    }
}

#[test]
fn listings_pass_the_check_and_do_not_depend_on_threads() {
    let folder = folder();
    for (up_to, count) in [("none", 36), ("rotation", 12), ("symmetry", 9)] {
        let list = |threads| {
            folder.run(&format!("solve dominoes-4x4 --all --json --up-to {up_to} --threads {threads}"), "")
        };
        assert_eq!(list(1).stdout, list(4).stdout);
        assert_eq!(
            folder.run("check dominoes-4x4 -", &list(2).stdout).stdout.lines().next().unwrap(),
            format!("valid: {count} solutions")
        );
    }
}

#[test]
fn a_file_hides_the_built_in_model_of_its_name() {
    assert_eq!(Folder::with(&[("soma", TWO)]).run("count soma --up-to none", "").stdout, "2\n");
}

#[test]
fn a_closed_pipe_ends_a_listing_quietly() {
    let folder = folder();
    let mut child = folder.start("solve endless.toml --all --json --up-to none");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with("{\"placements\":["));
    let run = finish(child);
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn a_listing_that_runs_out_of_time_is_stopped() {
    let run = folder().run("solve endless.toml --all --json --time-limit 0.05", "");
    assert_eq!((run.code, run.stderr.as_str()), (Some(3), "stopped by the time limit\n"));
}

#[test]
#[cfg(unix)]
fn a_signal_stops_a_count_and_no_count_is_printed() {
    let folder = folder();
    for signal in ["INT", "TERM"] {
        let mut child = folder.start("count - --json");
        // The warning that this draws shows that the handler is in place.
        write!(child.stdin.take().unwrap(), "flip = false\n{ENDLESS}").unwrap();
        let mut warnings = BufReader::new(child.stderr.take().unwrap());
        warnings.read_line(&mut String::new()).unwrap();
        let kill = format!("kill -{signal} {}", child.id());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let run = finish(child);
        assert_eq!((run.code, run.stdout.trim()), (Some(3), r#"{"status":"stopped","limit":"interrupt"}"#));
    }
}

#[test]
fn a_mixed_file_names_the_claims_of_all_its_answers() {
    let folder = folder();
    let answers =
        ["solve", "optimize"].map(|command| folder.run(&format!("{command} dominoes-4x4 --json"), "").stdout);
    assert_eq!(
        folder.run("check dominoes-4x4 - --json", &answers.concat()).stdout.trim(),
        r#"{"valid":true,"answers":2,"checked":["bound","solution","value"],"not_checked":["evidence","method","placements","count"]}"#
    );
}

#[test]
fn no_solution_is_checked_only_with_a_reason() {
    let last_note = |matrix: &str| folder().run("solve -", matrix).stderr.lines().last().unwrap().to_owned();
    assert_eq!(last_note("a b\na\n"), "checked: there is no solution");
    assert_eq!(last_note("a b | x\na x:0\nb x:1\n"), "not checked: that there is no solution");
}
