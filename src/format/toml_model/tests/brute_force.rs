//! Solves a statement on any grid by trying everything, with geometry derived from distances alone.

use super::statement::{Piece, Statement, plus, sides};
use crate::model::{Cell, Grid, Placement};
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

pub type Matrix = [[i32; 3]; 3];

/// A piece somewhere.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    /// Each with its colour.
    pub cells: Vec<(Cell, Option<char>)>,
    /// A cell, its neighbour, and the label between them.
    pub marks: Vec<(Cell, Cell, char)>,
}

/// The pieces and their looks, sorted.
pub type Solution = Vec<(usize, Look)>;

pub fn is_triangular(grid: Grid) -> bool {
    matches!(grid, Grid::Triangle | Grid::TriangleLayers)
}

/// The square of a step's length.
pub fn norm(grid: Grid, [x, y, z]: Cell) -> i32 {
    x * x + y * y + z * z + if matches!(grid, Grid::Square | Grid::Cube) { 0 } else { x * y }
}

fn apply(matrix: &Matrix, shift: Cell, cell: Cell) -> Cell {
    from_fn(|row| shift[row] + (0..3).map(|k| matrix[row][k] * cell[k]).sum::<i32>())
}

/// Each matrix that keeps lengths, and whether it keeps handedness. A flat grid's leave z alone.
fn isometries(grid: Grid) -> &'static [(Matrix, bool)] {
    static KNOWN: [OnceLock<Vec<(Matrix, bool)>>; 6] = [const { OnceLock::new() }; 6];
    KNOWN[grid as usize].get_or_init(|| find_isometries(grid))
}

fn find_isometries(grid: Grid) -> Vec<(Matrix, bool)> {
    let probes = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 1], [0, 1, 1]];
    let rows = iproduct!(-1..=1, -1..=1, -1..=1).map(Cell::from);
    let is_proper = |m: &Matrix| {
        let minor = |k: usize| m[1][(k + 1) % 3] * m[2][(k + 2) % 3] - m[1][(k + 2) % 3] * m[2][(k + 1) % 3];
        (0..3).map(|k| m[0][k] * minor(k)).sum::<i32>() > 0
    };
    iproduct!(rows.clone(), rows.clone(), rows)
        .map(Matrix::from)
        .filter(|matrix| !grid.is_flat() || matrix[2] == [0, 0, 1])
        .filter(|matrix| {
            probes.iter().all(|&step| norm(grid, apply(matrix, [0; 3], step)) == norm(grid, step))
        })
        .map(|matrix| (matrix, is_proper(&matrix)))
        .collect()
}

impl Look {
    fn moved(&self, matrix: &Matrix, shift: Cell) -> Self {
        let to = |cell| apply(matrix, shift, cell);
        Self {
            cells: self.cells.iter().map(|&(cell, colour)| (to(cell), colour)).sorted().collect(),
            marks: self
                .marks
                .iter()
                .map(|&(from, across, label)| (to(from), to(across), label))
                .sorted()
                .collect(),
        }
    }

    /// A mark keeps its direction, so its second cell may lie beyond the ends that are joined.
    fn wrapped(&self, statement: &Statement) -> Self {
        let mark = |&(from, to, label): &(Cell, Cell, char)| {
            let home = statement.wrapped(from);
            (home, from_fn(|axis| home[axis] + to[axis] - from[axis]), label)
        };
        Self {
            cells: self
                .cells
                .iter()
                .map(|&(cell, colour)| (statement.wrapped(cell), colour))
                .sorted()
                .collect(),
            marks: self.marks.iter().map(mark).sorted().collect(),
        }
    }

    /// The shift that puts the least of the turned cells on `cell`, if it keeps to the grid.
    fn shift_to(&self, grid: Grid, matrix: &Matrix, cell: Cell) -> Option<Cell> {
        let least = self.cells.iter().map(|&(cell, _)| apply(matrix, [0; 3], cell)).min()?;
        let shift: Cell = from_fn(|axis| cell[axis] - least[axis]);
        (!is_triangular(grid) || (shift[0] % 3, shift[1] % 3) == (0, 0)).then_some(shift)
    }

    /// Exchanging x and y is a reflection of every grid.
    pub fn mirrored(&self) -> Self {
        self.moved(&[[0, 1, 0], [1, 0, 0], [0, 0, 1]], [0; 3])
    }

