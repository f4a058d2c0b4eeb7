//! The cells that touch a cell, and those that it passes when it slides.

use super::lattice::Lattice;
use super::motion::{add, subtract, transform};
use super::tilings::{Form, Side, TILINGS, Tile, Tiling};
use crate::model::{Cell, Grid};
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::sync::OnceLock;

const FACES: [Side; 2] = [("front", [0, 0, -1]), ("back", [0, 0, 1])];

/// The cells that are shifts of one.
struct Kind {
    home: Cell,
    /// Of a prism, the edges and then the front and the back.
    sides: Vec<Side>,
    /// Of a tetrahedron, from its centre. Each is opposite the side of its number.
    corners: Vec<Cell>,
}

fn kinds(tiling: &Tiling) -> Vec<Kind> {
    let plain = |home, sides| Kind { home, sides, corners: Vec::new() };
    let nearby = || iproduct!(-1..=1, -1..=1, -1..=1).map(Cell::from);
    let seeds = match tiling.form {
        Form::Prisms { kinds, .. } => {
            return kinds.iter().map(|&(home, edges)| plain(home, [edges, &FACES].concat())).collect();
        }
        Form::Balls => {
            let touching = nearby().filter(|step| step.iter().filter(|&&along| along != 0).count() == 2);
            return vec![plain([0; 3], touching.map(|step| ("", step)).collect())];
        }
        Form::Tetrahedra(seeds) => seeds,
    };
    let lattice = Lattice::of(tiling.solid);
    let centre = |corners: &[Cell; 4]| corners.iter().copied().fold([0; 3], add).map(|sum| sum / 4);
    let turned = iproduct!(lattice.turns().iter().chain(lattice.reflections()), seeds);
    let turned =
        turned.map(|(turn, seed)| seed.map(|corner| transform(turn, corner))).unique_by(centre).collect_vec();
    let shifts = nearby().map(|times| from_fn(|axis| times[axis] * tiling.period[axis]));
    let shifts = shifts.filter(|&shift| lattice.home(shift) == [0; 3]);
    let all = iproduct!(shifts, &turned)
        .map(|(shift, corners)| corners.map(|corner| add(corner, shift)))
        .collect_vec();
    let kind = |corners: &[Cell; 4]| {
        let across = |opposite: &Cell| {
            let shares_face = |other: &&[Cell; 4]| {
                corners.iter().all(|corner| other.contains(corner) != (corner == opposite))
            };
            (
                "",
                subtract(
                    centre(all.iter().find(shares_face).expect("the cells fill space")),
                    centre(corners),
                ),
            )
        };
        Kind {
            home: lattice.home(centre(corners)),
            sides: corners.iter().map(across).collect(),
            corners: corners.iter().map(|&corner| subtract(corner, centre(corners))).collect(),
        }
    };
    turned.iter().map(kind).unique_by(|kind| kind.home).collect()
}

/// What is no cell is taken for one of the last kind.
fn kind(grid: Grid, cell: Cell) -> &'static Kind {
    static KINDS: [OnceLock<Vec<Kind>>; TILINGS.len()] = [const { OnceLock::new() }; TILINGS.len()];
    let tiling = Tile::of(grid).tiling();
    let (kinds, home) =
        (KINDS[tiling.tile as usize].get_or_init(|| kinds(tiling)), Lattice::of(grid).home(cell));
    kinds.iter().find(|kind| kind.home == home).unwrap_or(&kinds[kinds.len() - 1])
}

/// The sides of a cell. Those of a prism are its edges, and then its front and back if the grid has layers.
pub fn sides(grid: Grid, cell: Cell) -> impl Iterator<Item = Side> + Clone {
    let sides = &kind(grid, cell).sides;
    sides[..sides.len() - if grid.is_flat() { FACES.len() } else { 0 }].iter().copied()
}

/// The corners of a tetrahedron, each opposite the one of its [`sides`] that has the same number.
pub fn corners(grid: Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    kind(grid, cell).corners.iter().map(move |&corner| add(cell, corner))
}

/// The shortest step along each line on which pieces slide. A flat grid slides as its layers do.
pub fn slides(grid: Grid) -> &'static [Cell] {
    Tile::of(grid).tiling().slides
}

/// The cells that must be free for one step of a cell: its goal, and those that touch both it and the goal.
pub fn swept(grid: Grid, cell: Cell, step: Cell) -> impl Iterator<Item = Cell> {
    let steps = sides(grid, cell).map(|side| side.1);
    let touches_goal = {
        let steps = steps.clone();
        move |&toward: &Cell| steps.clone().any(|other| add(step, other) == toward)
    };
    steps.filter(touches_goal).chain([step]).map(move |toward| add(cell, toward))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_the_model_and_with_itself() {
        for (&grid, (in_unit_box, neighbours)) in
            Grid::ALL.iter().zip([(1, 4), (1, 6), (1, 6), (2, 3), (1, 8), (2, 5), (1, 12), (24, 4), (5, 4)])
        {
            let tile = Tile::of(grid);
            assert_eq!(tile.block([1; 3]).count(), in_unit_box, "{grid:?}");
            assert_eq!(tile.block_ending(tile.block([2, 3, 4]).last().unwrap()), [2, 3, 4], "{grid:?}");
            for cell in tile.block([2; 3]) {
                assert_eq!(tile.cell_at(tile.position(cell).map(|along| along as i32)), cell, "{grid:?}");
                assert_eq!(kind(grid, cell).home, Lattice::of(grid).home(cell), "{grid:?}");
                let around = sides(grid, cell).map(|side| add(cell, side.1)).unique().collect_vec();
                assert_eq!(around.len(), neighbours, "{grid:?}");
                for other in around {
                    assert_eq!(grid.remedy_for(other), None, "{grid:?}");
                    assert!(sides(grid, other).any(|side| add(other, side.1) == cell), "{grid:?}");
                }
            }
        }
    }
}
