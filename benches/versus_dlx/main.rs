//! Runs Tenfold and the `dlx` crate side by side, as whole processes, and prints a Markdown table of ratios.
//!
//! Each argument is a `.dlx` file to measure, or part of the name of a generated matrix. `--brief` measures
//! only the default engine, `--proofs` what it costs to write and to check a proof, and `--web` the page.

mod matrices;
mod measure;
mod peer;
mod proofs;
mod web;

use itertools::Itertools;
use measure::{Run, measure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use tenfold::Simd;

/// The argument with which this program runs itself as the peer.
const AS_PEER: &str = "--as-peer";

const GIVEN: &str = "given files";

/// After so many seconds either program is stopped.
fn cap() -> u64 {
    std::env::var("CAP").ok().and_then(|seconds| seconds.parse().ok()).unwrap_or(200)
}

struct Case {
    name: String,
    set: &'static str,
    /// What Tenfold reads, and the matrix that the peer does.
    path: PathBuf,
    matrix: PathBuf,
    needs_memo: bool,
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
    let (flags, arguments): (Vec<_>, Vec<_>) =
        arguments.into_iter().partition(|argument| argument.starts_with("--"));
    let cases = cases(&arguments, folder.path());
    if flags.iter().any(|flag| flag == "--proofs") {
        return proofs::print_table(&cases, folder.path());
    }
    if flags.iter().any(|flag| flag == "--web") {
        return web::print_table(&cases);
    }
    let columns = columns(flags.iter().any(|flag| flag == "--brief"));
    println!(
        "| Matrix | Solutions | `dlx`, s | {} | Peak MiB, ours / `dlx` |",
        columns.iter().map(|column| &column.title).join(" | ")
    );
    println!("|---|{}", "--:|".repeat(columns.len() + 3));
    for (set, cases) in &cases.into_iter().filter(|case| !case.needs_memo).chunk_by(|case| case.set) {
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
        std::thread::sleep(Duration::from_secs(cap()));
        std::process::exit(3);
    });
    println!("{}", peer::count(&std::fs::read_to_string(path).expect("the matrix is readable")));
}

fn peer_on(case: &Case) -> Run {
    measure(Command::new(std::env::current_exe().expect("this program")).arg(AS_PEER).arg(&case.matrix))
}

fn cases(arguments: &[String], folder: &Path) -> Vec<Case> {
    let (files, parts): (Vec<_>, Vec<_>) =
        arguments.iter().partition(|argument| Path::new(argument).is_file());
    let is_wanted =
        |name: &str| arguments.is_empty() || parts.iter().any(|part| name.contains(part.as_str()));
    let generated = matrices::ALL.iter().filter(|matrix| is_wanted(matrix.name)).map(|matrix| {
        let path = folder.join(matrix.name).with_extension("dlx");
        std::fs::write(&path, (matrix.text)()).expect("the temporary folder is writable");
        Case {
            name: matrix.name.to_owned(),
            set: matrix.set,
            path: matrix.model.map_or(path.clone(), PathBuf::from),
            matrix: path,
            needs_memo: matrix.set == matrices::MEMOISED,
        }
    });
    let given = files.into_iter().map(PathBuf::from).map(|path| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let text = std::fs::read_to_string(&path).expect("the matrix is readable");
        let matrix = peer::with_plain_names(&text).map_or(path.clone(), |text| {
            std::fs::write(folder.join(&name), text).expect("the temporary folder is writable");
            folder.join(&name)
        });
        Case { name, set: GIVEN, path, matrix, needs_memo: false }
    });
    generated.chain(given).collect()
}

/// The default engine on each instruction set, then the plain kernel on the best, with one thread and with two.
fn columns(is_brief: bool) -> Vec<Column> {
    let sets = Simd::available();
    let best = *sets.last().expect("the portable kernel runs anywhere");
    let column = |title: String, simd, engine, threads| Column {
        title,
        simd,
        arguments: ["--engine", engine, "--threads", threads],
    };
    let vector = sets.into_iter().rev().filter(|&simd| simd == best || simd != Simd::Scalar);
    let defaults = vector.clone().map(|simd| column(format!("Default, {}", simd.name()), simd, "auto", "1"));
    let plain = vector.map(|simd| column(format!("`bits`, {}", simd.name()), simd, "bits", "1"));
    let all = defaults.chain(plain).chain([column("`bits`, 2 threads".into(), best, "bits", "2")]);
    all.take(if is_brief { 1 } else { usize::MAX }).collect()
}

/// Prints one row, and returns how many times as fast as the peer each column was.
fn compare(case: &Case, columns: &[Column]) -> Vec<Option<f64>> {
    let peer = peer_on(case);
    let ours = columns.iter().map(|column| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tenfold"));
        command.args(["count", "--up-to", "none", "--time-limit", &cap().to_string()]);
        measure(command.args(column.arguments).arg(&case.path).env("TENFOLD_SIMD", column.simd.name()))
    });
    let ours = ours.collect_vec();
    let counts = ours.iter().chain([&peer]).filter_map(|run| run.count.as_deref()).dedup().collect_vec();
    assert!(counts.len() <= 1, "the counts of {} differ: {counts:?}", case.name);

    // A peer that gave up has still shown that it needs more than its time.
    let ratio = |run: &Run| run.count.as_ref().map(|_| peer.seconds / run.seconds);
    let sign = if peer.count.is_some() { "" } else { "> " };
    let ratios = ours.iter().map(ratio).collect_vec();
    println!(
        "| {} | {} | {} | {} | {} / {} |",
        case.name,
        counts.first().unwrap_or(&"-"),
        format_args!("{sign}{:.2}", peer.seconds),
        ratios.iter().map(|ratio| ratio.map_or("-".into(), |ratio| format!("{sign}{ratio:.1}"))).join(" | "),
        ours.iter().map(|run| run.peak_bytes).max().unwrap_or(0).div_ceil(1 << 20),
        peer.peak_bytes.div_ceil(1 << 20),
    );
    ratios.into_iter().map(|ratio| ratio.filter(|_| peer.count.is_some())).collect()
}
