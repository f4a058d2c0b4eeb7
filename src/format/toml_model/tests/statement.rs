//! A random packing as its author means it, in plain data that owes nothing to the reader.

use super::brute_force::{self, Look, Matrix, is_triangular};
use crate::model::{Cell, Grid};
use crate::solve::Random;
use itertools::{Itertools, iproduct};

pub const ANY: u32 = u32::MAX;
const GRIDS: [Grid; 6] =
    [Grid::Square, Grid::Cube, Grid::Hex, Grid::Triangle, Grid::HexLayers, Grid::TriangleLayers];
const NAMES: [&str; 9] = ["P", "Q", "7", "v", " é ", "a\"b\\", "'''", "\t#\n\r", "\u{feff}🧩\u{a0}"];
const RANGES: [(u32, u32); 8] = [(0, ANY), (0, ANY), (0, ANY), (1, ANY), (1, 1), (0, 1), (0, 3), (2, 2)];

/// The keys of a model.
#[derive(Debug)]
pub struct Statement {
    pub grid: Grid,
    /// Each with its colour.
    pub target: Vec<(Cell, Option<char>)>,
    /// The sides of the target, if it is a box.
    pub cuboid: Option<Cell>,
    pub optional: Vec<Cell>,
    pub holes: Option<u32>,
    /// Where the first `plain` pieces come from: a named set, or else a lettered picture.
    pub set: Option<&'static str>,
    pub plain: usize,
    pub pieces: Vec<Piece>,
    pub flip: Option<bool>,
    pub colour_fits: Vec<(char, char)>,
    pub equal_colours_fit: Option<bool>,
    pub matches: Option<(char, char)>,
    pub border: Option<char>,
    pub rules: Rules,
}

/// The keys that most models lack.
#[derive(Debug, Default)]
pub struct Rules {
    pub rotate: Option<bool>,
    /// A piece of the named set that is left out.
    pub without: Option<&'static str>,
    /// In coordinates, and 0 where the ends are not joined.
    pub wrap: Cell,
    /// It is drawn at this place among the cells, but is not in the target.
    pub blocked: Option<(usize, Cell)>,
    pub contacts: Vec<([usize; 2], bool)>,
    pub symmetric: Option<(&'static str, Matrix)>,
    pub one_hole_among: Vec<Cell>,
}

#[derive(Debug, Default)]
pub struct Piece {
    pub name: String,
    pub look: Look,
    pub range: (u32, u32),
    pub cost: Option<u64>,
    pub placed: Vec<Cell>,
    pub rotate: Option<bool>,
    pub flip: Option<bool>,
    pub on_border: Option<bool>,
}

/// What docs/reference/model-files.md says that the keys mean.
impl Statement {
    pub fn may_flip(&self, piece: &Piece) -> bool {
        let is_one_sided = self.set.is_some_and(|name| name.starts_with("one-sided"));
        let by_default = !is_one_sided && piece.look.marks.is_empty() && self.rotates(piece);
        self.grid.is_flat() && piece.flip.or(self.flip).unwrap_or(by_default)
    }

    pub fn rotates(&self, piece: &Piece) -> bool {
        piece.rotate.or(self.rules.rotate).unwrap_or(true)
    }

    pub fn most_holes(&self) -> u32 {
        let is_spent = self.rules.blocked.is_some() && self.optional.is_empty();
        self.holes.map_or(ANY, |most| most.saturating_sub(is_spent.into()))
    }

    pub fn wrapped(&self, cell: Cell) -> Cell {
        [0, 1, 2].map(|axis| cell[axis].checked_rem_euclid(self.rules.wrap[axis]).unwrap_or(cell[axis]))
    }

    pub fn placed_on(&self, cell: Cell) -> Option<usize> {
        self.pieces.iter().position(|piece| piece.placed.contains(&cell))
    }

    pub fn may_stay_empty(&self, cell: Cell) -> bool {
        let is_anywhere = self.optional.is_empty() && self.holes.is_some();
        self.placed_on(cell).is_none() && (is_anywhere || self.optional.contains(&cell))
    }

