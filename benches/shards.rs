//! Counts puzzles in one run and in shards, as whole processes on one thread, and prints a Markdown table of ratios.
//!
//! The shards share a plan, whose cost is counted with theirs. Arguments are a number of shards, and files or built-in models.

use std::io::{Read, Write};
use std::process::{Command, Stdio};
use wait4::Wait4;

struct Run {
    /// Of the processor.
    seconds: f64,
    nodes: f64,
    json: String,
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let shards = arguments.iter().find_map(|argument| argument.parse().ok()).unwrap_or(64);
    let mut puzzles: Vec<&str> =
        arguments.iter().map(String::as_str).filter(|name| name.parse::<usize>().is_err()).collect();
    if puzzles.is_empty() {
        puzzles = vec!["bedlam", "tetris-cube"];
    }
    println!(
        "| Puzzle | Shards | One run, s | All shards to one run: nodes | time | Largest shard to the mean: nodes | time |"
    );
    println!("|---|{}", "--:|".repeat(6));
    let folder = tempfile::tempdir().expect("a temporary folder");
    let plan = &*folder.path().join("plan").to_string_lossy().into_owned();
    for puzzle in puzzles {
        let whole = run(&["count", puzzle]);
        let planning = run(&["plan", puzzle, plan, "--shards", &shards.to_string()]);
        let shard = |index| run(&["count", puzzle, "--shard", &format!("{index}/{shards}"), "--plan", plan]);
        let parts: Vec<Run> = (1..=shards).map(shard).collect();
        assert_eq!(merge(&parts), whole.json, "the shards of {puzzle} give another count");
        let ratios = |figure: fn(&Run) -> f64| {
            let total: f64 = parts.iter().map(figure).sum();
            let largest = parts.iter().map(figure).fold(0.0, f64::max);
            ((figure(&planning) + total) / figure(&whole), largest * shards as f64 / total)
        };
        let (nodes, time) = (ratios(|run| run.nodes), ratios(|run| run.seconds));
        println!(
            "| {puzzle} | {shards} | {:.1} | {:.2} | {:.2} | {:.2} | {:.2} |",
            whole.seconds, nodes.0, time.0, nodes.1, time.1
        );
    }
}

fn run(arguments: &[&str]) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tenfold"));
    command.args(arguments).args(["--threads", "1", "--json", "--stats"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("the solver starts");
    let (mut json, mut stats) = (String::new(), String::new());
    child.stdout.take().expect("a pipe").read_to_string(&mut json).expect("the solver prints text");
    child.stderr.take().expect("a pipe").read_to_string(&mut stats).expect("the solver prints text");
    let used = child.wait4().expect("the solver ends").rusage;
    let nodes = stats.lines().find_map(|line| line.strip_prefix("nodes")?.trim().parse().ok());
    Run { seconds: (used.utime + used.stime).as_secs_f64(), nodes: nodes.expect(&stats), json }
}

fn merge(parts: &[Run]) -> String {
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    parts.iter().for_each(|part| file.write_all(part.json.as_bytes()).expect("the temporary file has room"));
    let merged =
        Command::new(env!("CARGO_BIN_EXE_tenfold")).args(["merge", "--json"]).arg(file.path()).output();
    String::from_utf8(merged.expect("the solver starts").stdout).expect("the solver prints text")
}
