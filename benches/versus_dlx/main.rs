//! Runs Tenfold and the `dlx` crate side by side, as whole processes, and prints a Markdown table of ratios.
//!
//! Each argument is a `.dlx` file to measure, or part of the name of a generated matrix.

mod matrices;
mod measure;
mod peer;

use itertools::Itertools;
use measure::{Run, measure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use tenfold::Simd;

/// The argument with which this program runs itself as the peer.
const AS_PEER: &str = "--as-peer";
const TIME_LIMIT: Duration = Duration::from_secs(240);

struct Case {
    name: String,
    set: &'static str,
    path: PathBuf,
}

/// One way to run Tenfold.
struct Column {
    title: String,
    simd: Simd,
    arguments: [&'static str; 4],
}

fn main() {
    let arguments = std::env::args().skip(1).filter(|argument| argument != "--bench").collect_vec();
    if let [flag, path] = &arguments[..]
        && flag == AS_PEER
    {
        return run_as_peer(path);
    }
    let folder = tempfile::tempdir().expect("a temporary folder");
    let columns = columns();
    println!(
        "| Matrix | Solutions | `dlx`, s | {} | Peak MiB |",
        columns.iter().map(|column| &column.title).join(" | ")
    );
    println!("|---|{}", "--:|".repeat(columns.len() + 3));
    for (set, cases) in &cases(&arguments, folder.path()).into_iter().chunk_by(|case| case.set) {
        let rows = cases.map(|case| compare(&case, &columns)).collect_vec();
        let mean = |column: usize| {
            let ratios = rows.iter().filter_map(|row| row[column]).collect_vec();
            format!(
                "**{:.1}**",
                (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
            )
        };
        println!("| **Geometric mean, {set}** | | | {} | |", (0..columns.len()).map(mean).join(" | "));
    }
}

fn run_as_peer(path: &str) {
    std::thread::spawn(|| {
        std::thread::sleep(TIME_LIMIT);
        std::process::exit(3);
    });
    println!("{}", peer::count(&std::fs::read_to_string(path).expect("the matrix is readable")));
}

fn cases(arguments: &[String], folder: &Path) -> Vec<Case> {
    let (files, parts): (Vec<_>, Vec<_>) =
        arguments.iter().partition(|argument| Path::new(argument).is_file());
    let is_wanted =
        |name: &str| arguments.is_empty() || parts.iter().any(|part| name.contains(part.as_str()));
    let generated = matrices::ALL.iter().filter(|matrix| is_wanted(matrix.name)).map(|matrix| {
        let path = folder.join(matrix.name).with_extension("dlx");
        std::fs::write(&path, (matrix.text)()).expect("the temporary folder is writable");
        Case { name: matrix.name.to_owned(), set: matrix.set, path }
    });
    let given = files.into_iter().map(PathBuf::from).map(|path| Case {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        set: "given files",
        path,
    });
    generated.chain(given).collect()
}

fn columns() -> Vec<Column> {
    let sets = Simd::available();
    let plain = sets.iter().rev().map(|&simd| Column {
        title: simd.name().to_owned(),
        simd,
        arguments: ["--engine", "bits", "--threads", "1"],
    });
    let simd = *sets.last().expect("the portable kernel runs anywhere");
    plain
        .chain([Column {
            title: "2 threads".into(),
            simd,
            arguments: ["--engine", "bits", "--threads", "2"],
        }])
        .collect()
}

/// Prints one row, and returns how many times as fast as the peer each column was.
fn compare(case: &Case, columns: &[Column]) -> Vec<Option<f64>> {
    let peer =
        measure(Command::new(std::env::current_exe().expect("this program")).arg(AS_PEER).arg(&case.path));
    let ours = columns.iter().map(|column| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tenfold"));
        command.args(["count", "--up-to", "none", "--time-limit", &TIME_LIMIT.as_secs().to_string()]);
        measure(command.args(column.arguments).arg(&case.path).env("TENFOLD_SIMD", column.simd.name()))
    });
    let ours = ours.collect_vec();
    let counts = ours.iter().chain([&peer]).filter_map(|run| run.count.as_deref()).dedup().collect_vec();
    assert!(counts.len() <= 1, "the counts of {} differ: {counts:?}", case.name);

    let ratio =
        |run: &Run| (run.count.is_some() && peer.count.is_some()).then_some(peer.seconds / run.seconds);
    let ratios = ours.iter().map(ratio).collect_vec();
    println!(
        "| {} | {} | {} | {} | {} |",
        case.name,
        counts.first().unwrap_or(&"-"),
        peer.count.as_ref().map_or("-".into(), |_| format!("{:.2}", peer.seconds)),
        ratios.iter().map(|ratio| ratio.map_or("-".into(), |ratio| format!("{ratio:.1}"))).join(" | "),
        ours.iter().map(|run| run.peak_bytes).max().unwrap_or(0).div_ceil(1 << 20),
    );
    ratios
}