    /// Shifted so that no coordinate is negative.
    pub fn drawable(&self, grid: Grid) -> Self {
        let period = if is_triangular(grid) { [3, 3, 1] } else { [1; 3] };
        let least = |axis: usize| self.cells.iter().map(|(cell, _)| cell[axis]).min().unwrap();
        self.moved(
            &[[1, 0, 0], [0, 1, 0], [0, 0, 1]],
            from_fn(|axis| -least(axis).div_euclid(period[axis]) * period[axis]),
        )
    }
}

/// All that a piece with this look can look like, with its least cell on one of `cells`.
fn looks(statement: &Statement, piece: usize, look: &Look, cells: &[Cell]) -> BTreeSet<Look> {
    let (grid, may_flip) = (statement.grid, statement.may_flip(&statement.pieces[piece]));
    // A piece that does not rotate is turned over only from left to right.
    let is_upright =
        |turn: &Matrix| turn[1] == [0, 1, 0] && turn[2] == [0, 0, 1] && (turn[0][0] == 1 || grid.is_flat());
    let turns = isometries(grid).iter().filter(|(turn, is_proper)| {
        (*is_proper || may_flip) && (statement.rotates(&statement.pieces[piece]) || is_upright(turn))
    });
    iproduct!(turns, cells)
        .filter_map(|((turn, _), &cell)| Some(look.moved(turn, look.shift_to(grid, turn, cell)?)))
        .collect()
}

fn around(statement: &Statement, look: &Look) -> Vec<Cell> {
    let across =
        |&(cell, _): &(Cell, _)| sides(statement.grid, cell).into_iter().map(move |side| plus(cell, side.1));
    look.cells.iter().flat_map(across).map(|cell| statement.wrapped(cell)).collect()
}

fn marks_fit(statement: &Statement, one: &Look, other: &Look) -> bool {
    iproduct!(&one.marks, &other.marks).all(|(a, b)| {
        let is_facing = statement.wrapped(a.1) == b.0 && plus(a.1, b.1) == plus(a.0, b.0);
        !is_facing || statement.marks_match(a.2, b.2)
    })
}

/// Where each cell goes in the motions with this matrix that keep the cells of the target, each with its shift.
fn cell_maps(statement: &Statement, matrix: &Matrix) -> Vec<(Cell, BTreeMap<Cell, Cell>)> {
    let (whole, wrap) = (Look { cells: statement.target.clone(), marks: Vec::new() }, statement.rules.wrap);
    let cells = whole.cells.iter().map(|site| site.0).sorted().collect_vec();
    let keeps_wrap = (0..3).all(|axis| statement.wrapped(matrix.map(|row| row[axis] * wrap[axis])) == [0; 3]);
    let shifts = cells.iter().filter_map(|&cell| whole.shift_to(statement.grid, matrix, cell));
    let map = |shift| {
        (
            shift,
            BTreeMap::from_iter(
                cells.iter().map(|&cell| (cell, statement.wrapped(apply(matrix, shift, cell)))),
            ),
        )
    };
    let tried = if wrap == [0; 3] { 1 } else { cells.len() };
    shifts.take(tried).map(map).filter(|(_, map)| keeps_wrap && map.values().sorted().eq(&cells)).collect()
}

/// The motion that `symmetric` means by this matrix: that of the target as it is drawn.
pub fn symmetry(statement: &Statement, matrix: &Matrix) -> Option<BTreeMap<Cell, Cell>> {
    let whole = Look { cells: statement.target.clone(), marks: Vec::new() };
    let drawn = whole.shift_to(statement.grid, matrix, whole.cells.iter().map(|site| site.0).min()?)?;
    cell_maps(statement, matrix).into_iter().find(|motion| motion.0 == drawn).map(|motion| motion.1)
}

fn keeps_rules(statement: &Statement, solution: &Solution) -> bool {
    let (rules, cells) =
        (&statement.rules, |look: &Look| BTreeSet::from_iter(look.cells.iter().map(|cell| cell.0)));
    let keeps_contact = |[(a, one), (b, other)]: [&(usize, Look); 2]| {
        let touches = || around(statement, one).iter().any(|cell| cells(other).contains(cell));
        rules.contacts.iter().all(|&(pair, must)| pair != [*a, *b] || touches() == must)
    };
    let parts = solution.iter().map(|placed| cells(&placed.1)).collect_vec();
    let is_symmetric = |(_, matrix)| {
        let map = symmetry(statement, &matrix).unwrap();
        parts.iter().all(|part| parts.contains(&part.iter().map(|cell| map[cell]).collect()))
    };
    solution.iter().array_combinations().all(keeps_contact)
        && rules.symmetric.is_none_or(is_symmetric)
        && rules.one_hole_among.iter().filter(|cell| !parts.iter().any(|part| part.contains(*cell))).count()
            <= 1
}

