//! Turns a packing the right way up, since drawings have y pointing down: one whose file has y pointing up, or whose
//! layers lie on each other.
//!
//! Answers and proofs keep the file's coordinates. The turns are about x, so no solid is mirrored.

use super::scene::Layout;
use crate::geometry::{Bounds, Matrix, multiply, transform};
use crate::model::{Cell, Disassembly, Motion, Packing};

const HALF_TURN: Matrix = [[1, 0, 0], [0, -1, 0], [0, 0, -1]];
/// The layers go down the page, and their last rows come to the front.
const QUARTER_TURN: Matrix = [[1, 0, 0], [0, 0, 1], [0, -1, 0]];

/// A stacked packing as it stands on a table, with its solutions turned to match. None if it is not stacked.
pub(crate) fn standing(
    packing: &Packing,
    layouts: &mut [Layout],
    moves: &mut [Option<Disassembly>],
) -> Option<Packing> {
    let mut turned = packing.is_stacked.then(|| Packing { is_stacked: false, ..packing.clone() })?;
    let [x, y, z] = packing.wrap;
    let turn = Motion {
        rotation: QUARTER_TURN,
        shift: [0, 0, if y > 0 { y - 1 } else { Bounds::of(packing.target()).high[1] }],
    };
    turned.target.iter_mut().for_each(|site| site.cell = turn.apply(site.cell));
    turned.wrap = [x, z, y];
    turn_moves(&turn, moves);
    for (_, motion) in layouts.iter_mut().flatten() {
        *motion =
            Motion { rotation: multiply(&QUARTER_TURN, &motion.rotation), shift: turn.apply(motion.shift) };
    }
    Some(turned)
}

fn turn_moves(turn: &Motion, moves: &mut [Option<Disassembly>]) {
    for Disassembly { placements, moves } in moves.iter_mut().flatten() {
        placements.iter_mut().flat_map(|placed| &mut placed.cells).for_each(|cell| *cell = turn.apply(*cell));
        moves.iter_mut().for_each(|one| one.direction = transform(&turn.rotation, one.direction));
    }
}

/// The turn after which these cells start at y = z = 0. It is its own inverse.
fn half_turn(cells: impl Iterator<Item = Cell>) -> Motion {
    let [_, y, z] = Bounds::of(cells).high;
    Motion { rotation: HALF_TURN, shift: [0, y, z] }
}

/// The packing as its author sees it, unless it is drawn so already. Its cells have no colours or marks.
pub(crate) fn packing(packing: &Packing) -> Option<Packing> {
    let mut turned = packing.y_up.then(|| Packing { y_up: false, ..packing.clone() })?;
    let reading_order = |&[x, y, z]: &Cell| [z, y, x];
    let turn = half_turn(packing.target());
    turned.target.iter_mut().for_each(|site| site.cell = turn.apply(site.cell));
    turned.target.sort_by_key(|site| reading_order(&site.cell));
    for piece in &mut turned.pieces {
        let turn = half_turn(piece.cells.iter().copied());
        piece.cells.iter_mut().for_each(|cell| *cell = turn.apply(*cell));
        piece.cells.sort_by_key(reading_order);
    }
    Some(turned)
}

/// Makes solutions of `original` those of its [`packing`].
pub(crate) fn turn_solutions(original: &Packing, layouts: &mut [Layout], moves: &mut [Option<Disassembly>]) {
    let of_target = half_turn(original.target());
    turn_moves(&of_target, moves);
    for (piece, motion) in layouts.iter_mut().flatten() {
        let of_piece = half_turn(original.pieces[*piece].cells.iter().copied());
        let rotation = multiply(&HALF_TURN, &multiply(&motion.rotation, &HALF_TURN));
        *motion = Motion { rotation, shift: of_target.apply(motion.apply(of_piece.shift)) };
    }
}
