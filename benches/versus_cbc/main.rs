//! Optimises with each built-in back end and with `cbc`, as whole processes, and prints a Markdown table.
//!
//! Each argument is part of the name of a problem. `cbc` reads the LP file that `tenfold export` writes.

#[path = "../versus_dlx/measure.rs"]
mod measure;
mod problems;

use itertools::Itertools;
use measure::{Run, measure};
use serde_json::Value;
use std::path::Path;
use std::process::Command;

const TENFOLD: &str = env!("CARGO_BIN_EXE_tenfold");
const SECONDS: &str = "5";
const BACKENDS: [&str; 2] = ["microlp", "auto"];

fn main() {
    if let Err(error) = tenfold::Backend::Cbc.check_installed() {
        return eprintln!("skipped: {error}");
    }
    let parts = std::env::args().skip(1).filter(|argument| argument != "--bench").collect_vec();
    let folder = tempfile::tempdir().expect("a temporary folder");
    println!(
        "| Problem | Optimum | `cbc`, s | microlp, s | Default (search), s | Default, times `cbc`'s speed | Peak MiB |"
    );
    println!("|---|{}", "--:|".repeat(6));
    for problem in problems::ALL {
        if parts.is_empty() || parts.iter().any(|part| problem.name.contains(part)) {
            let path = folder.path().join(problem.name);
            std::fs::write(&path, (problem.text)()).expect("the temporary folder is writable");
            compare(problem.name, &path);
        }
    }
    println!("\nA dash means that no optimum was proved in {SECONDS} s.");
}

fn compare(name: &str, path: &Path) {
    let program = path.with_extension("lp");
    let export = Command::new(TENFOLD).arg("export").args([path, &program]).status();
    assert!(export.is_ok_and(|status| status.success()), "{name} cannot be exported");
    // cbc does not look at the clock while it solves the first relaxation.
    let mut command = Command::new("timeout");
    let peer = measure(
        command.args(["--signal=KILL", SECONDS, "cbc"]).arg(&program).args(["ratioGap", "0", "solve"]),
    );
    let [microlp, default] = BACKENDS.map(|backend| {
        let arguments = ["optimize", "--json", "--time-limit", SECONDS, "--backend", backend];
        measure(Command::new(TENFOLD).args(arguments).arg(path))
    });
    let values = [cbc_optimum(&peer), our_optimum(&microlp, "microlp"), our_optimum(&default, "search")];
    let optima = values.iter().flatten().dedup().collect_vec();
    assert!(optima.len() <= 1, "the optima of {name} differ: {values:?}");
    let times = values.iter().zip([&peer, &microlp, &default]);
    let ratio = peer.seconds / default.seconds;
    println!(
        "| {name} | {} | {} | {} | {} |",
        optima.first().map_or("-".into(), ToString::to_string),
        times.map(|(value, run)| value.map_or("-".into(), |_| format!("{:.3}", run.seconds))).join(" | "),
        match (values[0], values[2]) {
            (Some(_), Some(_)) => format!("{ratio:.1}"),
            (None, Some(_)) => format!("over {ratio:.0}"),
            (Some(_), None) => format!("under {ratio:.2}"),
            (None, None) => "-".into(),
        },
        default.peak_bytes.div_ceil(1 << 20),
    );
}

fn cbc_optimum(run: &Run) -> Option<i64> {
    let (_, end) = run.count.as_ref()?.split_once("Optimal solution found")?;
    let value = end.lines().find_map(|line| line.strip_prefix("Objective value:"))?;
    Some(value.trim().parse::<f64>().ok()?.round() as i64)
}

/// A back end gets no credit for what our search did in its place.
fn our_optimum(run: &Run, method: &str) -> Option<i64> {
    let result: Value = serde_json::from_str(run.count.as_ref()?).ok()?;
    result["value"].as_i64().filter(|_| result["method"] == method)
}