    pub fn colours_fit(&self, piece: Option<char>, target: Option<char>) -> bool {
        let Some((piece, target)) = piece.zip(target) else { return true };
        (piece == target && self.equal_colours_fit != Some(false))
            || self.colour_fits.contains(&(piece, target))
    }

    pub fn marks_match(&self, one: char, other: char) -> bool {
        match self.matches {
            Some((a, b)) if one == a => other == b,
            Some((a, b)) if one == b => other == a,
            _ => one == other,
        }
    }
}

/// The sides of a cell in the documented order, each with the step across it.
pub fn sides(grid: Grid, cell: Cell) -> Vec<(&'static str, Cell)> {
    let edges: &[(&str, [i32; 2])] = match grid {
        Grid::Square | Grid::Cube => &[("n", [0, -1]), ("e", [1, 0]), ("s", [0, 1]), ("w", [-1, 0])],
        Grid::Hex | Grid::HexLayers => &[
            ("ne", [1, -1]),
            ("e", [1, 0]),
            ("se", [0, 1]),
            ("sw", [-1, 1]),
            ("w", [-1, 0]),
            ("nw", [0, -1]),
        ],
        _ if cell[0].rem_euclid(3) == 2 => &[("ne", [2, -1]), ("s", [-1, 2]), ("nw", [-1, -1])],
        _ => &[("n", [1, -2]), ("se", [1, 1]), ("sw", [-2, 1])],
    };
    let faces = [("front", [0, 0, -1]), ("back", [0, 0, 1])].into_iter().filter(|_| !grid.is_flat());
    edges.iter().map(|&(name, [x, y])| (name, [x, y, 0])).chain(faces).collect()
}

pub fn plus(a: Cell, b: Cell) -> Cell {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

pub fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

pub fn one_in(random: &mut Random, odds: usize) -> bool {
    random.below(odds) == 0
}

fn cuboid(grid: Grid, [width, height, depth]: Cell) -> Vec<Cell> {
    let cells = |(z, y, x): (i32, i32, i32)| match is_triangular(grid) {
        true => vec![[3 * x + 1, 3 * y + 1, z], [3 * x + 2, 3 * y + 2, z]],
        false => vec![[x, y, z]],
    };
    iproduct!(0..depth, 0..height, 0..width).flat_map(cells).collect()
}

/// The cells nearest to a centre of symmetry.
fn disc(grid: Grid, depth: i32, random: &mut Random) -> Vec<Cell> {
    let centre = match is_triangular(grid) {
        true => pick(random, &[[36, 36], [42, 42], [45, 36]]),
        false => pick(random, &[[18, 18], [21, 18], [21, 21], [20, 20]]),
    };
    let distance = |&[x, y, _]: &Cell| brute_force::norm(grid, [6 * x - centre[0], 6 * y - centre[1], 0]);
    let distances = cuboid(grid, [7, 7, 1]).iter().map(distance).sorted().collect_vec();
    let beyond = distances[if depth == 1 { 10 } else { 6 } - random.below(3)].max(distances[0] + 1);
    cuboid(grid, [7, 7, depth]).into_iter().filter(|cell| distance(cell) < beyond).collect()
}

fn random_look(grid: Grid, [has_colours, has_marks]: [bool; 2], random: &mut Random) -> Look {
    let (mut cells, size) = (vec![[1, 1, 0]], 1 + random.below(4));
    while cells.len() < size {
        let from = pick(random, &cells);
        let next = plus(from, pick(random, &sides(grid, from)).1);
        cells.extend((!cells.contains(&next)).then_some(next));
    }
    let mut marks = Vec::new();
    for &from in cells.iter().filter(|_| has_marks) {
        for to in sides(grid, from).iter().map(|side| plus(from, side.1)).filter(|to| !cells.contains(to)) {
            marks.extend(pick(random, &[Some('a'), Some('é'), None, None]).map(|label| (from, to, label)));
        }
    }
    let colour = |cell| (cell, pick(random, &[Some('r'), Some('2'), None]).filter(|_| has_colours));
    Look { cells: cells.into_iter().map(colour).collect(), marks }.drawable(grid)
}

/// The name of a small set, and its pieces.
fn named_set(grid: Grid, random: &mut Random) -> (&'static str, Vec<(&'static str, Vec<Cell>)>) {
    let (bar, bend) = (vec![[0, 0, 0], [1, 0, 0], [2, 0, 0]], vec![[0, 0, 0], [1, 0, 0], [0, 1, 0]]);
    match grid {
        Grid::Square if one_in(random, 3) => ("one-sided trominoes", vec![("I", bar), ("L", bend)]),
        Grid::Square | Grid::Cube if one_in(random, 2) => ("Trominoes", vec![("I", bar), ("L", bend)]),
        Grid::Square | Grid::Cube => ("2-ominoes", vec![("I", bar[..2].to_vec())]),
        Grid::Hex | Grid::HexLayers => ("dihexes", vec![("A", bar[..2].to_vec())]),
        _ => ("diamonds", vec![("A", vec![[1, 1, 0], [2, 2, 0]])]),
    }
}

impl Statement {
    pub fn random(seed: u64) -> Self {
        let (random, grid) = (&mut Random::new(seed), GRIDS[seed as usize % GRIDS.len()]);
        let [has_colours, has_marks, has_optional] = [4, 3, 3].map(|odds| one_in(random, odds));
        let depth = if grid.is_flat() || one_in(random, 6) { 1 } else { 2 };
        let width = if is_triangular(grid) { 1 } else { 2 } + random.below(2) as i32;
        let size =
            one_in(random, 2).then(|| [width, if depth == 1 { pick(random, &[2, 3]) } else { 2 }, depth]);
        let cells = size.map_or_else(|| disc(grid, depth, random), |size| cuboid(grid, size));
        let pattern = random.below(3);
        let colour =
            |[x, y, z]: Cell| [None, Some('r'), Some('2')][[x + y, z + 1, x * y][pattern] as usize % 3];
        let mut statement = Self {
            grid,
            target: cells.iter().map(|&cell| (cell, colour(cell).filter(|_| has_colours))).collect(),
            cuboid: size,
            optional: cells
                .into_iter()
                .filter(|[x, y, _]| has_optional && (pattern == 0 || x == y))
                .collect(),
            holes: one_in(random, 2).then(|| pick(random, &[0, 1, 2, ANY])),
            set: None,
            plain: 0,
            pieces: Vec::new(),
            flip: pick(random, &[None, None, Some(true), Some(false), Some(false)]),
            colour_fits: iproduct!(['r', '2'], ['r', '2'])
                .filter(|_| has_colours && one_in(random, 3))
                .collect(),
            equal_colours_fit: pick(random, &[None, None, Some(true), Some(false)]),
            matches: (has_marks && one_in(random, 2)).then_some(('a', 'é')),
            border: None,
            rules: Rules::default(),
        };
        // A third of the models have rules, from a stream of their own.
        let mut more = (seed / 6).is_multiple_of(3).then(|| Random::new(seed ^ 1 << 40));
        more.iter_mut().for_each(|more| statement.reshape_target(more));
        statement.add_plain_pieces(random);
        statement.add_tables([has_colours, has_marks], random);
        let labels = statement.pieces.iter().flat_map(|piece| &piece.look.marks);
        statement.border = labels.map(|mark| mark.2).next().filter(|_| one_in(random, 4));
        more.iter_mut().for_each(|more| statement.add_rules(more));
        statement
    }