pub fn placements(statement: &Statement, piece: usize) -> Vec<Look> {
    let site = |cell: Cell| statement.target.iter().find(|site| site.0 == statement.wrapped(cell));
    let fits = |look @ Look { cells, marks }: &Look| {
        let is_on_border = || around(statement, look).into_iter().any(|cell| site(cell).is_none());
        let is_all_for = |holder| cells.iter().all(|&(cell, _)| statement.placed_on(cell) == holder);
        cells
            .iter()
            .all(|&(cell, colour)| site(cell).is_some_and(|site| statement.colours_fit(colour, site.1)))
            && cells.iter().map(|cell| cell.0).all_unique()
            && marks_fit(statement, look, look)
            && statement.pieces[piece].on_border.is_none_or(|must| is_on_border() == must)
            && (is_all_for(None) || is_all_for(Some(piece)))
            && marks
                .iter()
                .all(|mark| site(mark.1).is_some() || statement.border.is_none_or(|label| label == mark.2))
    };
    let cells = statement.target.iter().map(|site| site.0).collect_vec();
    looks(statement, piece, &statement.pieces[piece].look, &cells)
        .iter()
        .map(|look| look.wrapped(statement))
        .filter(fits)
        .sorted()
        .dedup()
        .collect()
}

struct Search<'a> {
    statement: &'a Statement,
    placements: &'a [(usize, Look)],
    chosen: Solution,
    found: BTreeSet<Solution>,
    steps_left: usize,
}

impl Search<'_> {
    fn fill(&mut self, open: &[Cell], holes: u32) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let statement @ Statement { pieces, .. } = self.statement;
        let copies = self.chosen.iter().map(|placed| placed.0).counts();
        let copies = |piece: usize| copies.get(&piece).map_or(0, |&count| count as u32);
        let Some(&first) = open.first() else {
            let solution = self.chosen.iter().cloned().sorted().collect();
            if (0..pieces.len()).all(|piece| copies(piece) >= pieces[piece].range.0)
                && keeps_rules(statement, &solution)
            {
                self.found.insert(solution);
            }
            return Some(());
        };
        if holes > 0 && statement.may_stay_empty(first) {
            self.fill(&open[1..], holes - 1)?;
        }
        for placed @ (piece, look @ Look { cells, .. }) in self.placements {
            if cells[0].0 == first
                && copies(*piece) < pieces[*piece].range.1
                && cells.iter().all(|(cell, _)| open.contains(cell))
                && self.chosen.iter().all(|other| marks_fit(statement, look, &other.1))
            {
                let rest =
                    open.iter().copied().filter(|&cell| cells.iter().all(|own| own.0 != cell)).collect_vec();
                self.chosen.push(placed.clone());
                self.fill(&rest, holes)?;
                self.chosen.pop();
            }
        }
        Some(())
    }
}

/// Every solution, unless the search takes too many steps.
pub fn solutions(statement: &Statement, most_steps: usize) -> Option<BTreeSet<Solution>> {
    let of_piece = |piece| placements(statement, piece).into_iter().map(move |look| (piece, look));
    let placements = &(0..statement.pieces.len()).flat_map(of_piece).collect_vec();
    let mut search =
        Search { statement, placements, chosen: vec![], found: BTreeSet::new(), steps_left: most_steps };
    search
        .fill(&statement.target.iter().map(|site| site.0).sorted().collect_vec(), statement.most_holes())?;
    Some(search.found)
}

fn poses(statement: &Statement, piece: usize, look: &Look) -> BTreeSet<Look> {
    looks(statement, piece, look, &[[1, 1, 0], [2, 2, 0]])
}

