//! The problems, as the text of a model or a matrix. Each is optimised by its default objective.

use itertools::{Itertools, iproduct};

pub struct Problem {
    pub name: &'static str,
    pub text: fn() -> String,
}

pub const ALL: &[Problem] = &[
    Problem { name: "pentominoes-7x8", text: || pentominoes_in(7, 8) },
    Problem { name: "y-pentomino-12x12", text: || copies_in(12, ".#..\n####") },
    Problem { name: "y-pentomino-23x23", text: || copies_in(23, ".#..\n####") },
    Problem { name: "x-pentomino-15x15", text: || copies_in(15, ".#.\n###\n.#.") },
    Problem { name: "t-tetromino-30x30", text: || copies_in(30, "###\n.#.") },
    Problem { name: "bars-22x22", text: || copies_in(22, "####") },
    Problem { name: "fewest-squares-13x13", text: || fewest_squares(13) },
    Problem { name: "queens-domination-9", text: || domination(9) },
    Problem { name: "set-partitioning-50x2000", text: || random_sets(50, 2000, "") },
    Problem { name: "set-covering-200x1000", text: || random_sets(200, 1000, "1:1000|") },
    Problem { name: "assignment-150", text: || assignment(150) },
    Problem { name: "still-life-7x7", text: || still_life(7) },
];

/// Numbers below a bound, the same on every run.
fn generator() -> impl FnMut(usize) -> usize {
    let mut state = 1u64;
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    }
}

fn matrix(mut items: impl Iterator<Item = String>, mut options: impl Iterator<Item = String>) -> String {
    format!("{}\n{}\n", items.join(" "), options.join("\n"))
}

fn piece(name: &str, copies: &str, shape: &str) -> String {
    format!("[[piece]]\nname = '{name}'\ncopies = '{copies}'\nshape = '''\n{shape}'''\n")
}

fn copies_in(side: usize, shape: &str) -> String {
    format!("box = [{side}, {side}]\nholes = 'any'\n{}", piece("P", "any", shape))
}

fn pentominoes_in(width: usize, height: usize) -> String {
    let set: tenfold::Puzzle = "box = [6, 10]\npieces = 'pentominoes'".parse().expect("a valid model");
    let tenfold::Puzzle::Packing(set) = set else { unreachable!("the model is a packing") };
    let mut pieces = set
        .pieces()
        .map(|(name, cells)| format!("[[piece]]\nname = '{name}'\ncopies = '0..1'\nshape = {cells:?}\n"));
    format!("box = [{width}, {height}]\nholes = 'any'\n{}", pieces.join(""))
}

fn cells(side: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    iproduct!(0..side, 0..side)
}

fn name((x, y): (usize, usize)) -> String {
    format!("{x},{y}")
}

fn fewest_squares(side: usize) -> String {
    let squares = (1..side).flat_map(|size| {
        cells(side - size + 1).map(move |(x, y)| cells(size).map(|(dx, dy)| name((x + dx, y + dy))).join(" "))
    });
    matrix(cells(side).map(name), squares)
}

fn domination(side: usize) -> String {
    let queens = cells(side).map(|(x, y)| {
        cells(side).filter(|&(u, v)| u == x || v == y || u.abs_diff(x) == v.abs_diff(y)).map(name).join(" ")
    });
    matrix(cells(side).map(|cell| format!("1:{}|{}", side * side, name(cell))), queens)
}

/// Each item also has a dear option to itself, so that there is a solution.
fn random_sets(items: usize, options: usize, bounds: &str) -> String {
    let mut below = generator();
    let sets = (0..options).map(|_| {
        let set = (0..3 + below(6)).map(|_| format!("i{}", below(items))).unique().collect_vec();
        format!("{} |{}", set.join(" "), 10 * set.len() + below(100))
    });
    let singles = (0..items).map(|item| format!("i{item} |200"));
    matrix((0..items).map(|item| format!("{bounds}i{item}")), sets.chain(singles))
}

fn assignment(size: usize) -> String {
    let mut below = generator();
    let items = (0..size).flat_map(|index| [format!("w{index}"), format!("t{index}")]);
    matrix(items, cells(size).map(|(worker, task)| format!("w{worker} t{task} |{}", 1 + below(1000))))
}

/// An option is a stable neighbourhood of a cell of the board or its rim, and a dead cell of the board costs 1.
fn still_life(side: usize) -> String {
    let is_inside = move |(x, y): (usize, usize)| (2..side + 2).contains(&x) && (2..side + 2).contains(&y);
    let options = cells(side + 2).flat_map(|(x, y)| {
        let centre = (x + 1, y + 1);
        let near = cells(3).map(|(dx, dy)| (x + dx, y + dy)).filter(|&cell| is_inside(cell)).collect_vec();
        near.clone().into_iter().powerset().filter_map(move |alive| {
            let lives = alive.contains(&centre);
            let is_stable = if lives { (3..=4).contains(&alive.len()) } else { alive.len() != 3 };
            let mut colours =
                near.iter().map(|cell| format!("{}:{}", name(*cell), u8::from(alive.contains(cell))));
            is_stable
                .then(|| format!("n{x},{y} {} |{}", colours.join(" "), u8::from(is_inside(centre) && !lives)))
        })
    });
    let primary = cells(side + 2).map(|cell| format!("n{}", name(cell)));
    matrix(primary.chain(["|".to_owned()]).chain(cells(side).map(|(x, y)| name((x + 2, y + 2)))), options)
}
