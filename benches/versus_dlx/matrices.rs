//! The benchmark's matrices, generated as `.dlx` text.

use itertools::{Itertools, iproduct};
use tenfold::{Cover, Entry, Model, Puzzle, Rule};

/// The cases whose geometric mean is the headline figure.
pub const PACKING_SET: &str = "packing set";
const OTHERS: &str = "others";

pub struct Matrix {
    pub name: &'static str,
    pub set: &'static str,
    pub text: fn() -> String,
}

pub const ALL: &[Matrix] = &[
    Matrix { name: "soma", set: PACKING_SET, text: || packing("soma", false) },
    Matrix { name: "scott", set: PACKING_SET, text: || packing("scott", false) },
    Matrix { name: "pentominoes-6x10", set: PACKING_SET, text: || packing("pentominoes-6x10", false) },
    Matrix {
        name: "pentominoes-3x4x5-pinned",
        set: PACKING_SET,
        text: || packing("pentominoes-3x4x5", true),
    },
    Matrix { name: "tetris-cube-pinned", set: PACKING_SET, text: || packing("tetris-cube", true) },
    Matrix { name: "bedlam-pinned", set: PACKING_SET, text: || packing("bedlam", true) },
    Matrix { name: "queens-14", set: OTHERS, text: || queens(14) },
    Matrix { name: "langford-12", set: OTHERS, text: || langford(12) },
    Matrix { name: "partitions-12", set: OTHERS, text: || partitions(12) },
    Matrix { name: "dominoes-8x8", set: OTHERS, text: || dominoes(8) },
];

fn text(primary: &[String], secondary: &[String], options: impl Iterator<Item = String>) -> String {
    let bar = if secondary.is_empty() { "" } else { " | " };
    format!("{}{bar}{}\n{}\n", primary.join(" "), secondary.join(" "), options.format("\n"))
}

fn numbered(prefix: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{prefix}{number}")).collect()
}

/// A built-in model's matrix. Pinning keeps one placement of the first piece from each class under the box's
/// rotations, as people do by hand before they run a solver that knows no symmetry.
fn packing(model: &str, pinned: bool) -> String {
    let puzzle = Model::builtin(model).expect("the model is built in").puzzle;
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
