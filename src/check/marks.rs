//! Marks that face each other must be partners.

use super::flaw::{Flaw, require};
use super::motion::{minus, plus, wrapped};
use super::numbered::Numbered;
use crate::model::{Cell, Packing};
use rustc_hash::FxHashMap;

/// The dead ends after which the search for missing motions gives up.
const MOST_DEAD_ENDS: usize = 2_000_000;

/// A cell of the target, and the neighbour that one of its edges or faces looks at, which is not wrapped.
type Facing = (Cell, Cell);

/// Where the marks of a placed piece lie, with their labels.
pub type MarkLayout = Vec<(Facing, usize)>;

/// A placement of a piece with marks.
pub struct Marked<'a> {
    pub placed: Numbered<'a>,
    /// At least one, and just one if the answer gave the motion.
    pub poses: Vec<MarkLayout>,
}

/// The labels of the poses chosen so far, with the placements that show them.
type Shown<'a> = FxHashMap<Facing, Vec<(usize, Numbered<'a>)>>;

/// Accepts if some choice of one pose per placement makes all marks match.
pub fn check(packing: &Packing, mut marked: Vec<Marked>) -> Result<(), Flaw> {
    // Certain poses first, then the others in a sweep, so that a wrong choice soon meets its neighbours.
    marked.sort_by_cached_key(|piece| {
        (piece.poses.len() > 1, piece.placed.placement.cells.iter().min().copied())
    });
    let mut shown = Shown::default();
    let mut chosen = Vec::new();
    let (mut untried, mut dead_ends) = (0, 0);
    while let Some(&Marked { placed, ref poses }) = marked.get(chosen.len()) {
        if let [only] = &poses[..] {
            check_pose(packing, &shown, placed, only)?;
        }
        let fits = |&pose: &usize| poses[pose].iter().all(|mark| clash(packing, &shown, mark).is_none());
        if let Some(pose) = (untried..poses.len()).find(fits) {
            for &(facing, label) in &poses[pose] {
                shown.entry(facing).or_default().push((label, placed));
            }
            chosen.push(pose);
            untried = 0;
            continue;
        }
        let Some(last) = chosen.pop().filter(|_| marked[chosen.len()].poses.len() > 1) else {
            return Err(Flaw::new(
                "the marks do not all match, however the pieces are turned on their cells",
            ));
        };
        for (facing, _) in &marked[chosen.len()].poses[last] {
            shown.remove(facing);
        }
        untried = last + 1;
        dead_ends += 1;
        require!(
            dead_ends <= MOST_DEAD_ENDS,
            "the cells leave too many ways to turn the marked pieces; give each its `rotation` and `shift`"
        );
    }
    Ok(())
}

fn check_pose(packing: &Packing, shown: &Shown, placed: Numbered, pose: &MarkLayout) -> Result<(), Flaw> {
    for mark @ &((from, to), label) in pose {
        if let Some((other_label, other)) = clash(packing, shown, mark) {
            let (label, other_label) = (&packing.labels[label], &packing.labels[other_label]);
            return Err(Flaw::new(format!(
                "the mark `{label}` of {placed} at {from:?} does not match `{other_label}` of {other} at {to:?}"
            )));
        }
    }
    Ok(())
}

/// A mark that faces this one and is not its partner.
fn clash<'a>(
    packing: &Packing,
    shown: &Shown<'a>,
    &((from, to), label): &(Facing, usize),
) -> Option<(usize, Numbered<'a>)> {
    shown
        .get(&opposite(packing, (from, to)))?
        .iter()
        .copied()
        .find(|&(other, _)| other != packing.partners[label])
}

/// The same edge or face, from its other side.
fn opposite(packing: &Packing, (from, to): Facing) -> Facing {
    (wrapped(packing, to), plus(wrapped(packing, to), minus(from, to)))
}

/// Whether two marks of one piece meet round a cylinder, and are not partners.
pub fn clash_together(packing: &Packing, pose: &MarkLayout) -> bool {
    let clashes = |&(facing, label): &(Facing, usize)| {
        pose.iter().any(|&(other, its)| other == opposite(packing, facing) && its != packing.partners[label])
    };
    packing.wraps() && pose.iter().any(clashes)
}

/// A mark of a moved piece, from its cell within the target.
pub fn facing(packing: &Packing, from: Cell, to: Cell) -> Facing {
    (wrapped(packing, from), plus(wrapped(packing, from), minus(to, from)))
}
