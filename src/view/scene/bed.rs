//! The pieces of a packing, laid out apart on a printer's bed.

use super::mesh::{self, Mesh};
use super::palette::{Rgb, distinct};
use super::space::{Space, extent, mean, upright};
use crate::geometry::{Lattice, add, subtract, transform};
use crate::model::{Cell, Error, Packing, Piece};
use glam::{DQuat, DVec3, dvec3};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

/// In cells. On a wider bed, single precision would merge vertices.
const WIDEST: f64 = 2000.0;
/// Between two pieces, in cells.
const SPACING: f64 = 0.25;

/// A piece in millimetres with z up, and its least corner at the origin.
pub struct Print {
    pub name: String,
    pub colour: Rgb,
    pub mesh: Mesh,
    /// Where each copy goes on the bed.
    pub places: Vec<DVec3>,
}

/// Two pieces in neighbouring cells stand `clearance` apart. Both lengths are in millimetres.
pub fn lay_out(packing: &Packing, cell: f64, clearance: f64) -> Result<Vec<Print>, Error> {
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
    let (mut prints, mut sizes, mut area) = (Vec::new(), Vec::new(), 0.0);
    for (index, piece, copies) in pieces {
        let mut mesh = mesh::printed(space, &resting(packing, piece), clearance / cell / 2.0);
        if !space.tile.has_prisms() {
            topple(space, &mut mesh);
        }
        let [low, high] = extent(mesh.points.iter().copied().map(upright));
        mesh.points.iter_mut().for_each(|point| *point = (upright(*point) - low) * cell);
        let size = high - low + SPACING;
        area += size.x * size.y * copies as f64;
        sizes.extend(std::iter::repeat_n((prints.len(), size), copies));
        prints.push(Print { name: piece.name.clone(), colour: distinct(index), mesh, places: Vec::new() });
    }
    // Shelves, the deepest first, on a bed that is about square.
    sizes.sort_by(|a, b| b.1.y.total_cmp(&a.1.y));
    let (width, mut x, mut y, mut next_shelf) = (1.2 * f64::sqrt(area), 0.0, 0.0, 0.0);
    for (print, size) in sizes {
        if x > 0.0 && x + size.x > width {
            (x, y) = (0.0, next_shelf);
        }
        prints[print].places.push(dvec3(x, y, 0.0) * cell);
        (x, next_shelf) = (x + size.x, f64::max(next_shelf, y + size.y));
        if size.z.max(x).max(next_shelf) > WIDEST {
            let message = format!("the pieces need a bed more than {WIDEST} cells across");
            return Err(Error::input(message, "print fewer or smaller pieces at a time"));
        }
    }
    Ok(prints)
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
