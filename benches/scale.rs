//! Shows that reading, compiling and a forced search take time and memory in proportion to the matrix.

#[path = "versus_dlx/measure.rs"]
mod measure;

use itertools::Itertools;
use std::process::Command;

struct Case {
    name: &'static str,
    /// The input at about this many options.
    text: fn(usize) -> String,
    options: usize,
}

const CASES: &[Case] = &[
    Case { name: "Read a matrix", text: matrix, options: 1_000_000 },
    Case { name: "Compile a packing", text: packing, options: 1_000_000 },
    Case { name: "Solve a forced chain", text: chain, options: 200_000 },
];

/// One item is in no option, so the search ends at its root.
fn matrix(options: usize) -> String {
    let items = options / 50;
    let line = |option: usize| {
        (0..5).map(|k| format!("i{}", (option / 50 + k * (1 + option % 50)) % items)).join(" ")
    };
    format!(
        "none {}\n{}\n",
        (0..items).map(|item| format!("i{item}")).join(" "),
        (0..options).map(line).format("\n")
    )
}

/// The pentominoes have 63 poses. The volumes do not match, so there is no search.
fn packing(options: usize) -> String {
    let side = (options / 63).isqrt() + 2;
    format!("box = [{side}, {side}]\npieces = 'pentominoes'\n")
}

/// Each choice forces the next, and half the options are chosen.
fn chain(options: usize) -> String {
    let links = (1..options).map(|item| format!("i{} i{item}", item - 1));
    format!("{}\ni0\n{}\n", (0..options).map(|item| format!("i{item}")).join(" "), links.format("\n"))
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("input");
    println!(
        "| Work | Options | Seconds | MiB | At ten times the size: seconds | MiB |\n|---|{}",
        "--:|".repeat(5)
    );
    for Case { name, text, options } in CASES {
        let [small, large] = [1, 10].map(|scale| {
            std::fs::write(&path, text(options * scale)).expect("the temporary folder is writable");
            let mut command = Command::new(env!("CARGO_BIN_EXE_tenfold"));
            let run =
                measure::measure(command.args(["count", "--threads", "1", "--up-to", "none"]).arg(&path));
            assert!(run.count.is_some(), "{name} failed");
            format!("{:.2} | {}", run.seconds, run.peak_bytes.div_ceil(1 << 20))
        });
        println!("| {name} | {options} | {small} | {large} |");
    }
}
