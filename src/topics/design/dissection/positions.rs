//! The positions that the pieces of a cutting reach, if its plan holds.
//!
//! A move counts as a separation once two pieces are clear of each other, so the true level may be higher.

use super::cutting::{Cutting, Set, members};
use super::frame::Step;
use rustc_hash::FxHashSet;
use std::array::from_fn;

/// A cutting with more is too loose to be of use.
const MOST_POSITIONS: usize = 400;
pub const MOST_EXITS: usize = 1000;
/// The distance of a separation.
pub const ENDLESS: usize = usize::MAX;

/// A slide of a set of pieces, from the position of this number.
#[derive(Clone, Copy, Default)]
pub struct Slide {
    pub from: usize,
    pub set: Set,
    pub step: Step,
    pub distance: usize,
}

#[derive(Clone, Copy)]
pub struct Position<const MOST: usize> {
    /// The offset of each piece from the first.
    pub at: [i32; MOST],
    pub moves: usize,
    /// The last of them.
    pub slide: Slide,
}

/// A breadth-first search.
#[derive(Default)]
pub struct Positions<const MOST: usize> {
    pub list: Vec<Position<MOST>>,
    /// The separations that take the fewest moves. Reaching the goal counts as one, of no pieces.
    pub exits: Vec<Slide>,
    /// How many searches there have been.
    pub searches: u64,
    seen: FxHashSet<[i32; MOST]>,
    unions: Vec<[Set; 2]>,
}

impl<const MOST: usize> Positions<MOST> {
    /// Lists the positions up to `depth` moves, or up to the first exit. With a goal, it finds all the exits as near as that.
    /// False if there are too many.
    pub fn search(
        &mut self,
        cutting: &mut Cutting<MOST>,
        (start, among): ([i32; MOST], Set),
        mut depth: usize,
        goal: Option<&[i32; MOST]>,
    ) -> bool {
        let (first, steps) = (among.trailing_zeros() as usize, &cutting.frame.steps);
        let at = from_fn(|piece| if among >> piece & 1 == 1 { start[piece] - start[first] } else { 0 });
        self.searches += 1;
        self.list.clear();
        self.exits.clear();
        self.seen.clear();
        self.add(Position { at, moves: 0, slide: Slide::default() });
        for from in 0.. {
            let Some(&Position { at, moves, .. }) =
                self.list.get(from).filter(|position| position.moves < depth)
            else {
                break;
            };
            self.exits.extend((goal == Some(&at)).then(|| Slide { from, ..Slide::default() }));
            for &step in &steps[..steps.len() / 2] {
                let Some([pushed, pushing]) = self.closures(cutting, &at, among, step) else { continue };
                self.unions.clear();
                self.unions.push([0, among]);
                while let Some([mut set, mut open]) = self.unions.pop() {
                    while let Some(piece) = members(open).next() {
                        self.unions.push([set, open & !pushing[piece]]);
                        (set, open) = (set | pushed[piece], open & !pushed[piece]);
                    }
                    if set == 0 || set == among {
                        continue;
                    }
                    let room = self.room(cutting, &at, [set, among & !set], step);
                    if room == ENDLESS {
                        self.exits.push(Slide { from, set, step, distance: room });
                        if goal.is_none() || self.exits.len() >= MOST_EXITS {
                            return true;
                        }
                        continue;
                    }
                    let (moving, by) =
                        if set >> first & 1 == 1 { (among & !set, -step.by) } else { (set, step.by) };
                    let mut at = at;
                    for distance in 1..=room {
                        members(moving).for_each(|piece| at[piece] += by);
                        self.add(Position {
                            at,
                            moves: moves + 1,
                            slide: Slide { from, set, step, distance },
                        });
                    }
                    if self.list.len() > MOST_POSITIONS {
                        return false;
                    }
                }
            }
            depth = if self.exits.is_empty() { depth } else { moves + 1 };
        }
        true
    }

    fn add(&mut self, position: Position<MOST>) {
        if self.seen.insert(position.at) {
            self.list.push(position);
        }
    }

    /// For each piece, those that it pushes along and those that push it. None if all move as one.
    #[inline(always)]
    fn closures(
        &self,
        cutting: &mut Cutting<MOST>,
        at: &[i32; MOST],
        among: Set,
        step: Step,
    ) -> Option<[[Set; MOST]; 2]> {
        let (mut arcs, steps) = ([[0; MOST]; 2], [step, step.reversed()]);
        for a in members(among) {
            for b in members(among & !1 << a) {
                for way in 0..2 {
                    let is_blocked = Set::from(cutting.obstacle(a, b, at[a] - at[b], steps[way]).is_some());
                    arcs[way][a] |= is_blocked << b;
                    arcs[1 - way][b] |= is_blocked << a;
                }
            }
        }
        // Only the overlaps that the floods rest on can free a move by going.
        let mut flood = |way: usize, from: usize| {
            let (mut reached, mut open): (Set, Set) = (1 << from, 1 << from);
            while let Some(a) = members(open).next() {
                let fresh = arcs[way][a] & !reached;
                for b in members(fresh) {
                    let entry = cutting.obstacle(a, b, at[a] - at[b], steps[way]);
                    entry.into_iter().for_each(|entry| cutting.blocked_in[entry] = self.searches);
                }
                (reached, open) = (reached | fresh, open & (open - 1) | fresh);
            }
            reached
        };
        let (mut closures, mut left) = ([[0; MOST]; 2], among);
        while let Some(piece) = members(left).next() {
            let (pushed, pushing) = (flood(0, piece), flood(1, piece));
            if pushed & pushing == among {
                return None;
            }
            members(pushed & pushing)
                .for_each(|mate| (closures[0][mate], closures[1][mate]) = (pushed, pushing));
            left &= !(pushed & pushing);
        }
        Some(closures)
    }

    /// The steps that one side can go against the other.
    #[inline(always)]
    fn room(&self, cutting: &mut Cutting<MOST>, at: &[i32; MOST], sides: [Set; 2], step: Step) -> usize {
        for room in 0.. {
            let mut is_out = false;
            for a in members(sides[0]) {
                for b in members(sides[1]) {
                    let offset = at[a] - at[b] + room * step.by;
                    if let Some(entry) = cutting.obstacle(a, b, offset, step) {
                        cutting.blocked_in[entry] = self.searches;
                        return room as usize;
                    }
                    is_out |= cutting.is_clear(a, b, offset + step.by);
                }
            }
            if is_out {
                break;
            }
        }
        ENDLESS
    }

    /// Adds a slide to the plan, with the moves that lead to it.
    pub fn plan(&self, cutting: &mut Cutting<MOST>, mut slide: Slide, among: Set, weight: i32) {
        loop {
            let Position { at, moves, slide: before } = self.list[slide.from];
            cutting.plan_slide(&at, [slide.set, among & !slide.set], (slide.step, slide.distance), weight);
            if moves == 0 {
                return;
            }
            slide = before;
        }
    }

    /// Adds moves to the plan that take these pieces wholly apart, if there are any.
    pub fn plan_disassembly(
        &mut self,
        cutting: &mut Cutting<MOST>,
        at: [i32; MOST],
        among: Set,
        weight: i32,
    ) -> bool {
        if among.count_ones() < 2 {
            return true;
        }
        self.search(cutting, (at, among), usize::MAX, None);
        let Some(&exit) = self.exits.first() else { return false };
        self.plan(cutting, exit, among, weight);
        let at = self.list[exit.from].at;
        [exit.set, among & !exit.set].into_iter().all(|side| self.plan_disassembly(cutting, at, side, weight))
    }
}
