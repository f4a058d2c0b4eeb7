//! A shape that is being cut: which piece has each cell, and how much any two pieces overlap at any offset.

use super::frame::{Frame, Step};
use std::array::from_fn;

/// A cell of the shape that no piece has.
pub const HOLE: u8 = 254;
/// A place that is no cell of the shape.
pub const OUTSIDE: u8 = 255;
/// The overlap that stands for pieces that are clear of each other.
pub const CLEAR: i16 = i16::MAX;
/// It is taken off an overlap that a plan wants gone, so that moves see none.
const WAIVED: i16 = 1 << 14;

/// Pieces, as bits.
pub type Set = u32;

pub fn members(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}

/// Two pieces that must not overlap at an offset.
#[derive(Clone, Copy)]
pub struct Demand {
    pub pair: [usize; 2],
    pub offset: i32,
    /// The cost of each cell in which they do.
    pub weight: i32,
}

/// It has room for `MOST` pieces.
pub struct Cutting<'a, const MOST: usize> {
    pub frame: &'a Frame,
    pub pieces: usize,
    /// Those of each piece, in no order.
    cells: [Vec<i32>; MOST],
    owners: Vec<u8>,
    /// A table for each pair of pieces, by offset.
    pub overlaps: Vec<i16>,
    centres: [[i32; MOST]; MOST],
    /// For each overlap, the last search of positions in which it has blocked a move.
    pub blocked_in: Vec<u64>,
    /// What the moves that are wanted need.
    pub plan: Vec<Demand>,
    /// It ticks at each change, and at each flood.
    clock: u64,
    changed: [u64; MOST],
    /// When a cell was last found to hold its piece together.
    joints: Vec<u64>,
    visited: Vec<u64>,
    queue: Vec<i32>,
}

impl<'a, const MOST: usize> Cutting<'a, MOST> {
    pub fn new(frame: &'a Frame, pieces: usize) -> Self {
        let table = Vec::from_iter(frame.is_clear.iter().map(|&is_clear| if is_clear { CLEAR } else { 0 }));
        let centre = |low: usize, high: usize| {
            ((high * high.saturating_sub(1) / 2 + low) * table.len() + table.len() / 2) as i32
        };
        let (overlaps, mut owners) = (table.repeat(pieces * (pieces - 1) / 2), vec![OUTSIDE; frame.places()]);
        frame.cells.iter().for_each(|&cell| owners[cell as usize] = HOLE);
        Self {
            frame,
            pieces,
            cells: from_fn(|_| Vec::new()),
            centres: from_fn(|a| from_fn(|b| centre(a.min(b), a.max(b)))),
            blocked_in: vec![0; overlaps.len()],
            overlaps,
            plan: Vec::new(),
            clock: 1,
            changed: [1; MOST],
            joints: vec![0; owners.len()],
            visited: vec![0; owners.len()],
            queue: Vec::new(),
            owners,
        }
    }

    pub fn all(&self) -> Set {
        Set::MAX >> (Set::BITS as usize - self.pieces)
    }

    #[inline(always)]
    pub fn owner(&self, place: i32) -> u8 {
        self.owners[place as usize]
    }

    #[inline(always)]
    pub fn size(&self, piece: u8) -> usize {
        self.cells[usize::from(piece)].len()
    }

    /// Where the overlap is kept of `a`, shifted by `offset`, with `b`.
    #[inline(always)]
    pub fn entry(&self, a: usize, b: usize, offset: i32) -> usize {
        (self.centres[a][b] + if a < b { offset } else { -offset }) as usize
    }

    /// The overlap that keeps `a` from a step against `b`.
    #[inline(always)]
    pub fn obstacle(&self, a: usize, b: usize, offset: i32, step: Step) -> Option<usize> {
        let meets = |swept: i32| {
            let entry = self.entry(a, b, offset + swept);
            (self.overlaps[entry].wrapping_sub(1).cast_unsigned() < CLEAR as u16 - 1).then_some(entry)
        };
        // Cubes cross nothing, and this is the innermost loop.
        if step.crossed[0] == 0 { meets(step.by) } else { step.swept().find_map(meets) }
    }

    #[inline(always)]
    pub fn is_clear(&self, a: usize, b: usize, offset: i32) -> bool {
        self.overlaps[self.entry(a, b, offset)] == CLEAR
    }

