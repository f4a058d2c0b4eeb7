//! Every key of a saved answer is checked, or listed as not checked.

use crate::support::command::Folder;
use serde_json::{Value, json};

const FULL: &str = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
const BAR: &str = "box = [2, 1]\n[[piece]]\nname = 'bar'\nshape = '##'\n";
const TRIANGLE: &str = "a b c\na b |2\nb c |2\na c |2\nc |5\na b c |9\n";

fn folder() -> Folder {
    let (unique, many) = (FULL.replace('1', "."), FULL.replace(['1', '2'], "."));
    let dominoes = "box = [2, 2, 2]\n[[piece]]\nname = 'domino'\ncopies = 4\nshape = '##'\n";
    Folder::with(&[
        ("unique.txt", &unique),
        ("many.txt", &many),
        ("bar.toml", BAR),
        ("short.toml", &BAR.replace("2, 1", "3, 1")),
        ("cube.toml", dominoes),
        ("triangle.dlx", TRIANGLE),
        ("tees.toml", "box = [7, 7]\nholes = 'any'\n[[piece]]\ncopies = 'any'\nshape = \"###\\n.#.\""),
        ("odd.dlx", "a b | x\na x:0\nb x:1\n"),
        ("regions.txt", "0:\n##\n\n2x1: 1\n1x1: 1\n"),
    ])
}

fn printed(folder: &Folder, line: &str) -> Value {
    serde_json::from_str(&folder.run(&format!("{line} --json"), "").stdout).unwrap()
}

fn check(folder: &Folder, file: &str, answer: &Value) -> Value {
    let run = folder.run(&format!("check {file} - --json"), &answer.to_string());
    let verdict: Value = serde_json::from_str(&run.stdout).unwrap_or_else(|_| panic!("{}", run.stderr));
    assert_eq!(run.code, Some(if verdict["valid"] == true { 0 } else { 1 }));
    verdict
}

fn with(answer: &Value, key: &str, value: Value) -> Value {
    let mut answer = answer.clone();
    answer[key] = value;
    answer
}

fn lists(verdict: &Value, list: &str, name: &str) -> bool {
    verdict[list].as_array().unwrap_or_else(|| panic!("{verdict}")).contains(&json!(name))
}

#[test]
fn a_sudokus_grid_and_verdict_are_judged() {
    let folder = folder();
    let (unique, many) = (printed(&folder, "solve unique.txt"), printed(&folder, "solve many.txt"));
    let verdict = check(&folder, "unique.txt", &unique);
    assert_eq!(
        json!([verdict["checked"], verdict["not_checked"]]),
        json!([["solution", "grid"], ["verdict"]])
    );
    assert!(lists(&check(&folder, "many.txt", &many), "checked", "verdict"));
    let rows: Vec<Vec<u8>> =
        FULL.as_bytes().chunks(9).map(|row| row.iter().map(|c| c - b'0').collect()).collect();
    assert!(lists(&check(&folder, "unique.txt", &with(&unique, "grid", json!(rows))), "checked", "grid"));

    for (file, answer, key, value, flaw) in [
        ("unique.txt", &unique, "grid", json!(FULL.replace("642", "624")), "has 2 in row 7, column 5"),
        ("unique.txt", &unique, "grid", json!(FULL[1..]), "fills 80 cells"),
        ("unique.txt", &unique, "grid", json!(rows.iter().rev().collect::<Vec<_>>()), "row 1, column 1"),
        ("unique.txt", &unique, "verdict", json!("none"), "but a solution is given"),
        ("unique.txt", &unique, "status", json!("no-solution"), "but a solution is given"),
        ("unique.txt", &unique, "verdict", json!("many"), "no second solution"),
        ("many.txt", &many, "verdict", json!("unique"), "there is a second solution"),
    ] {
        let verdict = check(&folder, file, &with(answer, key, value));
        assert!(verdict["flaw"].as_str().is_some_and(|found| found.contains(flaw)), "{verdict}");
    }
}