    fn reshape_target(&mut self, random: &mut Random) {
        if let Some(size) = self.cuboid.filter(|_| one_in(random, 2)) {
            let period = if is_triangular(self.grid) { [3, 3, 1] } else { [1; 3] };
            let mut is_joined = |axis: usize| (axis < 2 || !self.grid.is_flat()) && one_in(random, 2);
            self.rules.wrap = [0, 1, 2].map(|axis| size[axis] * period[axis] * i32::from(is_joined(axis)));
        }
        let index = random.below(self.target.len());
        if one_in(random, 5) && self.target.len() > 2 && !self.optional.contains(&self.target[index].0) {
            self.rules.blocked = Some((index, self.target.remove(index).0));
        }
        self.rules.rotate = pick(random, &[None, None, None, Some(true), Some(false)]);
    }

    fn add_rules(&mut self, random: &mut Random) {
        let (count, is_flat) = (self.pieces.len(), self.grid.is_flat());
        let choice = |random: &mut Random, odds| one_in(random, odds).then(|| one_in(random, 2));
        for (index, piece) in self.pieces.iter_mut().enumerate() {
            piece.on_border = choice(random, 12);
            if index >= self.plain {
                (piece.rotate, piece.flip) = (choice(random, 5), choice(random, 4).filter(|_| is_flat));
            }
        }
        let pairs = (0..count).array_combinations_with_replacement();
        self.rules.contacts = pairs.filter_map(|pair| Some((pair, choice(random, 8)?))).collect();
        let motions = [
            ("half-turn", [[-1, 0, 0], [0, -1, 0], [0, 0, 1]]),
            ("diagonal", [[0, 1, 0], [1, 0, 0], [0, 0, 1]]),
        ];
        let motion = pick(random, &motions);
        if one_in(random, 3) && brute_force::symmetry(self, &motion.1).is_some() {
            self.rules.symmetric = Some(motion);
        }
        let optional = self.target.iter().map(|site| site.0).filter(|&cell| self.may_stay_empty(cell));
        let set = optional.filter(|_| one_in(random, 2)).collect_vec();
        if set.len() > 1 && one_in(random, 3) {
            self.rules.one_hole_among = set;
        }
    }

