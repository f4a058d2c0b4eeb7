//! Checks foldings and walks. The solver turns frames in space; the seams here come from zipping the outline.

mod replay;
pub(crate) mod wrapping;
mod zip;

use super::flaw::{Flaw, require};
use crate::model::net::{BoxSize, Folding, NetFace, NetMap, Transition, Walk};
use std::array::from_fn;
use wrapping::Patch;
use zip::{Layout, Seams};

impl NetMap {
    /// Verifies a folding from any source: its squares, where they land, and its transitions.
    ///
    /// # Errors
    /// The first flaw.
    pub fn check_folding(&self, folding: &Folding) -> Result<(), Flaw> {
        seams(self, folding).map(drop)
    }

    /// Replays a walk, on the flat map or on a folding, which is verified too.
    ///
    /// # Errors
    /// The first flaw.
    pub fn check_walk(&self, folding: Option<&Folding>, walk: &Walk) -> Result<(), Flaw> {
        replay::check(self, folding.map(|folding| seams(self, folding)).transpose()?.as_ref(), walk)
    }
}

/// Confirms that six squares, given by their top left cells, are no net of the cube.
pub(crate) fn check_no_cube_net(corners: &[(usize, usize)], side: usize) -> Result<(), Flaw> {
    let zipped = Layout::new(corners.to_vec(), side).zip(|_, _| 3);
    require!(zipped.is_none(), "the outline zips up into a cube");
    Ok(())
}

/// Checks the folding, and returns the seams that zipping finds.
fn seams(map: &NetMap, folding: &Folding) -> Result<Seams, Flaw> {
    let Folding { size, face_size, faces, .. } = folding;
    check_squares(map, faces, *face_size)?;
    let patch = |face: &NetFace| Patch {
        cell: [face.column / face_size, face.row / face_size].map(|place| place as i64),
        origin: face.origin,
        axes: [face.right, face.down],
    };
    wrapping::check(size.0, &faces.iter().map(patch).collect::<Vec<_>>())?;
    for (index, face) in faces.iter().enumerate() {
        check_normal(index, face, *size)?;
    }
    // Three squares meet at a corner of the box, which on a cube is everywhere.
    let squares_round = |square: usize, side: usize| {
        let NetFace { origin, right, down, .. } = faces[square];
        let (across, below) = [(1, 1), (0, 1), (0, 0), (1, 0)][side];
        let at = |axis: usize| origin[axis] + across * right[axis] + below * down[axis];
        if (0..3).all(|axis| at(axis) == 0 || at(axis) == size.0[axis]) { 3 } else { 4 }
    };
    let layout = Layout::new(faces.iter().map(|face| (face.row, face.column)).collect(), *face_size);
    let seams = layout.zip(squares_round).ok_or_else(|| Flaw::new("the outline does not zip up"))?;
    check_transitions(&folding.transitions, &seams)?;
    Ok(seams)
}

/// The squares lie on one grid and cover the map exactly.
fn check_squares(map: &NetMap, faces: &[NetFace], side: usize) -> Result<(), Flaw> {
    let cells = map.cells().count();
    let covered = side.checked_mul(side).and_then(|square| square.checked_mul(faces.len()));
    require!(covered == Some(cells), "{} squares of side {side} do not make {cells} cells", faces.len());
    for (index, &NetFace { row, column, .. }) in faces.iter().enumerate() {
        let is_whole = map.tile(row, column) != b' '
            && (0..side).all(|down| (0..side).all(|across| map.tile(row + down, column + across) != b' '));
        require!(is_whole, "square {index} is not all on the map");
        let is_aligned = row % side == faces[0].row % side && column % side == faces[0].column % side;
        require!(is_aligned, "square {index} is out of line with square 0");
    }
    require!(
        faces.is_sorted_by(|a, b| (a.row, a.column) < (b.row, b.column)),
        "the squares are repeated or not in reading order"
    );
    Ok(())
}

fn check_normal(index: usize, face: &NetFace, size: BoxSize) -> Result<(), Flaw> {
    let NetFace { origin, right, down, normal, .. } = *face;
    let printed_side: [i32; 3] =
        from_fn(|k| down[(k + 1) % 3] * right[(k + 2) % 3] - down[(k + 2) % 3] * right[(k + 1) % 3]);
    require!(normal == printed_side, "the normal of square {index} is not that of its printed side");
    let is_outward = (0..3).all(|k| normal[k] == 0 || origin[k] == normal[k].max(0) * size.0[k]);
    require!(is_outward, "square {index} faces inward");
    Ok(())
}

fn check_transitions(transitions: &[Transition], seams: &Seams) -> Result<(), Flaw> {
    let (found, edges) = (transitions.len(), seams.partners.len());
    require!(found == edges, "there are {found} transitions, but the outline has {edges} edges");
    let mut numbers = std::collections::BTreeMap::new();
    for (index, (step, (&edge, &partner))) in transitions.iter().zip(&seams.partners).enumerate() {
        require!((step.from, step.leaving as usize) == edge, "transition {index} leaves by the wrong edge");
        let entered = (step.to, (step.facing as usize + 2) % 4);
        require!(entered == partner, "transition {index} does not follow the seam");
        let unused = numbers.len();
        let number = *numbers.entry(edge.min(partner)).or_insert(unused);
        require!(step.seam == number, "transition {index} belongs to pair {number}");
    }
    Ok(())
}
