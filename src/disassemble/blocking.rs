//! The blocking graphs of a position: which piece stands in the way of which, in each direction.
//!
//! A set of pieces can slide exactly if no arc leaves it. Sliding it backward is sliding the others forward, so only
//! forward moves are made.

use super::rooms::{ENDLESS, Offset, Placed, RoomTable, Shapes};
use super::set::Set;

/// For each axis, the pieces that one meets going forward, and then going backward.
type Arcs<const WORDS: usize, const AXES: usize> = [[Set<WORDS>; AXES]; 2];

/// How far ahead a graph looks.
#[derive(Clone, Copy)]
pub enum Range {
    OneStep = 0,
    Endless = 1,
}

#[derive(Default)]
pub struct Blocking<const WORDS: usize, const AXES: usize> {
    pub table: RoomTable<AXES>,
    /// The pieces as they were last loaded.
    pieces: Vec<Placed>,
    /// Those that take part. Only the arcs among them are up to date.
    present: Option<Set<WORDS>>,
    /// For each piece, its arcs of each [`Range`].
    arcs: Vec<[Arcs<WORDS, AXES>; 2]>,
    /// For each ordered pair, the forward rooms of the first.
    rooms: Vec<[u16; AXES]>,
    shifts: Vec<Offset>,
}

impl<const WORDS: usize, const AXES: usize> Blocking<WORDS, AXES> {
    /// Moves on to another position. Only the pairs that have moved against each other are looked at: it gives their number.
    pub fn load(&mut self, shapes: &Shapes, pieces: &[Placed], present: Set<WORDS>) -> usize {
        let count = pieces.len();
        if self.pieces.len() != count {
            (self.pieces, self.present, self.shifts) = (pieces.to_vec(), None, vec![0; count]);
            self.arcs.resize(count, [[[Set::EMPTY; AXES]; 2]; 2]);
            self.rooms.resize(count * count, [0; AXES]);
        }
        let mut known = self.present.replace(present).unwrap_or(Set::EMPTY);
        for (piece, ((old, new), shift)) in
            self.pieces.iter_mut().zip(pieces).zip(&mut self.shifts).enumerate()
        {
            known.assign(piece, known.has(piece) & (old.shape == new.shape));
            (*shift, *old) = (new.at - old.at, *new);
        }
        let (mut rest, mut pairs) = (present, 0);
        while let Some(first) = rest.pop() {
            let mut together = Set::only(first);
            if known.has(first) {
                let shift = self.shifts[first];
                (rest & known).iter().for_each(|piece| together.assign(piece, self.shifts[piece] == shift));
                rest = rest - together;
            }
            for one in together.iter() {
                for other in rest.iter() {
                    self.relate(shapes, one.min(other), one.max(other));
                    pairs += 1;
                }
            }
        }
        pairs
    }

    #[inline(always)]
    fn relate(&mut self, shapes: &Shapes, one: usize, other: usize) {
        let ([a, b], count) = ([self.pieces[one], self.pieces[other]], self.pieces.len());
        let [forward, backward] = self.table.rooms(shapes, [a.shape, b.shape], a.at - b.at);
        for (piece, obstacle, rooms) in [(one, other, [forward, backward]), (other, one, [backward, forward])]
        {
            self.rooms[piece * count + obstacle] = rooms[0];
            let [near, far] = self.arcs[piece].each_mut().map(|arcs| arcs.as_flattened_mut());
            for (lane, &room) in rooms.as_flattened().iter().enumerate() {
                near[lane].assign(obstacle, room == 0);
                far[lane].assign(obstacle, room != ENDLESS);
            }
        }
    }

    /// The graph of one direction, among some of the pieces that are present.
    #[inline(always)]
    pub fn graph(&self, range: Range, axis: usize, among: Set<WORDS>) -> Graph<'_, WORDS, AXES> {
        Graph { arcs: &self.arcs, range: range as usize, axis: axis % AXES, way: 0, among }
    }

    /// The steps that some pieces can make forward.
    pub fn room(&self, moving: Set<WORDS>, among: Set<WORDS>, axis: usize) -> u16 {
        let (graph, mut least) = (self.graph(Range::Endless, axis, among - moving), ENDLESS);
        for piece in moving.iter() {
            let rooms = &self.rooms[piece * self.pieces.len()..];
            least = graph.ahead(piece).iter().fold(least, |least, other| least.min(rooms[other][axis]));
        }
        least
    }
}

#[derive(Clone, Copy)]
pub struct Graph<'a, const WORDS: usize, const AXES: usize> {
    arcs: &'a [[Arcs<WORDS, AXES>; 2]],
    range: usize,
    axis: usize,
    way: usize,
    among: Set<WORDS>,
}

impl<const WORDS: usize, const AXES: usize> Graph<'_, WORDS, AXES> {
    /// That of the opposite direction.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self { way: 1 - self.way, ..self }
    }

    #[inline(always)]
    pub fn ahead(self, piece: usize) -> Set<WORDS> {
        self.arcs[piece][self.range][self.way][self.axis] & self.among
    }

    /// A piece and all that it pushes along.
    #[inline(always)]
    pub fn pushed(self, piece: usize) -> Set<WORDS> {
        let (mut reached, mut fresh) = (Set::only(piece), Set::only(piece));
        while !fresh.is_empty() && reached != self.among {
            fresh = fresh.iter().fold(Set::EMPTY, |next, piece| next | self.ahead(piece)) - reached;
            reached = reached | fresh;
        }
        reached
    }

    /// Some set that can move against the others, if the graph is not strongly connected.
    #[inline(always)]
    pub fn cut(self) -> Option<Set<WORDS>> {
        let first = self.among.first()?;
        let forward = Some(self.pushed(first)).filter(|&set| set != self.among);
        forward.or_else(|| Some(self.among - self.reversed().pushed(first)).filter(|set| !set.is_empty()))
    }

    /// The strongly connected components that no arc leaves. They are the smallest sets that can move.
    #[inline(always)]
    pub fn sinks(self) -> impl Iterator<Item = Set<WORDS>> {
        let mut rest = self.among;
        std::iter::from_fn(move || {
            loop {
                let piece = rest.first()?;
                let (pushed, pushing) = (self.pushed(piece), self.reversed().pushed(piece));
                rest = rest - pushing;
                if (pushed - pushing).is_empty() && pushed != self.among {
                    return Some(pushed);
                }
            }
        })
    }

    /// Every set that can move. `pending` is room to work in.
    pub fn closed_sets(self, pending: &mut Vec<[Set<WORDS>; 2]>) -> impl Iterator<Item = Set<WORDS>> {
        pending.clear();
        pending.push([Set::EMPTY, self.among]);
        let all = std::iter::from_fn(move || {
            let [mut moving, mut open] = pending.pop()?;
            while let Some(piece) = open.first() {
                let within = Self { among: open, ..self };
                pending.push([moving, open - within.reversed().pushed(piece)]);
                let pushed = within.pushed(piece);
                (moving, open) = (moving | pushed, open - pushed);
            }
            Some(moving)
        });
        all.filter(move |&set| !set.is_empty() && set != self.among)
    }
}
