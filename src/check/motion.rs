//! Rigid motions, recognised by what they keep rather than looked up in a list.

use crate::model::{Cell, Grid, Motion, Packing};
use std::array::from_fn;

pub type Matrix = [[i32; 3]; 3];

/// Whether a piece of this packing may be moved so. If not, completes "its motion ...".
pub fn check(packing: &Packing, motion: &Motion) -> Result<(), &'static str> {
    let Motion { rotation, shift } = motion;
    let grid = packing.grid;
    let rules = [
        (keeps_distances(grid, rotation), "stretches or shears the piece"),
        (determinant(rotation) == 1, "mirrors the piece"),
        (!grid.is_flat() || (rotation[2][..2] == [0, 0] && shift[2] == 0), "leaves the plane of the grid"),
        (!grid.is_flat() || packing.flip || rotation[2][2] == 1, "turns a one-sided piece over"),
        (
            !matches!(grid, Grid::Triangle | Grid::TriangleLayers) || (shift[0] % 3, shift[1] % 3) == (0, 0),
            "shifts the piece off the grid of triangles",
        ),
    ];
    rules.iter().find(|(kept, _)| !kept).map_or(Ok(()), |&(_, broken)| Err(broken))
}

/// Whether a matrix is one of the 24 turns of a cube.
pub fn is_turn(matrix: &Matrix) -> bool {
    keeps_distances(Grid::Cube, matrix) && determinant(matrix) == 1
}

/// Every matrix that [`check`] accepts. One that keeps distances takes each axis to a unit step, and on every
/// grid the coordinates of a unit step are -1, 0 or 1.
pub fn rotations(packing: &Packing) -> Vec<Matrix> {
    (0..3_i32.pow(9))
        .map(|code| from_fn(|row| from_fn(|column| code / 3_i32.pow((3 * row + column) as u32) % 3 - 1)))
        .filter(|&rotation| check(packing, &Motion { rotation, shift: [0; 3] }).is_ok())
        .collect()
}

/// Where a motion takes a cell, unless that is beyond the range of coordinates.
pub fn apply(motion: &Motion, cell: Cell) -> Option<Cell> {
    let coordinate = |axis: usize| {
        let turned: i128 = (0..3).map(|k| i128::from(motion.rotation[axis][k]) * i128::from(cell[k])).sum();
        i32::try_from(turned + i128::from(motion.shift[axis])).ok()
    };
    Some([coordinate(0)?, coordinate(1)?, coordinate(2)?])
}

/// The only motion with this rotation that could take `from` onto `to`: a shift keeps the order of cells, so
/// it takes the least to the least.
pub fn aligning(rotation: Matrix, from: &[Cell], to: &[Cell]) -> Option<Motion> {
    let turn = Motion { rotation, shift: [0; 3] };
    let (start, end) = (from.iter().map(|&cell| apply(&turn, cell)).min()??, to.iter().min()?);
    let step = |axis: usize| end[axis].checked_sub(start[axis]);
    Some(Motion { rotation, shift: [step(0)?, step(1)?, step(2)?] })
}

/// A linear map keeps all distances if it keeps the inner products of the axes.
fn keeps_distances(grid: Grid, matrix: &Matrix) -> bool {
    let axis = |k: usize| from_fn(|row| i128::from(row == k));
    let image = |k: usize| from_fn(|row| i128::from(matrix[row][k]));
    let product = |a, b| twice_inner_product(grid, a, b);
    (0..3).all(|i| (i..3).all(|j| product(image(i), image(j)) == product(axis(i), axis(j))))
}

fn twice_inner_product(grid: Grid, a: [i128; 3], b: [i128; 3]) -> i128 {
    let square = 2 * (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
    match grid {
        Grid::Square | Grid::Cube => square,
        // The cosine of the 60 degrees between x and y is a half.
        Grid::Hex | Grid::Triangle | Grid::HexLayers | Grid::TriangleLayers => {
            square + a[0] * b[1] + a[1] * b[0]
        }
    }
}

fn determinant(matrix: &Matrix) -> i128 {
    let at = |row: usize, column: usize| i128::from(matrix[row][column % 3]);
    (0..3).map(|k| at(0, k) * (at(1, k + 1) * at(2, k + 2) - at(1, k + 2) * at(2, k + 1))).sum()
}
