//! The motions that take a grid to itself.

use super::motion::{IDENTITY, Matrix, multiply};
use crate::model::{Cell, Grid};
use itertools::iproduct;
use std::array::from_fn;
use std::sync::LazyLock;

const QUARTER_X: Matrix = [[1, 0, 0], [0, 0, -1], [0, 1, 0]];
const QUARTER_Y: Matrix = [[0, 0, 1], [0, 1, 0], [-1, 0, 0]];
const QUARTER_Z: Matrix = [[0, -1, 0], [1, 0, 0], [0, 0, 1]];
/// On axes 60 degrees apart.
const SIXTH_Z: Matrix = [[0, -1, 0], [1, 1, 0], [0, 0, 1]];
/// A half turn about the line x = y.
const TURN_OVER: Matrix = [[0, 1, 0], [1, 0, 0], [0, 0, -1]];
const MIRROR_Z: Matrix = [[1, 0, 0], [0, 1, 0], [0, 0, -1]];

pub struct Lattice {
    rotations: Vec<Matrix>,
    /// How many of the rotations, from the first, are turns: on a flat grid, those within the plane.
    turn_count: usize,
    reflections: Vec<Matrix>,
    /// Shifts are multiples of this.
    period: Cell,
}

impl Lattice {
    pub fn of(grid: Grid) -> &'static Self {
        static LATTICES: LazyLock<[Lattice; 6]> = LazyLock::new(|| {
            [
                Lattice::flat(QUARTER_Z, 1),
                Lattice::solid(cube_rotations(), 1),
                Lattice::flat(SIXTH_Z, 1),
                Lattice::flat(SIXTH_Z, 3),
                Lattice::solid(prism_rotations(SIXTH_Z), 1),
                Lattice::solid(prism_rotations(SIXTH_Z), 3),
            ]
        });
        &LATTICES[match grid {
            Grid::Square => 0,
            Grid::Cube => 1,
            Grid::Hex => 2,
            Grid::Triangle => 3,
            Grid::HexLayers => 4,
            Grid::TriangleLayers => 5,
        }]
    }

    /// Within its plane, a piece that is turned over is a mirror image.
    fn flat(turn: Matrix, period: i32) -> Self {
        let rotations = prism_rotations(turn);
        let turn_count = rotations.len() / 2;
        Self {
            reflections: rotations[turn_count..].to_vec(),
            rotations,
            turn_count,
            period: [period, period, 1],
        }
    }

    fn solid(rotations: Vec<Matrix>, period: i32) -> Self {
        let reflections = rotations.iter().map(|rotation| multiply(rotation, &MIRROR_Z)).collect();
        Self { turn_count: rotations.len(), rotations, reflections, period: [period, period, 1] }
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
    pub fn poses(&self, flip: bool) -> &[Matrix] {
        if flip { self.rotations() } else { self.turns() }
    }

    /// The cell nearest the origin to which `cell` can be shifted.
    pub fn home(&self, cell: Cell) -> Cell {
        from_fn(|axis| cell[axis].rem_euclid(self.period[axis]))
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
    use itertools::Itertools;

    #[test]
    fn each_grid_has_a_group_of_the_right_order() {
        use Grid::*;
        for (grid, order) in
            [(Square, 8), (Cube, 48), (Hex, 12), (Triangle, 12), (HexLayers, 24), (TriangleLayers, 24)]
        {
            let lattice = Lattice::of(grid);
            let all: Vec<_> = lattice.turns().iter().chain(lattice.reflections()).unique().collect();
            assert_eq!(all.len(), order, "{grid:?}");
            assert!(iproduct!(&all, &all).all(|(a, b)| all.contains(&&multiply(a, b))), "{grid:?}");
        }
    }
}
