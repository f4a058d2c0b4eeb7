//! Solves a statement on any grid by trying everything, with geometry derived from distances alone.

use super::statement::{ANY, Statement};
use crate::model::{Cell, Grid, Placement};
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

type Matrix = [[i32; 3]; 3];

/// A piece somewhere.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    let turns = isometries(grid).iter().filter(|(_, is_proper)| *is_proper || may_flip);
    iproduct!(turns, cells)
        .filter_map(|((turn, _), &cell)| Some(look.moved(turn, look.shift_to(grid, turn, cell)?)))
        .collect()
}

pub fn placements(statement: &Statement, piece: usize) -> Vec<Look> {
    let site = |cell: Cell| statement.target.iter().find(|site| site.0 == cell);
    let fits = |Look { cells, marks }: &Look| {
        let is_all_for = |holder| cells.iter().all(|&(cell, _)| statement.placed_on(cell) == holder);
        cells
            .iter()
            .all(|&(cell, colour)| site(cell).is_some_and(|site| statement.colours_fit(colour, site.1)))
            && (is_all_for(None) || is_all_for(Some(piece)))
            && marks
                .iter()
                .all(|mark| site(mark.1).is_some() || statement.border.is_none_or(|label| label == mark.2))
    };
    let cells = statement.target.iter().map(|site| site.0).collect_vec();
    looks(statement, piece, &statement.pieces[piece].look, &cells).into_iter().filter(fits).collect()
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
            if (0..pieces.len()).all(|piece| copies(piece) >= pieces[piece].range.0) {
                self.found.insert(self.chosen.iter().cloned().sorted().collect());
            }
            return Some(());
        };
        if holes > 0 && statement.may_stay_empty(first) {
            self.fill(&open[1..], holes - 1)?;
        }
        for placed @ (piece, Look { cells, marks }) in self.placements {
            let shown = self.chosen.iter().flat_map(|other| &other.1.marks);
            if cells[0].0 == first
                && copies(*piece) < pieces[*piece].range.1
                && cells.iter().all(|(cell, _)| open.contains(cell))
                && iproduct!(marks, shown)
                    .all(|(a, b)| (a.0, a.1) != (b.1, b.0) || statement.marks_match(a.2, b.2))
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
    search.fill(
        &statement.target.iter().map(|site| site.0).sorted().collect_vec(),
        statement.holes.unwrap_or(ANY),
    )?;
    Some(search.found)
}

/// The piece that a mirror makes of each. Where there is a choice, it is the one that docs/internals/proofs.md gives.
fn twins(statement: &Statement) -> Vec<Option<usize>> {
    let pieces = &statement.pieces;
    let shape = |piece: usize, look: &Look| looks(statement, piece, look, &[[1, 1, 0], [2, 2, 0]]);
    let shapes = (0..pieces.len()).map(|piece| shape(piece, &pieces[piece].look)).collect_vec();
    let twin = |piece: usize| {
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
    (0..pieces.len()).map(twin).collect()
}

/// For each solution the least of those that a rotation, or with `mirrors` any motion, of the target turns it into.
pub fn classes(
    statement: &Statement,
    solutions: &BTreeSet<Solution>,
    mirrors: bool,
) -> BTreeMap<Solution, Solution> {
    let whole = Look { cells: statement.target.clone(), marks: Vec::new() };
    let least = whole.cells.iter().map(|site| site.0).min().unwrap();
    let (twins, mut motions) = (twins(statement), Vec::new());
    for (matrix, is_proper) in isometries(statement.grid).iter().filter(|motion| motion.1 || mirrors) {
        let Some(shift) = whole.shift_to(statement.grid, matrix, least) else { continue };
        let names = if *is_proper { (0..twins.len()).map(Some).collect() } else { twins.clone() };
        let is_kept = |&(from, colour): &(Cell, Option<char>)| {
            let to = apply(matrix, shift, from);
            statement.target.contains(&(to, colour))
                && statement.may_stay_empty(from) == statement.may_stay_empty(to)
                && statement.placed_on(from).map(|piece| names[piece]) == statement.placed_on(to).map(Some)
        };
        if statement.target.iter().all(is_kept) {
            motions.push((matrix, shift, names));
        }
    }
    let least_image = |solution: &Solution| {
        let images = motions.iter().filter_map(|(matrix, shift, names)| {
            let image =
                solution.iter().map(|(piece, look)| Some((names[*piece]?, look.moved(matrix, *shift))));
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
        (piece, statement.pieces[piece].look.moved(&motion.rotation, motion.shift))
    };
    placements.iter().map(placed).sorted().collect()
}
