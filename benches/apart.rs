//! Takes the puzzles of `../shared/cases/apart` apart, as whole processes on one thread, and prints a Markdown table of
//! ratios beside BurrTools.
//!
//! `BURRTXT` is the path of its `burrTxt`. Without it, the times in the table are the baseline. Arguments are parts of
//! the files' names.

use itertools::Itertools;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// A short run is repeated for about so many seconds, and its best time counts.
const REPEAT_FOR: f64 = 0.3;

/// The seconds and the output.
fn time(command: &mut Command) -> (f64, String) {
    let (first, mut best) = (Instant::now(), f64::MAX);
    loop {
        let start = Instant::now();
        let output = command.stderr(Stdio::null()).output().expect("the program starts");
        best = best.min(start.elapsed().as_secs_f64());
        if first.elapsed().as_secs_f64() > REPEAT_FOR {
            return (best, String::from_utf8_lossy(&output.stdout).into_owned());
        }
    }
}

fn main() {
    let only = std::env::args().skip(1).filter(|argument| argument != "--bench").collect_vec();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/cases/apart");
    let table =
        std::fs::read_to_string(folder.join("EXPECTED.tsv")).expect("../shared/cases/apart has its table");
    let peer = std::env::var_os("BURRTXT");
    match peer {
        Some(_) => println!("The baseline is `burrTxt -d`, in this run.\n"),
        None => {
            println!("The baseline is the table's time for BurrTools 0.7.1, which is from another machine.\n")
        }
    }
    println!(
        "| Puzzle | Assemblies | Come apart | BurrTools, s | Tenfold, s | Ratio |\n|---|{}",
        "--:|".repeat(5)
    );
    let mut results = Vec::new();
    for line in table.lines().skip(1) {
        let [file, problem, _, assemblies, solutions, .., stated] =
            line.split('\t').next_array::<9>().expect("a row has nine columns");
        let is_wanted = only.is_empty() || only.iter().any(|part| file.contains(part));
        let Some(stated) = stated.parse::<f64>().ok().filter(|_| is_wanted) else { continue };
        let (path, number) = (folder.join(file), problem.parse::<usize>().expect("a problem's number"));
        let mut ours = Command::new(env!("CARGO_BIN_EXE_tenfold"));
        let (ours, found) =
            time(ours.arg("apart").arg(&path).args(["--problem", problem, "--threads", "1", "--json"]));
        let counts = format!(r#""assemblies":"{assemblies}","solutions":"{solutions}""#);
        assert!(found.contains(&counts), "{file} does not give {counts}");
        // `-r` has it reduce the matrix first, without which it is several times slower on the large files.
        let theirs = peer.as_ref().map_or(stated, |peer| {
            time(Command::new(peer).args(["-d", "-r", "-q", "-o", &(number - 1).to_string()]).arg(&path)).0
        });
        let name = path.file_stem().expect("a file's name").display();
        println!("| {name} | {assemblies} | {solutions} | {theirs:.3} | {ours:.3} | {:.1} |", theirs / ours);
        results.push((theirs, theirs / ours));
    }
    let long = results.iter().filter(|(theirs, _)| *theirs > 1.0).map(|(_, ratio)| ratio.ln()).collect_vec();
    if !long.is_empty() {
        let mean = (long.iter().sum::<f64>() / long.len() as f64).exp();
        println!(
            "\nThe geometric mean of the {} rows that take BurrTools over a second is {mean:.1}.",
            long.len()
        );
    }
    println!(
        "The least ratio is {:.2}.",
        results.iter().map(|(_, ratio)| *ratio).fold(f64::INFINITY, f64::min)
    );
}
