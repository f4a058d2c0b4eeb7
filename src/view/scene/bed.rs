//! The pieces of a packing, laid out apart on a printer's bed.

use super::mesh::{self, Mesh};
use super::palette::{Rgb, distinct};
use super::space::{Space, extent, mean, upright};
use crate::geometry::{Lattice, add, subtract, transform};
use crate::model::{Cell, Error, Packing, Piece};
use glam::{DQuat, DVec3, dvec3};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// In cells. On a wider bed, single precision would merge vertices.
const WIDEST: f64 = 2000.0;
/// Between two pieces, in cells.
const SPACING: f64 = 0.25;
/// In millimetres. It keeps rounding from refusing an exact fit.
const SLACK: f64 = 1e-6;

/// A piece in millimetres with z up, and its least corner at the origin.
#[derive(Clone)]
pub struct Print {
    pub name: String,
    pub colour: Rgb,
    pub mesh: Mesh,
    /// Where each copy goes on the bed.
    pub places: Vec<DVec3>,
}

/// Each piece that has copies, with a place for each that is not yet chosen. Two pieces in neighbouring cells stand
/// `clearance` apart. Both lengths are in millimetres.
pub fn prints(packing: &Packing, cell: f64, clearance: f64) -> Result<Vec<Print>, Error> {
    let pieces =
        packing.pieces.iter().enumerate().map(|(index, piece)| (index, piece, copies(packing, piece)));
    let pieces = pieces.filter(|&(_, _, copies)| copies > 0).collect_vec();
    let cells = pieces.iter().map(|(_, piece, copies)| piece.cells.len().saturating_mul(*copies));
    let (space, most) = (Space::of(packing.grid), mesh::most_cells(Space::of(packing.grid)));
    match cells.fold(0, usize::saturating_add) {
        0 => return Err(Error::input("the puzzle has no pieces to print", "give a piece at least one copy")),
        cells if cells <= most => {}
        _ => {
            let message = format!("the pieces have more than {most} cells, with their copies");
            return Err(Error::input(message, "print fewer copies at a time"));
        }
    }
    let print = |(index, piece, copies): (usize, &Piece, usize)| {
        let mut mesh = mesh::printed(space, &resting(packing, piece), clearance / cell / 2.0);
        if !space.tile.has_prisms() {
            topple(space, &mut mesh);
        }
        let [low, _] = extent(mesh.points.iter().copied().map(upright));
        mesh.points.iter_mut().for_each(|point| *point = (upright(*point) - low) * cell);
        Print { name: piece.name.clone(), colour: distinct(index), mesh, places: vec![DVec3::ZERO; copies] }
    };
    Ok(pieces.into_iter().map(print).collect())
}

/// The pieces on shelves, the deepest first: on as many beds of this width and depth as they need, or else on one that
/// is about square.
pub fn lay_out(mut prints: Vec<Print>, cell: f64, bed: Option<[f64; 2]>) -> Result<Vec<Vec<Print>>, Error> {
    let (gap, mut sizes) = (SPACING * cell, Vec::new());
    for (index, print) in prints.iter_mut().enumerate() {
        bed.map_or(Ok(()), |bed| turn_to_fit(print, cell, bed))?;
        let size = extent(print.mesh.points.iter().copied())[1] + gap;
        sizes.extend(print.places.drain(..).map(|_| (index, size)));
    }
    sizes.sort_by(|a, b| b.1.y.total_cmp(&a.1.y));
    let area: f64 = sizes.iter().map(|(_, size)| size.x * size.y).sum();
    let [width, depth] =
        bed.map_or([1.2 * area.sqrt(), f64::INFINITY], |bed| bed.map(|side| side + gap + SLACK));
    let (mut beds, mut x, mut y, mut next_shelf) = (vec![BTreeMap::new()], 0.0, 0.0, 0.0);
    for (index, size) in sizes {
        if x > 0.0 && x + size.x > width {
            (x, y) = (0.0, next_shelf);
        }
        if y > 0.0 && y + size.y > depth {
            beds.push(BTreeMap::new());
            (x, y, next_shelf) = (0.0, 0.0, 0.0);
        }
        let last = beds.len() - 1;
        beds[last].entry(index).or_insert_with(|| prints[index].clone()).places.push(dvec3(x, y, 0.0));
        (x, next_shelf) = (x + size.x, f64::max(next_shelf, y + size.y));
        if size.z.max(x).max(next_shelf) > WIDEST * cell {
            let message = format!("the pieces need a bed more than {WIDEST} cells across");
            return Err(Error::input(message, "print fewer or smaller pieces at a time"));
        }
    }
    Ok(beds.into_iter().map(|bed| bed.into_values().collect()).collect())
}

/// Gives a piece a quarter turn on the bed, if only that makes it fit.
fn turn_to_fit(print: &mut Print, cell: f64, [width, depth]: [f64; 2]) -> Result<(), Error> {
    let size = extent(print.mesh.points.iter().copied())[1];
    let [straight, turned] =
        [[size.x, size.y], [size.y, size.x]].map(|[x, y]| f64::min((width + SLACK) / x, (depth + SLACK) / y));
    if straight.max(turned) < 1.0 {
        let message = format!(
            "piece `{}` is {:.0} by {:.0} mm, and does not fit on the bed",
            print.name, size.x, size.y
        );
        let fitting = (10.0 * cell * straight.max(turned)).floor() / 10.0;
        return Err(Error::input(message, format!("use a cell of about {fitting} mm or less")));
    } else if straight < 1.0 {
        print.mesh.points.iter_mut().for_each(|point| *point = dvec3(size.y - point.y, point.x, point.z));
    }
    Ok(())
}

/// Of a range, as many as a solution could use.
fn copies(packing: &Packing, piece: &Piece) -> usize {
    (packing.target.len() / piece.cells.len()).max(1).min(piece.max as usize).max(piece.min as usize)
}

/// The piece near the origin, turned so that the fewest cells overhang and then to lie lowest. The bed is behind it.
fn resting(packing: &Packing, piece: &Piece) -> Vec<Cell> {
    let lattice = Lattice::of(packing.grid);
    let shift = subtract(lattice.home(piece.cells[0]), piece.cells[0]);
    let turned = |turn| piece.cells.iter().map(|&cell| transform(turn, add(cell, shift))).collect_vec();
    let awkwardness = |cells: &Vec<Cell>| {
        let filled: FxHashSet<&Cell> = cells.iter().collect();
        let (top, bed) = cells.iter().map(|cell| cell[2]).minmax().into_option().unwrap_or_default();
        let overhangs = |cell: &&Cell| cell[2] < bed && !filled.contains(&add(**cell, [0, 0, 1]));
        (cells.iter().filter(overhangs).count(), bed - top)
    };
    let turns =
        if Space::of(packing.grid).tile.has_prisms() { lattice.turns() } else { &lattice.turns()[..1] };
    turns.iter().map(turned).min_by_key(awkwardness).unwrap_or_default()
}

/// Turns a piece that has no layers, so that its middle is as near to the bed as the grid's directions allow.
fn topple(space: Space, mesh: &mut Mesh) {
    let middle = mean(&mesh.points);
    let height =
        |down: &DVec3| mesh.points.iter().map(|&point| (1e6 * down.dot(point - middle)) as i64).max();
    let steps =
        iproduct!(-1..=1, -1..=1, -1..=1).filter_map(|step| space.centre(step.into()).try_normalize());
    let turn = DQuat::from_rotation_arc(steps.min_by_key(height).unwrap_or(DVec3::Z), DVec3::Z);
    mesh.points.iter_mut().for_each(|point| *point = turn * *point);
}
