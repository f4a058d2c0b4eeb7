//! Counts packings on any grid by trying everything, with geometry derived from distances alone.

use crate::model::{Cell, Grid, Packing, Piece};
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::collections::BTreeSet;

type Matrix = [[i32; 3]; 3];

/// A piece somewhere: its cells with their colours, and its marks, each between two cells.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Look(Vec<(Cell, u32)>, Vec<(Cell, Cell, usize)>);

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
fn isometries(grid: Grid) -> Vec<(Matrix, bool)> {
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
    fn of(piece: &Piece) -> Self {
        let marks = piece.marks.iter().map(|mark| {
            let cell = piece.cells[mark.cell];
            (cell, from_fn(|axis| cell[axis] + mark.toward[axis]), mark.label)
        });
        Self(piece.cells.iter().copied().zip(piece.colours.iter().copied()).collect(), marks.collect())
    }

    fn moved(&self, matrix: &Matrix, shift: Cell) -> Self {
        let to = |cell| apply(matrix, shift, cell);
        let marks = self.1.iter().map(|&(from, across, label)| (to(from), to(across), label));
        Self(
            self.0.iter().map(|&(cell, colour)| (to(cell), colour)).sorted().collect(),
            marks.sorted().collect(),
        )
    }

    /// The shift that puts the least of the turned cells on `cell`, if it keeps to the grid.
    fn shift_to(&self, grid: Grid, matrix: &Matrix, cell: Cell) -> Option<Cell> {
        let least = self.0.iter().map(|&(cell, _)| apply(matrix, [0; 3], cell)).min()?;
        let shift: Cell = from_fn(|axis| cell[axis] - least[axis]);
        (!is_triangular(grid) || (shift[0] % 3, shift[1] % 3) == (0, 0)).then_some(shift)
    }
}

struct Search<'a> {
    packing: &'a Packing,
    placements: Vec<(usize, Look)>,
    chosen: Vec<usize>,
    found: Vec<Vec<usize>>,
    steps_left: usize,
}

impl Search<'_> {
    fn fill(&mut self, open: &[Cell], holes: u32) -> Option<()> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let Packing { pieces, target, partners, .. } = self.packing;
        let copies = self.chosen.iter().map(|&index| self.placements[index].0).counts();
        let copies = |piece: usize| copies.get(&piece).map_or(0, |&count| count as u32);
        let Some(&first) = open.first() else {
            if (0..pieces.len()).all(|piece| copies(piece) >= pieces[piece].min) {
                self.found.push(self.chosen.iter().copied().sorted().collect());
            }
            return Some(());
        };
        if holes > 0 && target.iter().any(|site| site.cell == first && site.optional) {
            self.fill(&open[1..], holes - 1)?;
        }
        for index in 0..self.placements.len() {
            let (piece, Look(cells, marks)) = &self.placements[index];
            let shown = self.chosen.iter().flat_map(|&other| &self.placements[other].1.1);
            if cells[0].0 == first
                && copies(*piece) < pieces[*piece].max
                && cells.iter().all(|(cell, _)| open.contains(cell))
                && iproduct!(marks, shown).all(|(a, b)| (a.0, a.1) != (b.1, b.0) || partners[a.2] == b.2)
            {
                let rest =
                    open.iter().copied().filter(|&cell| cells.iter().all(|own| own.0 != cell)).collect_vec();
                self.chosen.push(index);
                self.fill(&rest, holes)?;
                self.chosen.pop();
            }
        }
        Some(())
    }
}

/// The raw count, and those up to rotation and symmetry, unless the search takes too many steps.
pub fn counts(packing: &Packing, most_steps: usize) -> Option<[usize; 3]> {
    let (grid, pieces, all) = (packing.grid, &packing.pieces, isometries(packing.grid));
    let site = |cell: Cell| packing.target.iter().find(|site| site.cell == cell);
    let looks = |look: &Look, cells: &[Cell]| -> BTreeSet<Look> {
        let poses = all.iter().filter(|(_, is_proper)| *is_proper || (grid.is_flat() && packing.flip));
        iproduct!(poses, cells)
            .filter_map(|((m, _), &cell)| Some(look.moved(m, look.shift_to(grid, m, cell)?)))
            .collect()
    };
    let fits = |piece: usize, Look(cells, marks): &Look| {
        let Some(sites) = cells.iter().map(|&(cell, _)| site(cell)).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let agree = |a: u32, b: u32| a == 0 || b == 0 || packing.colour_fits.contains(&(a, b));
        [None, Some(piece)].iter().any(|owner| sites.iter().all(|site| site.reserved_for == *owner))
            && cells.iter().zip(sites).all(|(cell, site)| agree(cell.1, site.colour))
            && marks
                .iter()
                .all(|mark| site(mark.1).is_some() || packing.border.is_none_or(|label| label == mark.2))
    };
    let cells = packing.target().sorted().collect_vec();
    let placements = (0..pieces.len())
        .flat_map(|piece| looks(&Look::of(&pieces[piece]), &cells).into_iter().map(move |look| (piece, look)))
        .filter(|(piece, look)| fits(*piece, look));
    let placements = placements.collect();
    let mut search = Search { packing, placements, chosen: vec![], found: vec![], steps_left: most_steps };
    search.fill(&cells, packing.holes.unwrap_or(u32::MAX))?;

    let kind = |piece: &Piece, look: Look| (looks(&look, &[[1, 1, 0], [2, 2, 0]]), piece.min, piece.max);
    let kinds = pieces.iter().map(|piece| kind(piece, Look::of(piece))).collect_vec();
    let twin = |piece: usize| {
        let image =
            kind(&pieces[piece], Look::of(&pieces[piece]).moved(&[[0, 1, 0], [1, 0, 0], [0, 0, 1]], [0; 3]));
        let rank = kinds[..piece].iter().filter(|&other| *other == kinds[piece]).count();
        kinds.iter().positions(|other| *other == image).nth(rank)
    };
    let twins: Option<Vec<usize>> = (0..pieces.len()).map(twin).collect();
    let whole = Look(cells.iter().map(|&cell| (cell, 0)).collect(), Vec::new());
    let permutation = |(matrix, is_proper): &(Matrix, bool)| -> Option<Vec<usize>> {
        let shift = whole.shift_to(grid, matrix, cells[0])?;
        let names = if *is_proper { (0..pieces.len()).collect() } else { twins.clone()? };
        for from in &packing.target {
            let kept = (from.optional, from.colour, from.reserved_for.map(|piece| names[piece]));
            site(apply(matrix, shift, from.cell))
                .filter(|to| (to.optional, to.colour, to.reserved_for) == kept)?;
        }
        let image = |(piece, look): &(usize, Look)| (names[*piece], look.moved(matrix, shift));
        Some(
            search
                .placements
                .iter()
                .map(|one| search.placements.binary_search(&image(one)).unwrap())
                .collect(),
        )
    };
    let classes = |with_mirrors: bool| {
        let group =
            all.iter().filter(|motion| motion.1 || with_mirrors).filter_map(permutation).collect_vec();
        let least = |solution: &Vec<usize>| {
            group
                .iter()
                .map(|images| solution.iter().map(|&index| images[index]).sorted().collect_vec())
                .min()
        };
        search.found.iter().map(least).unique().count()
    };
    Some([search.found.len(), classes(false), classes(true)])
}