    /// Gives a cell to a piece. The result is the last search in which an overlap that is now gone has blocked a move.
    pub fn give(&mut self, cell: i32, to: u8) -> u64 {
        let (from, mut unblocked) = (usize::from(self.owner(cell)), 0);
        self.clock += 1;
        if let Some(cells) = self.cells.get_mut(from) {
            let index = cells.iter().position(|&own| own == cell).expect("a piece has its cells");
            cells.swap_remove(index);
        }
        for (piece, more) in [(usize::from(to), 1), (from, -1)].into_iter().filter(|change| change.0 < MOST) {
            self.changed[piece] = self.clock;
            for other in (0..self.pieces).filter(|&other| other != piece) {
                let sign = if piece < other { 1 } else { -1 };
                let (origin, overlaps) = (self.centres[piece][other] - sign * cell, &mut self.overlaps[..]);
                for entry in self.cells[other].iter().map(|&theirs| (origin + sign * theirs) as usize) {
                    overlaps[entry] += more;
                    if more < 0 {
                        unblocked = unblocked.max(self.blocked_in[entry] * u64::from(overlaps[entry] == 0));
                    }
                }
            }
        }
        self.cells.get_mut(usize::from(to)).into_iter().for_each(|cells| cells.push(cell));
        self.owners[cell as usize] = to;
        unblocked
    }

    /// Takes the owners of the cells, and drops the plan.
    pub fn load(&mut self, owners: &[u8]) {
        self.shorten_plan(0);
        for (&cell, &owner) in self.frame.cells.iter().zip(owners) {
            if self.owner(cell) != owner {
                self.give(cell, owner);
            }
        }
    }

    pub fn owners(&self) -> Vec<u8> {
        self.frame.cells.iter().map(|&cell| self.owner(cell)).collect()
    }

    /// The offsets that a slide of `a` against `b` passes, until the two are clear.
    fn passed(
        &self,
        [a, b]: [usize; 2],
        from: i32,
        step: Step,
        distance: usize,
    ) -> impl Iterator<Item = i32> {
        let starts = (0..distance).map(move |done| from + done as i32 * step.by);
        let starts = starts.take_while(move |&start| !self.is_clear(a, b, start));
        starts
            .flat_map(move |start| step.swept().map(move |swept| start + swept))
            .filter(move |&offset| !self.is_clear(a, b, offset))
    }

    /// The cells that are in the way of a slide of one piece against another.
    pub fn cells_in_way(&self, pair: [usize; 2], from: i32, step: Step, distance: usize) -> i32 {
        let overlap = |offset| i32::from(self.overlaps[self.entry(pair[0], pair[1], offset)].max(0));
        self.passed(pair, from, step, distance).map(overlap).sum()
    }

    /// Adds a slide of one side against the other to the plan.
    pub fn plan_slide(
        &mut self,
        at: &[i32; MOST],
        sides: [Set; 2],
        (step, distance): (Step, usize),
        weight: i32,
    ) {
        let mut offsets = std::mem::take(&mut self.queue);
        for (a, b) in members(sides[0]).flat_map(|a| members(sides[1]).map(move |b| (a, b))) {
            offsets.clear();
            offsets.extend(self.passed([a, b], at[a] - at[b], step, distance));
            for &offset in &offsets {
                let entry = self.entry(a, b, offset);
                if self.overlaps[entry] >= 0 {
                    self.overlaps[entry] -= WAIVED;
                    self.plan.push(Demand { pair: [a, b], offset, weight });
                }
            }
        }
        self.queue = offsets;
    }

    pub fn shorten_plan(&mut self, length: usize) {
        for index in length..self.plan.len() {
            let Demand { pair: [a, b], offset, .. } = self.plan[index];
            let entry = self.entry(a, b, offset);
            self.overlaps[entry] += WAIVED;
        }
        self.plan.truncate(length);
    }

    /// The weight of the overlaps that the plan wants gone.
    pub fn cost(&self) -> i32 {
        let cost = |&Demand { pair: [a, b], offset, weight }| {
            weight * i32::from(self.overlaps[self.entry(a, b, offset)] + WAIVED)
        };
        self.plan.iter().map(cost).sum()
    }

    /// Whether the piece that has a cell would fall in two without it, or vanish.
    pub fn is_joint(&mut self, cell: i32) -> bool {
        let (piece, sides) = (self.owner(cell), &self.frame.sides);
        if self.joints[cell as usize] >= self.changed[usize::from(piece)] {
            return true;
        }
        let (mut sought, mut start) = (0, 0);
        self.clock += 2;
        for next in sides.iter().map(|side| cell + side).filter(|&next| self.owners[next as usize] == piece) {
            (sought, start, self.visited[next as usize]) = (sought + 1, next, self.clock - 1);
        }
        if sought <= 1 {
            return sought == 0;
        }
        (self.visited[cell as usize], self.visited[start as usize]) = (self.clock, self.clock);
        self.queue.clear();
        self.queue.push(start);
        let mut done = 0;
        while let Some(&reached) = self.queue.get(done) {
            for next in sides.iter().map(|side| reached + side) {
                if self.owner(next) == piece && self.visited[next as usize] != self.clock {
                    sought -= i32::from(self.visited[next as usize] == self.clock - 1);
                    if sought == 1 {
                        return false;
                    }
                    self.visited[next as usize] = self.clock;
                    self.queue.push(next);
                }
            }
            done += 1;
        }
        self.joints[cell as usize] = self.clock;
        true
    }
}