    fn add(&mut self, name: &str, look: Look, range: (u32, u32)) {
        self.pieces.push(Piece { name: name.into(), look, range, ..Piece::default() });
    }

    /// Those of `pieces`, which share their `copies`.
    fn add_plain_pieces(&mut self, random: &mut Random) {
        let range = pick(random, &RANGES);
        if one_in(random, 4) {
            let (set, mut pieces) = named_set(self.grid, random);
            self.rules.without = (pieces.len() > 1 && one_in(random, 4)).then(|| pieces.remove(0).0);
            // How a set's pieces are drawn is not known here.
            self.rules.rotate = None;
            for (name, cells) in pieces {
                self.add(
                    name,
                    Look { cells: cells.into_iter().map(|cell| (cell, None)).collect(), marks: vec![] },
                    range,
                );
            }
            self.set = Some(set);
            self.flip = self.flip.filter(|&flip| !(flip && set.starts_with("one-sided")));
        } else if one_in(random, 4) {
            for name in ["X", "y"] {
                self.add(name, random_look(self.grid, [false; 2], random), range);
            }
        }
        self.plain = self.pieces.len();
    }

    fn add_tables(&mut self, [has_colours, has_marks]: [bool; 2], random: &mut Random) {
        let first_name = random.below(NAMES.len());
        for index in 0..usize::from(self.plain == 0) + random.below(3) {
            let features = [has_colours, has_marks && !one_in(random, 3)];
            let (look, range) = match self.pieces.last().filter(|_| one_in(random, 3)) {
                Some(last) if one_in(random, 2) => (last.look.mirrored().drawable(self.grid), last.range),
                Some(last) => (last.look.mirrored().drawable(self.grid), pick(random, &RANGES)),
                None => (random_look(self.grid, features, random), pick(random, &RANGES)),
            };
            self.add(NAMES[(first_name + index) % NAMES.len()], look, range);
            let piece = self.pieces.len() - 1;
            self.pieces[piece].cost = one_in(random, 2).then(|| random.word() >> 20);
            let is_free = |look: &Look| look.cells.iter().all(|&(cell, _)| self.placed_on(cell).is_none());
            let places = brute_force::placements(self, piece).into_iter().filter(is_free).collect_vec();
            if !places.is_empty() && one_in(random, 6) {
                self.pieces[piece].placed =
                    places[random.below(places.len())].cells.iter().map(|cell| cell.0).collect();
            }
        }
    }
}
