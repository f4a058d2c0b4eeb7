//! The motions that take a grid to itself.

use super::motion::{IDENTITY, Matrix, multiply};
use super::tilings::{Form, QUARTER_Z, Tile, Tiling};
use crate::model::{Cell, Grid, Piece};
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::sync::OnceLock;

const QUARTER_X: Matrix = [[1, 0, 0], [0, 0, -1], [0, 1, 0]];
const QUARTER_Y: Matrix = [[0, 0, 1], [0, 1, 0], [-1, 0, 0]];
/// A half turn about the line x = y.
const TURN_OVER: Matrix = [[0, 1, 0], [1, 0, 0], [0, 0, -1]];
const MIRROR_Z: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, -1]];
/// Three times the turn by 60 degrees within a hexagonal layer of balls. The layers beside it would leave the grid.
const HEX_TURN: Matrix = [[2, -1, 2], [2, 2, -1], [-1, 2, 2]];

pub struct Lattice {
    rotations: Vec<Matrix>,
    /// How many of the rotations, from the first, are turns: on a flat grid, those within the plane.
    turn_count: usize,
    reflections: Vec<Matrix>,
    tiling: &'static Tiling,
}

impl Lattice {
    pub fn of(grid: Grid) -> &'static Self {
        static LATTICES: [OnceLock<Lattice>; Grid::ALL.len()] = [const { OnceLock::new() }; Grid::ALL.len()];
        LATTICES[grid as usize].get_or_init(|| {
            let tiling = Tile::of(grid).tiling();
            if grid.is_flat() { Self::flat(tiling) } else { Self::solid(tiling) }
        })
    }

    /// Within its plane, a piece that is turned over is a mirror image.
    fn flat(tiling: &'static Tiling) -> Self {
        let rotations = prism_rotations(tiling.turn.unwrap_or(QUARTER_Z));
        let turn_count = rotations.len() / 2;
        Self { reflections: rotations[turn_count..].to_vec(), rotations, turn_count, tiling }
    }

    fn solid(tiling: &'static Tiling) -> Self {
        let mut rotations = tiling.turn.map_or_else(cube_rotations, prism_rotations);
        if matches!(tiling.form, Form::Balls) {
            let in_layers =
                iproduct!(&rotations, &rotations).map(|(a, b)| multiply(a, &multiply(&HEX_TURN, b)));
            rotations.extend(in_layers.unique().collect_vec());
        }
        let reflections = rotations.iter().map(|rotation| multiply(rotation, &MIRROR_Z)).collect();
        Self { turn_count: rotations.len(), rotations, reflections, tiling }
    }

    /// Whether every motion keeps the whole grid, so that they form a group. Some of the balls' keep only some shapes.
    pub fn is_group(&self) -> bool {
        !matches!(self.tiling.form, Form::Balls)
    }

    /// Every rotation in space, the identity first. For cubes this is the order of the fixed pose.
    pub fn rotations(&self) -> &[Matrix] {
        &self.rotations
    }

    /// The rotations, without those that turn a flat grid over.
    pub fn turns(&self) -> &[Matrix] {
        &self.rotations[..self.turn_count]
    }

    /// The other half of the grid's symmetries, beside [`Self::turns`].
    pub fn reflections(&self) -> &[Matrix] {
        &self.reflections
    }

    /// The rotations that a piece may undergo.
    pub fn poses(&self, piece: &Piece) -> Vec<Matrix> {
        let (turns, flips) = self.rotations.split_at(self.turn_count);
        let flips = flips.iter().filter(|flip| piece.flip && (piece.rotate || flip[1] == IDENTITY[1]));
        turns[..if piece.rotate { turns.len() } else { 1 }].iter().chain(flips).copied().collect()
    }

    /// The cell nearest the origin to which `cell` can be shifted.
    pub fn home(&self, cell: Cell) -> Cell {
        let Tiling { period, has_even_shifts, .. } = self.tiling;
        let mut home: Cell = from_fn(|axis| cell[axis].rem_euclid(period[axis]));
        if *has_even_shifts {
            home[2] += period[2] * (0..3).fold(0, |odd, axis| odd ^ cell[axis].div_euclid(period[axis]) & 1);
        }
        home
    }
}

/// The identity, `matrix`, its square and so on.
fn powers(matrix: Matrix) -> Vec<Matrix> {
    let next = |power: &Matrix| Some(multiply(&matrix, power)).filter(|next| *next != IDENTITY);
    std::iter::successors(Some(IDENTITY), next).collect()
}

fn prism_rotations(turn: Matrix) -> Vec<Matrix> {
    iproduct!([IDENTITY, TURN_OVER], powers(turn)).map(|(side, turn)| multiply(&turn, &side)).collect()
}

/// Spins about x, each followed by a turn that points x in one of six directions.
fn cube_rotations() -> Vec<Matrix> {
    let about_z = powers(QUARTER_Z);
    let aims = powers(QUARTER_Y).into_iter().chain([about_z[1], about_z[3]]);
    iproduct!(aims, powers(QUARTER_X)).map(|(aim, spin)| multiply(&aim, &spin)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn balls_have_120_rotations() {
        let lattice = Lattice::of(Grid::Sphere);
        assert_eq!(
            [lattice.turns(), lattice.reflections()].map(|half| half.iter().unique().count()),
            [120; 2]
        );
    }

    #[test]
    fn each_grid_has_a_group_of_the_right_order() {
        use Grid::*;
        for (grid, order) in [
            (Square, 8),
            (Cube, 48),
            (Hex, 12),
            (Triangle, 12),
            (HexLayers, 24),
            (TriangleLayers, 24),
            (Rhombic, 48),
            (TetraOcta, 48),
        ] {
            let lattice = Lattice::of(grid);
            let all: Vec<_> = lattice.turns().iter().chain(lattice.reflections()).unique().collect();
            assert_eq!(all.len(), order, "{grid:?}");
            assert!(iproduct!(&all, &all).all(|(a, b)| all.contains(&&multiply(a, b))), "{grid:?}");
        }
    }
}