/// The piece that a mirror makes of each. Where there is a choice, it is the one that docs/internals/proofs.md gives.
fn twins(statement: &Statement) -> Vec<Option<usize>> {
    let pieces = &statement.pieces;
    let shape = |piece: usize, look: &Look| {
        let own = &pieces[piece];
        (poses(statement, piece, look), statement.rotates(own), statement.may_flip(own), own.on_border)
    };
    let shapes = (0..pieces.len()).map(|piece| shape(piece, &pieces[piece].look)).collect_vec();
    let twin = |piece: usize| {
        if !statement.rotates(&pieces[piece]) {
            return Some(piece);
        }
        let families = [&shapes[piece], &shape(piece, &pieces[piece].look.mirrored())];
        let mut families =
            families.map(|shape| shapes.iter().positions(|other| other == shape).collect_vec());
        if families
            .iter()
            .map(|family| family.iter().map(|&one| pieces[one].range).sorted().collect_vec())
            .all_equal()
        {
            families.iter_mut().for_each(|family| family.sort_by_key(|&one| pieces[one].range));
        }
        families[1].get(families[0].iter().position(|&one| one == piece)?).copied()
    };
    let (twins, contacts) = ((0..pieces.len()).map(twin).collect_vec(), &statement.rules.contacts);
    let is_mirrored = contacts.iter().all(|&([a, b], must)| {
        twins[a].zip(twins[b]).is_none_or(|(a, b)| contacts.contains(&([a.min(b), a.max(b)], must)))
    });
    twins.iter().map(|twin| twin.filter(|_| is_mirrored)).collect()
}

/// For each solution the least of those that a rotation, or with `mirrors` any motion, of the target turns it into.
pub fn classes(
    statement: &Statement,
    solutions: &BTreeSet<Solution>,
    mirrors: bool,
) -> BTreeMap<Solution, Solution> {
    let (twins, mut motions, rules) = (twins(statement), Vec::new(), &statement.rules);
    let required = rules.symmetric.and_then(|(_, matrix)| symmetry(statement, &matrix)).unwrap_or_default();
    for (matrix, is_proper) in isometries(statement.grid).iter().filter(|motion| motion.1 || mirrors) {
        let names = if *is_proper { (0..twins.len()).map(Some).collect() } else { twins.clone() };
        let can_follow = statement.pieces.iter().enumerate().all(|(index, piece @ Piece { look, .. })| {
            statement.rotates(piece)
                || poses(statement, index, look).iter().all(|pose| {
                    poses(statement, index, &pose.moved(matrix, [0; 3])) == poses(statement, index, look)
                })
        });
        for (shift, map) in cell_maps(statement, matrix).into_iter().filter(|_| can_follow) {
            let is_kept = |&(from, colour): &(Cell, Option<char>)| {
                let to = map[&from];
                statement.target.contains(&(to, colour))
                    && statement.may_stay_empty(from) == statement.may_stay_empty(to)
                    && statement.placed_on(from).map(|piece| names[piece])
                        == statement.placed_on(to).map(Some)
                    && rules.one_hole_among.contains(&from) == rules.one_hole_among.contains(&to)
                    && required.get(&from).is_none_or(|image| map[image] == required[&to])
            };
            if statement.target.iter().all(is_kept) {
                motions.push((matrix, shift, names.clone()));
            }
        }
    }
    let least_image = |solution: &Solution| {
        let images = motions.iter().filter_map(|(matrix, shift, names)| {
            let image = solution
                .iter()
                .map(|(piece, look)| Some((names[*piece]?, look.moved(matrix, *shift).wrapped(statement))));
            image.sorted().collect::<Option<Solution>>()
        });
        images.filter(|image| solutions.contains(image)).min().unwrap()
    };
    solutions.iter().map(|solution| (solution.clone(), least_image(solution))).collect()
}

/// The solution that an answer stands for. A piece of a named set may be stated in another pose, but has only its cells.
pub fn solution_of(statement: &Statement, placements: &[Placement]) -> Solution {
    let placed = |placement: &Placement| {
        let piece = statement.pieces.iter().position(|piece| piece.name == placement.piece).unwrap();
        if piece < statement.plain {
            return (
                piece,
                Look {
                    cells: placement.cells.iter().map(|&cell| (cell, None)).sorted().collect(),
                    marks: vec![],
                },
            );
        }
        let motion = placement.motion.unwrap();
        (piece, statement.pieces[piece].look.moved(&motion.rotation, motion.shift).wrapped(statement))
    };
    placements.iter().map(placed).sorted().collect()
}
