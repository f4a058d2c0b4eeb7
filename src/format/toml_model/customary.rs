//! The names that people give to small polyforms.

use crate::geometry::Tile;
use crate::model::{Cell, Grid};

/// The usual letter of each small polyomino, the letter of its mirror image if that differs, and its pose.
pub const LETTERS: [(&str, &str); 21] = [
    ("O", "#"),
    ("I", "##"),
    ("I", "###"),
    ("L", "##/#."),
    ("I", "####"),
    ("LJ", "###/#.."),
    ("O", "##/##"),
    ("SZ", ".##/##."),
    ("T", "###/.#."),
    ("Ff", ".##/##./.#."),
    ("I", "#####"),
    ("Ll", "####/#..."),
    ("Nn", "##../.###"),
    ("Pp", "###/##."),
    ("T", "###/.#./.#."),
    ("U", "#.#/###"),
    ("V", "#../#../###"),
    ("W", "#../##./.##"),
    ("X", ".#./###/.#."),
    ("Yy", "####/.#.."),
    ("Zz", "##./.#./.##"),
];

/// The names of O'Beirne. The top left corner is a `^`.
const HEXIAMONDS: [(&str, &str); 12] = [
    ("bar", "######"),
    ("butterfly", ".###/.###"),
    ("chevron", ".####/....##"),
    ("crook", "#####/#"),
    ("crown", "#####/..#"),
    ("hexagon", "###/###"),
    ("hook", "###/.##/.#"),
    ("lobster", "####/.##"),
    ("signpost", "####/..##"),
    ("snake", "....#/.####/.#"),
    ("sphinx", "..#/.#####"),
    ("yacht", "###/.###"),
];

/// Each row lies half a cell to the right of the one above.
const TETRAHEXES: [(&str, &str); 7] = [
    ("arch", ".##/..#/.#"),
    ("bar", "####"),
    ("bee", "##/##"),
    ("pistol", "###/#"),
    ("propeller", ".#/.##/#"),
    ("wave", "##/.##"),
    ("worm", "###/..#"),
];

/// The tetracubes that are not flat. A right screw turns as a corkscrew does.
const TETRACUBES: [(&str, [Cell; 4]); 3] = [
    ("branch", [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]),
    ("right-screw", [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]]),
    ("left-screw", [[0, 0, 1], [1, 0, 1], [1, 1, 1], [1, 1, 0]]),
];

/// The columns and rows of the `#`s, where `/` ends a row.
pub fn cells(rows: &str) -> impl Iterator<Item = Cell> {
    (0..).zip(rows.split('/')).flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| [x as i32, y, 0]))
}

/// The named shapes on a grid, but for the polyominoes, which have only their letters.
pub fn shapes(grid: Grid) -> Vec<(&'static str, Vec<Cell>)> {
    let drawn = |(name, rows)| (name, cells(rows).collect());
    match grid {
        Grid::Triangle => HEXIAMONDS
            .map(|(name, rows)| (name, cells(rows).map(|at| Tile::Triangle.cell_at(at)).collect()))
            .into(),
        Grid::Hex => TETRAHEXES.map(drawn).into(),
        Grid::Cube => {
            let flat = LETTERS.map(|(letters, rows)| drawn((&letters[..1], rows)));
            flat.into_iter().chain(TETRACUBES.map(|(name, cells)| (name, cells.into()))).collect()
        }
        _ => Vec::new(),
    }
}
