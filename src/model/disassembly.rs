//! How an assembly comes apart. `docs/guides/taking-apart.md` defines the words.

use super::{Cell, Counts, Placement};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// Some pieces slide together in one straight line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Move {
    /// Their positions in [`Disassembly::placements`].
    pub pieces: Vec<usize>,
    /// One step of the slide.
    pub direction: Cell,
    /// The number of steps. None for a *separation*: the pieces leave for good, and are then taken apart by themselves.
    pub distance: Option<u32>,
}

/// An assembly, and straight slides after which each piece is alone or with its group.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disassembly {
    /// Where the pieces lie before the first move.
    pub placements: Vec<Placement>,
    /// The moves, in order.
    pub moves: Vec<Move>,
}

/// A set of pieces that are still together.
#[derive(Clone, Default)]
struct Subassembly {
    moves: usize,
    /// After its separation: the side that stays, and the side that leaves.
    sides: Option<[usize; 2]>,
}

impl Disassembly {
    /// Moves from any source, for [`Puzzle::check`](super::Puzzle::check).
    pub fn new(placements: Vec<Placement>, moves: Vec<Move>) -> Self {
        Self { placements, moves }
    }

    /// The number of moves up to and including the first separation.
    pub fn level(&self) -> usize {
        self.moves.iter().take_while_inclusive(|one| one.distance.is_some()).count()
    }

    /// The level, then those of the side that stays and of the side that leaves, as BurrTools writes them: `9.1.3`.
    /// A side that falls apart with no other moves than separations is left out.
    pub fn level_string(&self) -> String {
        let (mut all, mut owners) = (vec![Subassembly::default()], vec![0; self.placements.len()]);
        for Move { pieces, distance, .. } in &self.moves {
            let Some(&owner) = pieces.first().and_then(|&piece| owners.get(piece)) else { continue };
            all[owner].moves += 1;
            if distance.is_none() {
                let sides = [all.len(), all.len() + 1];
                all[owner].sides = Some(sides);
                all.resize(all.len() + 2, Subassembly::default());
                for (piece, its) in owners.iter_mut().enumerate().filter(|(_, its)| **its == owner) {
                    *its = sides[usize::from(pieces.contains(&piece))];
                }
            }
        }
        let mut is_shown = vec![false; all.len()];
        for (index, Subassembly { moves, sides }) in all.iter().enumerate().rev() {
            is_shown[index] =
                sides.is_some_and(|sides| *moves > 1 || sides.iter().any(|&side| is_shown[side]));
        }
        let (mut numbers, mut pending) = (Vec::new(), vec![0]);
        while let Some(index) = pending.pop() {
            numbers.push(all[index].moves);
            pending.extend(all[index].sides.into_iter().flatten().rev().filter(|&side| is_shown[side]));
        }
        numbers.iter().join(".")
    }
}

impl Serialize for Disassembly {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys<'a> {
            placements: &'a [Placement],
            level: usize,
            level_string: String,
            moves: &'a [Move],
        }
        let Self { placements, moves } = self;
        Keys { placements, level: self.level(), level_string: self.level_string(), moves }.serialize(out)
    }
}

/// The assemblies of a packing, and how many of them come apart at each level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelCounts {
    /// Those that are stuck.
    pub stuck: Counts,
    /// The others, by the fewest moves that part them.
    pub by_level: BTreeMap<usize, Counts>,
    /// One of the highest level, whose moves the checker has replayed. A proof has none.
    pub hardest: Option<Disassembly>,
}

impl LevelCounts {
    /// From the counts by level, where those of level 0 are stuck.
    pub(crate) fn new(counts: impl IntoIterator<Item = (usize, Counts)>) -> Self {
        let mut by_level = BTreeMap::new();
        for (level, more) in counts.into_iter().filter(|(_, counts)| counts.raw.bits() > 0) {
            let sum = Counts::total(by_level.get(&level).into_iter().chain([&more]));
            by_level.insert(level, sum);
        }
        Self { stuck: Counts::total(&by_level.remove(&0)), by_level, hardest: None }
    }

    /// The reverse of [`Self::new`].
    pub(crate) fn rows(&self) -> impl Iterator<Item = (usize, &Counts)> {
        [(0, &self.stuck)].into_iter().chain(self.by_level.iter().map(|(&level, counts)| (level, counts)))
    }

    /// All the assemblies.
    pub fn assemblies(&self) -> Counts {
        Counts::total(self.rows().map(|(_, counts)| counts))
    }

    /// Those that come apart.
    pub fn solutions(&self) -> Counts {
        Counts::total(self.by_level.values())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_string_keeps_an_inner_1_and_drops_sides_that_fall_apart() {
        let string = |moves: &[(&[usize], usize)]| {
            let moves = moves.iter().flat_map(|&(pieces, count)| {
                let distances = (1..=count).map(move |number| (number < count).then_some(1));
                distances.map(|distance| Move { pieces: pieces.into(), direction: [1, 0, 0], distance })
            });
            Disassembly::new(vec![Placement::new("A", Vec::new()); 5], moves.collect()).level_string()
        };
        assert_eq!(string(&[(&[0], 1), (&[1], 1), (&[2], 1), (&[3], 1)]), "1");
        assert_eq!(string(&[(&[0], 9), (&[1], 1), (&[2], 3), (&[3], 1)]), "9.1.3");
        assert_eq!(string(&[(&[0, 1], 4), (&[0], 2), (&[2], 3), (&[3], 1)]), "4.3.2");
    }
}
