//! Published counts, each from a model file written for it.

use itertools::Itertools;
use serde_json::Value;
use std::time::{Duration, Instant};
use tenfold::{Puzzle, Solver, UpTo};

const TIME_PER_COUNT: Duration = Duration::from_secs(120);

fn model(row: &Value) -> String {
    let piece =
        |piece: &Value| format!("[[piece]]\ncopies = {}\nshape = {}\n", piece["count"], piece["cells"]);
    let pieces = row["pieces"].as_array().unwrap().iter().map(piece).join("");
    format!("grid = {}\nflip = {}\ntarget = {}\n{pieces}", row["grid"], row["pieces_may_flip"], row["region"])
}

#[test]
#[ignore = "needs ../shared"]
fn every_row_gives_its_counts() {
    let rows = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/counts.jsonl"));
    let mut wrong = Vec::new();
    for line in rows.unwrap().lines() {
        let (row, start): (Value, _) = (serde_json::from_str(line).unwrap(), Instant::now());
        let puzzle: Puzzle = model(&row).parse().unwrap();
        let keys =
            [("raw", UpTo::None), ("up_to_rotation", UpTo::Rotation), ("up_to_symmetry", UpTo::Symmetry)];
        for (key, up_to) in keys {
            let Some(expected) = row[key].as_u64() else { continue };
            let found =
                Solver::new().time_limit(TIME_PER_COUNT).count_up_to(&puzzle, up_to).unwrap().complete();
            if found != Ok(expected.into()) {
                wrong.push(format!("{} {key}: {found:?}, not {expected}", row["name"]));
            }
        }
        println!("{}: {:.1?}", row["name"], start.elapsed());
    }
    assert_eq!(wrong, [""; 0]);
}
