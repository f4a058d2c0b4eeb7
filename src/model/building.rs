//! Taking apart as one pair of hands does it. Read backward, these are the steps that build an assembly.

use super::{Cell, Disassembly, Move};
use std::array::from_fn;

/// What happens to some pieces while an assembly is taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// They move so many steps in this direction, and are not yet free.
    Slide(Cell, u32),
    /// They leave in this direction, which is zero for the last in hand.
    Remove(Cell),
    /// They left together, and come back to be parted now that nothing else is in hand.
    Fetch,
}

#[derive(Clone, Debug)]
pub struct BuildStep {
    /// Positions among the placements.
    pub pieces: Vec<usize>,
    pub action: Action,
}

/// Cells, each with the position of its piece.
pub type Hand = Vec<(Cell, usize)>;

impl Disassembly {
    /// The moves must have been accepted.
    pub(crate) fn steps(&self) -> Vec<BuildStep> {
        let (mut steps, mut moves) = (Vec::new(), Vec::from_iter(&self.moves));
        let (mut in_hand, mut aside) = (Vec::from_iter(0..self.placements.len()), Vec::new());
        loop {
            while let Some(next) = moves.iter().position(|one| in_hand.contains(&one.pieces[0])) {
                let Move { pieces, direction, distance } = moves.remove(next).clone();
                if distance.is_none() {
                    in_hand.retain(|piece| !pieces.contains(piece));
                    aside.extend(
                        moves.iter().any(|one| pieces.contains(&one.pieces[0])).then(|| pieces.clone()),
                    );
                }
                let action =
                    distance.map_or(Action::Remove(direction), |steps| Action::Slide(direction, steps));
                steps.push(BuildStep { pieces, action });
            }
            steps.push(BuildStep { pieces: in_hand, action: Action::Remove([0; 3]) });
            let Some(next) = aside.pop() else { return steps };
            steps.push(BuildStep { pieces: next.clone(), action: Action::Fetch });
            in_hand = next;
        }
    }
}

/// Each step with the cells that are in hand before it; for a fetch, with those that it brings.
pub fn hands<'a, 'c>(
    pieces: impl Iterator<Item = &'c [Cell]>,
    steps: &'a [BuildStep],
) -> Vec<(&'a BuildStep, Hand)> {
    let pieces = Vec::from_iter(pieces.enumerate());
    let mut cells: Hand =
        pieces.iter().flat_map(|&(piece, cells)| cells.iter().map(move |&cell| (cell, piece))).collect();
    let (mut held, mut hands) = (vec![true; pieces.len()], Vec::new());
    for step in steps {
        step.pieces.iter().for_each(|&piece| held[piece] = true);
        hands.push((step, cells.iter().copied().filter(|&(_, piece)| held[piece]).collect()));
        match step.action {
            Action::Slide(direction, distance) => {
                for (cell, _) in cells.iter_mut().filter(|(_, piece)| step.pieces.contains(piece)) {
                    *cell = from_fn(|axis| cell[axis] + direction[axis] * distance as i32);
                }
            }
            Action::Remove(_) => step.pieces.iter().for_each(|&piece| held[piece] = false),
            Action::Fetch => {}
        }
    }
    hands
}
