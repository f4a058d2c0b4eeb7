//! Makes the moves of an answer, one after another.

use super::groups::may_stay;
use super::solid::{Slides, Solid};
use crate::check::flaw::{Flaw, require};
use crate::check::motion::plus;
use crate::model::{Cell, Disassembly, Move, Packing, limits};
use itertools::Itertools;

/// The steps of all the moves together. It keeps the coordinates from overflowing.
const LONGEST_WAY: usize = 10_000_000;

/// Accepts straight slides without a collision, after which each piece is alone or with its group.
///
/// The placements must have been accepted.
pub fn replay(packing: &Packing, Disassembly { placements, moves }: &Disassembly) -> Result<(), Flaw> {
    require!(packing.grid.has_slides(), "pieces on the {} grid have no slides", packing.grid.name());
    require!(!packing.wraps(), "pieces cannot slide out of a target whose ends are joined");
    let (slides, count) = (Slides::new(packing.grid), placements.len());
    let mut cells: Vec<Vec<Cell>> = placements.iter().map(|placed| placed.cells.clone()).collect();
    let span = Solid::new(cells.iter().flatten().copied()).length();
    require!(
        count <= limits::PIECES_APART && span <= limits::LENGTH_APART,
        "the assembly is too large to take apart"
    );
    // For each piece, the number of the move with which it last left others.
    let (mut parts, mut travelled) = (vec![0; count], 0);
    for (Move { pieces, direction, distance }, number) in moves.iter().zip(1..) {
        require!(
            !pieces.is_empty() && pieces.iter().all(|&piece| piece < count) && pieces.iter().all_unique(),
            "move {number} must name some of the {count} placements, each once and counting from 0"
        );
        let part = parts[pieces[0]];
        let others =
            (0..count).filter(|piece| parts[*piece] == part && !pieces.contains(piece)).collect_vec();
        require!(
            pieces.iter().all(|&piece| parts[piece] == part),
            "move {number} takes pieces that have parted"
        );
        require!(!others.is_empty(), "move {number} leaves no piece behind");
        require!(
            slides.directions.contains(direction),
            "in move {number}, {direction:?} is no step of a slide"
        );

        let of = |pieces: &[usize]| pieces.iter().flat_map(|&piece| &cells[piece]).copied().collect_vec();
        let room = slides.room(of(pieces).into_iter(), *direction, &Solid::new(of(&others).into_iter()));
        match (*distance, room) {
            (None, None) => pieces.iter().for_each(|&piece| parts[piece] = number),
            (Some(0), _) => return Err(Flaw::new(format!("move {number} has a distance of 0"))),
            (_, Some(room)) if distance.is_none_or(|distance| distance > room) => {
                return Err(Flaw::new(format!(
                    "move {number} runs into another piece at its step {}",
                    room + 1
                )));
            }
            (distance, _) => {
                let distance = distance.unwrap_or(0);
                travelled += distance as usize;
                require!(travelled <= LONGEST_WAY, "by move {number} the pieces have gone too far to follow");
                let by = direction.map(|along| along * distance as i32);
                for &piece in pieces {
                    cells[piece].iter_mut().for_each(|cell| *cell = plus(*cell, by));
                }
            }
        }
    }
    require!(parts.iter().any(|&part| part > 0), "no piece ever leaves");
    let piece = |at: usize| {
        packing
            .piece_names()
            .find(|(name, _)| *name == placements[at].piece)
            .map(|(_, piece)| &packing.pieces[piece])
    };
    let members = (0..count).filter_map(|at| Some((parts[at], piece(at)?)));
    let sets = members.into_group_map().into_iter().sorted_by_key(|set| set.0).map(|set| set.1).collect_vec();
    require!(may_stay(&sets) == Some(true), "the moves leave pieces together that no group allows");
    Ok(())
}
