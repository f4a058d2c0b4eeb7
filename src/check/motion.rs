//! Rigid motions, recognised by what they keep rather than looked up in a list.

use crate::model::{Cell, Grid, Motion, Packing, Piece};
use itertools::iproduct;
use std::array::from_fn;

pub type Matrix = [[i32; 3]; 3];

/// Whether a piece of this packing may be moved so. If not, completes "its motion ...".
pub fn check(packing: &Packing, piece: &Piece, motion: &Motion) -> Result<(), &'static str> {
    let Motion { rotation, shift } = motion;
    let grid = packing.grid;
    let keeps_direction =
        rotation[1] == [0, 1, 0] && (rotation[0] == [1, 0, 0] || grid.is_flat() && rotation[2][2] == -1);
    let rules = [
        (keeps_distances(grid, rotation), "stretches or shears the piece"),
        (determinant(rotation) > 0, "mirrors the piece"),
        (!grid.is_flat() || (rotation[2][..2] == [0, 0] && shift[2] == 0), "leaves the plane of the grid"),
        (!grid.is_flat() || piece.flip || rotation[2][2] == 1, "turns a one-sided piece over"),
        (piece.rotate || keeps_direction, "turns a piece that must keep its direction"),
        (keeps_cells(grid, *shift), "shifts the piece off the cells of the grid"),
    ];
    rules.iter().find(|(kept, _)| !kept).map_or(Ok(()), |&(_, broken)| Err(broken))
}

/// Whether a matrix is one of the 24 turns of a cube.
pub fn is_turn(matrix: &Matrix) -> bool {
    keeps_distances(Grid::Cube, matrix) && determinant(matrix) == 1
}

/// The cell nearest the origin to which a cell can be shifted. Any shift from one ball to another will do.
pub fn home(grid: Grid, cell: Cell) -> Cell {
    let [x, y, z] = cell;
    match grid {
        Grid::Triangle | Grid::TriangleLayers => [x.rem_euclid(3), y.rem_euclid(3), 0],
        Grid::Rhombic => cell.map(|along| along.rem_euclid(8)),
        // The cubes of a shift have an even sum.
        Grid::TetraOcta => [
            x.rem_euclid(4),
            y.rem_euclid(4),
            (z.rem_euclid(8) + 4 * (x.rem_euclid(8) / 4 + y.rem_euclid(8) / 4)) % 8,
        ],
        Grid::Square | Grid::Cube | Grid::Hex | Grid::HexLayers | Grid::Sphere => [0; 3],
    }
}

/// The cell that this one is, where the ends of the target are joined.
pub fn wrapped(packing: &Packing, cell: Cell) -> Cell {
    from_fn(|axis| cell[axis].checked_rem_euclid(packing.wrap[axis]).unwrap_or(cell[axis]))
}

/// Whether a matrix takes each way round the target to a way round it.
pub fn keeps_wrap(packing: &Packing, rotation: &Matrix) -> bool {
    let round = |axis: usize| from_fn(|k| if k == axis { packing.wrap[k] } else { 0 });
    (0..3).all(|axis| {
        wrapped(packing, moved(&Motion { rotation: *rotation, shift: [0; 3] }, round(axis))) == [0; 3]
    })
}

pub fn keeps_cells(grid: Grid, shift: Cell) -> bool {
    home(grid, shift) == [0; 3]
}

/// The rotations of a grid, sorted. Those of a flat one include the turns that lay it face down.
pub fn rotations(grid: Grid) -> Vec<Matrix> {
    let keeps_plane = |matrix: &Matrix| !grid.is_flat() || matrix[2][..2] == [0, 0];
    isometries(grid).into_iter().filter(|matrix| determinant(matrix) > 0 && keeps_plane(matrix)).collect()
}

/// Those of the `rotations` that [`check`] accepts for a piece.
pub fn allowed(packing: &Packing, piece: &Piece, rotations: &[Matrix]) -> impl Iterator<Item = Matrix> {
    let is_allowed = |&rotation: &Matrix| check(packing, piece, &Motion { rotation, shift: [0; 3] }).is_ok();
    rotations.iter().copied().filter(is_allowed)
}

/// The two halves of a grid's symmetries. On a flat grid, turning it over is the mirror.
pub fn turns_and_mirrors(grid: Grid) -> [Vec<Matrix>; 2] {
    let half = |sign: i32| {
        let belongs = |matrix: &Matrix| match grid.is_flat() {
            true => determinant(matrix) == 1 && matrix[2] == [0, 0, sign],
            false => determinant(matrix).signum() == sign.into(),
        };
        isometries(grid).into_iter().filter(belongs).collect()
    };
    [half(1), half(-1)]
}

