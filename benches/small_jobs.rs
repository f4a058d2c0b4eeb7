//! Times the work around the kernel: batches, questions, listings and short runs. Each is set beside a peer, or beside
//! the least that Tenfold itself needs.

#[allow(dead_code, reason = "only the texts are needed")]
#[path = "versus_dlx/matrices.rs"]
mod matrices;

use itertools::{Itertools, iproduct};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use tenfold::{Cover, Solver};

const HARD_SUDOKUS: &str = "../shared/data/sudoku/sudoku-exchange-diabolical-first12.txt";
const SUDOKUS: usize = 50_000;
/// Built-in models that take less than 20 ms.
const SHORT_RUNS: [&str; 8] =
    ["soma", "scott", "queens-8", "diabolical", "open-box", "polyhex-star", "pentominoes-3x20", "snake"];

/// The best of as many runs as take a second, and of at least one.
fn seconds(mut work: impl FnMut()) -> f64 {
    let (start, mut best) = (Instant::now(), f64::MAX);
    while best == f64::MAX || start.elapsed().as_secs_f64() < 1.0 {
        let begun = Instant::now();
        work();
        best = best.min(begun.elapsed().as_secs_f64());
    }
    best
}

fn timed(command: &mut Command) -> f64 {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    seconds(|| assert!(command.status().is_ok_and(|end| matches!(end.code(), Some(0 | 3))), "{command:?}"))
}

fn tenfold(words: &str, file: impl AsRef<Path>) -> f64 {
    timed(Command::new(env!("CARGO_BIN_EXE_tenfold")).args(words.split(' ')).arg(file.as_ref()))
}

fn row(work: &str, ours: f64, beside: &str, other: f64) {
    println!("| {work} | {ours:.4} | {beside} | {other:.4} | {:.2} |", ours / other);
}

/// The hard Sudokus again and again, with their bands, stacks and symbols turned round.
fn sudokus() -> Vec<String> {
    let text = std::fs::read_to_string(HARD_SUDOKUS).expect("the shared files lie beside the checkout");
    let grids = text.split_whitespace().filter(|word| word.len() == 81).map(str::as_bytes).collect_vec();
    let turned = |line: usize, by: usize| (line / 3 + by) % 3 * 3 + (line + by / 3) % 3;
    let variants =
        iproduct!(0..9, 0..9, 0..9, [(1, 9), (9, 1)], &grids).map(|(symbols, rows, columns, steps, grid)| {
            let cells = iproduct!(0..9, 0..9)
                .map(|(y, x)| grid[turned(y, rows) * steps.0 + turned(x, columns) * steps.1]);
            cells
                .map(|cell| if cell > b'0' { char::from(b'1' + (cell + symbols) % 9) } else { '.' })
                .collect()
        });
    variants.cycle().take(SUDOKUS).collect()
}

/// The mean time to ask an empty grid's matrix whether a Sudoku is unique.
fn question(sudokus: &[String]) -> f64 {
    let mut cover = Cover::builder();
    let items = (0..324).map(|item| cover.primary(item.to_string()).expect("it is new")).collect_vec();
    for (y, x, digit) in iproduct!(0..9, 0..9, 0..9) {
        let units = [9 + y, 18 + x, 27 + y / 3 * 3 + x / 3].map(|unit| items[9 * unit + digit]);
        cover.option(units.into_iter().chain([items[9 * y + x]])).expect("it is well formed");
    }
    let compiled = Solver::new().threads(1).compile(&cover.build().into()).expect("it is small");
    let ask = |grid: &String| {
        let givens = grid.bytes().zip(0..).filter(|&(cell, _)| cell != b'.');
        let question =
            compiled.ask().assume(givens.map(|(cell, place)| 9 * place + usize::from(cell - b'1')));
        assert_eq!(question.stop_at(2).count().and_then(|count| count.complete()), Ok(1u8.into()));
    };
    seconds(|| sudokus.iter().for_each(ask)) / sudokus.len() as f64
}

fn main() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let file = |name: &str, text: String| {
        std::fs::write(folder.path().join(name), text).expect("the temporary folder is writable");
        folder.path().join(name)
    };
    let matrix = |name: &str| {
        let matrix = matrices::ALL.iter().find(|matrix| matrix.name == name).expect("it is generated");
        file(&format!("{name}.dlx"), (matrix.text)())
    };
    println!("| Work | Seconds | Beside | Seconds | Times as long |\n|---|--:|---|--:|--:|");

    let sudokus = sudokus();
    let batch = file("sudokus.txt", sudokus.join("\n") + "\n");
    let alone = tenfold("solve --threads 1", &batch);
    if let Ok(peer) = std::env::var("TDOKU") {
        let peer = timed(Command::new("sh").args(["-c", &format!("{peer} < \"$0\"")]).arg(&batch));
        row("50,000 hard Sudokus", alone, "tdoku", peer);
    }
    row("The same on two threads", tenfold("solve --threads 2", &batch), "One thread", alone);

    let listed = [matrix("queens-14"), matrix("dominoes-8x8"), "pentominoes-6x10".into()];
    for puzzle in &listed {
        let name = puzzle.file_stem().unwrap_or_default().display();
        let count = tenfold("count --threads 1", puzzle);
        row(
            &format!("Listing {name} as JSON"),
            tenfold("solve --all --json --threads 1", puzzle),
            "Its count",
            count,
        );
    }
    let classes = tenfold("solve --all --json --up-to symmetry --threads 1", &listed[2]);
    row("The same up to symmetry", classes, "Its count", tenfold("count --threads 1", &listed[2]));

    for puzzle in SHORT_RUNS.map(Into::into).iter().chain([&listed[1]]) {
        let forced =
            |engine| tenfold(&format!("count --threads 1 --time-limit 0.1 --engine {engine}"), puzzle);
        let best = ["bits", "sparse", "memo"].map(forced).into_iter().fold(f64::MAX, f64::min);
        let name = puzzle.file_stem().unwrap_or_default().display();
        row(&format!("Counting {name}"), forced("auto"), "The best forced engine", best);
    }

    let dominoes = file("dominoes.toml", "box = [24, 24]\npieces = 'dominoes'\ncopies = 'any'\n".into());
    let [one, two] =
        [1, 2].map(|threads| tenfold(&format!("count --up-to none --threads {threads}"), &dominoes));
    row("Dominoes in 24x24 on two threads", two, "One thread", one);
    println!(
        "\nOne question to a compiled Sudoku takes {:.1} microseconds.",
        1e6 * question(&sudokus[..5000])
    );
}
