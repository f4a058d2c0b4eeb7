//! The puzzles of a file are tried side by side, and nothing of that shows.

use crate::support::command::Folder;
use itertools::Itertools;

/// Small Sudokus with many solutions, one and none, among them a line that is no grid.
fn sudokus() -> String {
    let full = "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    let grid = |number: usize| {
        let cells = full.chars().enumerate().map(|(cell, given)| match (cell * 7 + number) % 11 {
            _ if cell == 0 && number % 50 == 7 => '9',
            blank if blank < 2 + number % 6 => '.',
            _ => given,
        });
        cells.take(if number % 400 == 399 { 80 } else { 81 }).collect::<String>()
    };
    (0..1500).map(grid).join("\n")
}

#[test]
fn threads_change_neither_the_output_nor_the_exit_code() {
    let folder = Folder::with(&[
        ("grids.txt", &sudokus()),
        ("odd.toml", "box = [3, 3]\npieces = 'dominoes'\ncopies = 'any'"),
    ]);
    let lines = [
        ("solve grids.txt", 1500),
        ("solve grids.txt --limit 3 --json", 1500),
        ("count dominoes-4x4 missing.toml odd.toml chequers queens-8", 5),
        ("apart prisms odd.toml slothouber-graatsma --json", 3),
        // The second listing is too long to be held back.
        ("solve queens-8 soma dominoes-4x4 --all --json", 92 + 480 + 12),
    ];
    for (line, least) in lines {
        let [alone, together] = [1, 4].map(|threads| folder.run(&format!("{line} --threads {threads}"), ""));
        assert!(alone.stdout.lines().count() >= least, "{line}: {}", alone.stderr);
        assert_eq!((together.code, together.stderr), (alone.code, alone.stderr), "{line}");
        assert!(together.stdout == alone.stdout, "{line}");
    }
}

#[test]
fn a_puzzle_that_outlasts_its_trial_has_its_whole_time_limit() {
    let folder = Folder::with(&[("long.toml", "box = [18, 5]\npieces = 'one-sided pentominoes'")]);
    let run = folder.run("count queens-8 long.toml chequers --up-to none --time-limit 1.5 --threads 3", "");
    assert_eq!(run.stdout, "queens-8: 92\nlong.toml: stopped by the time limit\nchequers: 2\n");
    assert_eq!(run.code, Some(3));
}
