//! The benchmark's matrices, generated as `.dlx` text.

use itertools::{Itertools, iproduct};
use tenfold::{Cover, Entry, Model, Puzzle, Rule};

/// The cases whose geometric mean is the headline figure.
pub const PACKING_SET: &str = "packing set";
const OTHERS: &str = "others";
/// Those that are beyond the peer.
pub const MEMOISED: &str = "memoised";

pub struct Matrix {
    pub name: &'static str,
    pub set: &'static str,
    pub text: fn() -> String,
    /// The built-in model that Tenfold reads in place of the matrix.
    pub model: Option<&'static str>,
}

const fn matrix(name: &'static str, set: &'static str, text: fn() -> String) -> Matrix {
    Matrix { name, set, text, model: None }
}

pub const ALL: &[Matrix] = &[
    matrix("soma", PACKING_SET, || packing("soma", false)),
    matrix("scott", PACKING_SET, || packing("scott", false)),
    matrix("pentominoes-6x10", PACKING_SET, || packing("pentominoes-6x10", false)),
    matrix("pentominoes-3x4x5-pinned", PACKING_SET, || packing("pentominoes-3x4x5", true)),
    matrix("tetris-cube-pinned", PACKING_SET, || packing("tetris-cube", true)),
    matrix("bedlam-pinned", PACKING_SET, || packing("bedlam", true)),
    Matrix {
        model: Some("pentominoes-6x10"),
        ..matrix("model-6x10", OTHERS, || packing("pentominoes-6x10", false))
    },
    matrix("pentominoes-5x12", OTHERS, || packing("box = [12, 5]\npieces = 'pentominoes'", false)),
    matrix("pentominoes-4x15", OTHERS, || packing("box = [15, 4]\npieces = 'pentominoes'", false)),
    matrix("queens-14", OTHERS, || queens(14)),
    matrix("langford-12", OTHERS, || langford(12)),
    matrix("partitions-12", OTHERS, || partitions(12)),
    matrix("dominoes-8x8", OTHERS, || dominoes(8)),
    matrix("dominoes-14x14", MEMOISED, || dominoes(14)),
    matrix("sudoku-25x25", OTHERS, sudoku),
    matrix("million-options", OTHERS, million),
];

fn text(primary: &[String], secondary: &[String], options: impl Iterator<Item = String>) -> String {
    let bar = if secondary.is_empty() { "" } else { " | " };
    format!("{}{bar}{}\n{}\n", primary.join(" "), secondary.join(" "), options.format("\n"))
}

fn numbered(prefix: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{prefix}{number}")).collect()
}

/// The matrix of a model, given by its name or its text. Pinning keeps one placement of the first piece from each class under the box's
/// rotations, as people do by hand before they run a solver that knows no symmetry.
fn packing(model: &str, pinned: bool) -> String {
    let puzzle = Model::builtin(model)
        .map_or_else(|_| model.parse(), |built_in| Ok(built_in.puzzle))
        .expect("it is a model");
    let cover = puzzle.to_cover().expect("the model is small");
    let is_kept =
        |option: &&[Entry]| !pinned || option[0].item.index() > 0 || is_least_image(&puzzle, &cover, option);
    assert!(cover.items().iter().all(|item| item.rule == Rule::ONCE));
    let line = |option: &[Entry]| option.iter().map(|entry| format!("i{}", entry.item.index())).join(" ");
    text(&numbered("i", cover.items().len()), &[], cover.options().filter(is_kept).map(line))
}

fn is_least_image(puzzle: &Puzzle, cover: &Cover, option: &[Entry]) -> bool {
    let Puzzle::Packing(packing) = puzzle else { panic!("only packings are pinned") };
    let last = packing.target().max().expect("the box has a cell");
    let cell = |entry: &Entry| -> Vec<i32> {
        cover.items()[entry.item.index()]
            .name
            .split(',')
            .map(|number| number.parse().expect("a cell"))
            .collect()
    };
    let cells = option[1..].iter().map(cell).sorted().collect_vec();
    let orders = (0..3).permutations(3).filter(|axes| (0..3).all(|axis| last[axes[axis]] == last[axis]));
    iproduct!(orders, 0..8u32).all(|(axes, flips)| {
        let swaps = axes.iter().array_combinations().filter(|[a, b]| a > b).count() as u32;
        let image = |cell: &Vec<i32>| {
            (0..3)
                .map(|axis| (cell[axes[axis]] - last[axis] * (flips >> axis & 1) as i32).abs())
                .collect_vec()
        };
        (swaps + flips.count_ones()) % 2 == 1 || cells <= cells.iter().map(image).sorted().collect_vec()
    })
}

fn queens(n: usize) -> String {
    let options = iproduct!(0..n, 0..n).map(|(x, y)| format!("r{x} c{y} a{} b{}", x + y, n - 1 - x + y));
    let diagonals = [numbered("a", 2 * n - 1), numbered("b", 2 * n - 1)].concat();
    text(&[numbered("r", n), numbered("c", n)].concat(), &diagonals, options)
}

fn langford(n: usize) -> String {
    let pairs = iproduct!(0..n, 0..2 * n).filter(|(digit, slot)| slot + digit + 2 < 2 * n);
    let options = pairs.map(|(digit, slot)| format!("d{digit} s{slot} s{}", slot + digit + 2));
    text(&[numbered("d", n), numbered("s", 2 * n)].concat(), &[], options)
}

fn partitions(n: usize) -> String {
    let items = numbered("e", n);
    text(&items, &[], items.iter().powerset().skip(1).map(|subset| subset.iter().join(" ")))
}

fn dominoes(n: usize) -> String {
    let across = (0..n * n).filter(|cell| cell % n + 1 < n).map(|cell| format!("c{cell} c{}", cell + 1));
    let down = (n..n * n).map(|cell| format!("c{} c{cell}", cell - n));
    text(&numbered("c", n * n), &[], across.chain(down))
}

/// A fixed stream of numbers, each below the bound that it is given.
fn dice() -> impl FnMut(usize) -> usize {
    let mut state = 1u64;
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    }
}

/// About half the cells of a regular grid are given.
fn sudoku() -> String {
    let (mut roll, mut options) = (dice(), Vec::new());
    for (row, column) in iproduct!(0..25, 0..25) {
        let (given, block) = ((5 * (row % 5) + row / 5 + column) % 25, row / 5 * 5 + column / 5);
        let digits = if roll(1000) < 530 { given..given + 1 } else { 0..25 };
        options.extend(digits.map(|digit| {
            format!(
                "p{} r{} c{} b{}",
                25 * row + column,
                25 * row + digit,
                25 * column + digit,
                25 * block + digit
            )
        }));
    }
    text(&["p", "r", "c", "b"].map(|kind| numbered(kind, 625)).concat(), &[], options.into_iter())
}

/// Pairs cover a row of items in one way, among options that would each strand an item.
fn million() -> String {
    const ITEMS: usize = 100_000;
    let mut roll = dice();
    let pairs = (0..ITEMS / 2).map(|pair| format!("i{} i{}", 2 * pair, 2 * pair + 1));
    let decoys = std::iter::repeat_with(|| {
        let first = 2 * roll(ITEMS / 2 - 20) + 1;
        [0, 1 + roll(12), 13 + roll(12), 25 + roll(12)]
            .map(|step| format!("i{}", first + step))
            .iter()
            .join(" ")
    });
    text(&numbered("i", ITEMS), &[], pairs.chain(decoys).take(1_000_000))
}