/// The matrices that keep distances, sorted. Each takes every axis to a unit step, which on any grid is short.
///
/// On spheres the steps may also be in thirds.
fn isometries(grid: Grid) -> Vec<Matrix> {
    let mut matrices = Vec::new();
    for (scale, squared) in [(1, 2), (2, 18)] {
        let steps = iproduct!(-scale..=scale, -scale..=scale, -scale..=scale).map(Cell::from);
        let is_unit =
            |step: &Cell| twice_inner_product(grid, step.map(i128::from), step.map(i128::from)) == squared;
        let units: Vec<Cell> =
            steps.filter(|step| (scale == 1 || grid == Grid::Sphere) && is_unit(step)).collect();
        let all = iproduct!(&units, &units, &units).map(|(x, y, z)| from_fn(|row| [x[row], y[row], z[row]]));
        matrices.extend(all.filter(|matrix| keeps_distances(grid, matrix)));
    }
    matrices.sort_unstable();
    matrices
}

/// The steps whose coordinates are -1, 0 or 1, sorted.
pub fn short_steps() -> impl Iterator<Item = Cell> {
    (0..27).map(|code| [code / 9 - 1, code / 3 % 3 - 1, code % 3 - 1])
}

/// As [`apply`], for a cell and a motion made from the puzzle alone. The limits keep those far from overflow.
pub fn moved(motion: &Motion, [x, y, z]: Cell) -> Cell {
    let moved = plus(motion.rotation.map(|row| row[0] * x + row[1] * y + row[2] * z), motion.shift);
    if motion.divisor() == 1 { moved } else { moved.map(|along| along / 3) }
}

pub fn plus(a: Cell, b: Cell) -> Cell {
    from_fn(|axis| a[axis] + b[axis])
}

pub fn minus(a: Cell, b: Cell) -> Cell {
    from_fn(|axis| a[axis] - b[axis])
}

/// Where a motion takes a cell, unless that is not whole or is beyond the range of coordinates.
pub fn apply(motion: &Motion, cell: Cell) -> Option<Cell> {
    let ([x, y, z], divisor) = (turned(&motion.rotation, cell), motion.divisor());
    let coordinate = |turned: i128, axis: usize| {
        let moved = i32::try_from(turned + i128::from(motion.shift[axis])).ok()?;
        if divisor == 1 { Some(moved) } else { (moved % 3 == 0).then_some(moved / 3) }
    };
    Some([coordinate(x, 0)?, coordinate(y, 1)?, coordinate(z, 2)?])
}

fn turned(matrix: &Matrix, cell: Cell) -> [i128; 3] {
    matrix.map(|row| (0..3).map(|k| i128::from(row[k]) * i128::from(cell[k])).sum())
}

/// The only motion with this rotation that could take `from` onto `to`: a shift keeps the order of cells, so
/// it takes the least to the least.
pub fn aligning(rotation: Matrix, from: &[Cell], to: &[Cell]) -> Option<Motion> {
    let (start, end) = (from.iter().map(|&cell| turned(&rotation, cell)).min()?, to.iter().min()?);
    let divisor = i128::from(Motion { rotation, shift: [0; 3] }.divisor());
    let step = |axis: usize| i32::try_from(divisor * i128::from(end[axis]) - start[axis]).ok();
    Some(Motion { rotation, shift: [step(0)?, step(1)?, step(2)?] })
}

/// A linear map keeps all distances if it keeps the inner products of the axes.
fn keeps_distances(grid: Grid, matrix: &Matrix) -> bool {
    let axis = |k: usize| from_fn(|row| i128::from(row == k));
    let image = |k: usize| from_fn(|row| i128::from(matrix[row][k]));
    let product = |a, b| twice_inner_product(grid, a, b);
    let divisor =
        if grid == Grid::Sphere { Motion { rotation: *matrix, shift: [0; 3] }.divisor() } else { 1 };
    (0..3).all(|i| {
        (i..3).all(|j| product(image(i), image(j)) == i128::from(divisor.pow(2)) * product(axis(i), axis(j)))
    })
}

pub fn twice_inner_product(grid: Grid, a: [i128; 3], b: [i128; 3]) -> i128 {
    let square = 2 * (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
    match grid {
        Grid::Square | Grid::Cube | Grid::Sphere | Grid::Rhombic | Grid::TetraOcta => square,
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