#[test]
fn a_regions_verdict_is_judged() {
    let folder = folder();
    let answer = with(&printed(&folder, "solve regions.txt --problem 1"), "problem", json!(1));
    let judged = |word: &str| check(&folder, "regions.txt", &with(&answer, "verdict", json!(word)));
    assert!(lists(&judged("fits"), "checked", "verdict") && lists(&judged("snug"), "not_checked", "verdict"));
    assert_eq!(judged("does not fit")["valid"], false);
    let both = json!([answer, { "problem": 2, "status": "no-solution" }]);
    assert!(lists(&check(&folder, "regions.txt", &both), "not_checked", "no-solution"));
}

#[test]
fn keys_that_nothing_reads_are_listed() {
    let folder = folder();
    let placement =
        json!({ "piece": "bar", "cells": [[0, 0], [1, 0]], "copy": 7, "shows": { "up": "red" }, "tint": 1 });
    let answer =
        json!({ "placements": [placement], "solution": 5, "grid": "x", "status": "optimal", "seconds": 2 });
    let verdict = check(&folder, "bar.toml", &answer);
    assert_eq!(verdict["checked"], json!(["solution"]));
    assert_eq!(
        verdict["not_checked"],
        json!(["grid", "answer.solution", "copy", "placements.shows", "seconds", "status", "tint"])
    );
    let plain = printed(&folder, "solve bar.toml");
    assert!(lists(&check(&folder, "bar.toml", &json!([answer, plain])), "not_checked", "tint"));
    assert_eq!(
        check(&folder, "instant-insanity", &printed(&folder, "solve instant-insanity"))["not_checked"],
        json!([])
    );

    let mut faces = printed(&folder, "faces cube.toml --unique facelets");
    (faces["faces"][0]["title"], faces["faces"][1]["placements"][0]["tint"]) = (json!("Dawn"), json!(1));
    let verdict = check(&folder, "cube.toml", &with(&faces, "author", json!("Ada")));
    assert!(
        ["title", "tint", "author", "evidence"].iter().all(|key| lists(&verdict, "not_checked", key)),
        "{verdict}"
    );
}

#[test]
fn a_bound_that_only_a_search_confirms_is_not_checked() {
    let folder = folder();
    let verdict = |file: &str| check(&folder, file, &printed(&folder, &format!("optimize {file}")));
    assert!(
        lists(&verdict("triangle.dlx"), "checked", "bound")
            && lists(&verdict("odd.dlx"), "checked", "infeasible")
    );
    let searched = verdict("tees.toml");
    assert_eq!(json!([searched["evidence"], searched["checked"]]), json!(["search", ["solution", "value"]]));
    assert!(lists(&searched, "not_checked", "bound") && lists(&searched, "not_checked", "method"));
    assert!(lists(&verdict("short.toml"), "checked", "infeasible"));
    let packed = verdict("bar.toml");
    assert!(lists(&packed, "checked", "bound") && lists(&packed, "not_checked", "placements"));
}

#[test]
fn answers_may_stand_in_an_array_and_write_whole_numbers_with_a_point() {
    let folder = folder();
    let run = |file: &str, text: &str| folder.run(&format!("check {file} -"), text);
    let bar = r#"{"placements": [{"piece": "bar", "cells": [[0.0, -0.0], [1.0, 0e0]]}]}"#;
    for text in [format!("[{bar},{bar}]"), format!("\u{feff}[\r\n  {bar},\r\n  {bar}\r\n]\r\n")] {
        assert!(run("bar.toml", &text).stdout.starts_with("valid: 2 solutions"), "{text}");
    }
    assert_eq!(run("triangle.dlx", r#"{"options": [0.0, 3.0], "value": 7.0}"#).code, Some(0));
    assert_eq!(run("triangle.dlx", r#"{"options": [0.0, 3.0], "value": 6.0}"#).code, Some(1));
    assert_eq!(run("bar.toml", "[]").code, Some(1));
    for (text, fault) in [
        (format!("[{bar},"), "the array is not closed"),
        (format!("[{bar}, 3]"), "must be a JSON object"),
        (format!("[\n{bar},\n{}]", bar.replace("1.0", "1.5")), ":3:"),
        (bar.replace("1.0", "1.5"), "1.5 is not an exact whole number"),
    ] {
        let run = run("bar.toml", &text);
        assert!(run.code == Some(2) && run.stderr.contains(fault), "{}", run.stderr);
    }
}
