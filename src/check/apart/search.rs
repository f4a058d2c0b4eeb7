//! The level of an assembly, by trying every move.

use super::groups::{is_one_group, may_stay};
use super::solid::{Slides, Solid};
use crate::check::flaw::{Flaw, require};
use crate::check::motion::{minus, plus};
use crate::check::proof::Stream;
use crate::check::rebuild::Rebuilt;
use crate::model::{Cell, Packing, Piece, limits};
use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// The rooms that are remembered.
const MOST_ROOMS: usize = 1 << 20;
const ENDLESS: u32 = u32::MAX;

/// Pieces that are together: for each its option, and how far it has moved against the first.
type Position = Vec<(u32, Cell)>;

/// Which moves a search makes.
#[derive(Clone, Copy, PartialEq)]
enum Moves {
    /// One step by a piece and what it pushes. Any move is a series of these, so they reach every position.
    Smallest,
    All,
}

pub struct Levels<'a> {
    packing: &'a Packing,
    rebuilt: &'a Rebuilt,
    slides: Slides,
    /// The piece and the cells of each option that has been met. A hole has none.
    solids: FxHashMap<u32, Option<(&'a Piece, Solid)>>,
    /// For two options and the shift of the first, its room in each direction.
    rooms: FxHashMap<(u32, u32, Cell), Box<[u32]>>,
}

impl<'a> Levels<'a> {
    pub fn new(packing: &'a Packing, rebuilt: &'a Rebuilt) -> Self {
        let (solids, rooms) = Default::default();
        Self { packing, rebuilt, slides: Slides::new(packing.grid), solids, rooms }
    }

    /// The fewest moves up to and including a separation, or 0 if the assembly does not come apart.
    pub fn level(&mut self, options: &[u32], stream: &mut Stream) -> Result<usize, Flaw> {
        let whole = options.iter().filter(|&&option| self.is_piece(option)).map(|&option| (option, [0; 3]));
        let whole = whole.collect_vec();
        let span =
            Solid::new(whole.iter().flat_map(|one| self.solid(one.0).1.cells.iter().copied())).length();
        require!(span <= limits::LENGTH_APART, "an assembly is too large to take apart");
        let Some((_, sides)) = self.search(&whole, Moves::Smallest, stream)? else { return Ok(0) };
        let (mut pending, mut stuck) = (Vec::from(sides), Vec::new());
        while let Some(side) = pending.pop() {
            let pieces = side.iter().map(|one| self.solid(one.0).0).collect_vec();
            let found =
                if is_one_group(&pieces) { None } else { self.search(&side, Moves::Smallest, stream)? };
            match found {
                Some((_, sides)) => pending.extend(sides),
                None => stuck.push(pieces),
            }
        }
        match may_stay(&stuck) {
            Some(true) => Ok(self.search(&whole, Moves::All, stream)?.map_or(0, |(level, _)| level)),
            Some(false) => Ok(0),
            None => Err(Flaw::new("there are too many ways to put the stuck pieces in groups")),
        }
    }

    fn is_piece(&mut self, option: u32) -> bool {
        let solid = self.solids.entry(option).or_insert_with(|| {
            let answer = self.rebuilt.answer(&[option]);
            let placed = answer.placements().first()?;
            let piece = self.packing.pieces.iter().find(|piece| piece.name == placed.piece)?;
            Some((piece, Solid::new(placed.cells.iter().copied())))
        });
        solid.is_some()
    }

    fn solid(&self, option: u32) -> &(&'a Piece, Solid) {
        self.solids[&option].as_ref().expect("holes are left out")
    }

    /// Breadth first to a separation. Gives the number of moves with that one, and its two sides.
    fn search(
        &mut self,
        start: &Position,
        moves: Moves,
        stream: &mut Stream,
    ) -> Result<Option<(usize, [Position; 2])>, Flaw> {
        stream.scope(|stream| {
            let mut seen = FxHashSet::from_iter([start.clone()]);
            let mut queue = VecDeque::from([(1, start.clone())]);
            while let Some((level, position)) = queue.pop_front() {
                let rooms = self.rooms_in(&position, stream)?;
                if let Some(leaving) = rooms.iter().find_map(|rooms| rooms.pushed_sets(ENDLESS).next()) {
                    let side = |is_in| position.iter().zip(&leaving).filter(move |one| *one.1 == is_in);
                    return Ok(Some((
                        level,
                        [true, false].map(|is_in| side(is_in).map(|one| *one.0).collect()),
                    )));
                }
                for (rooms, direction) in rooms.iter().zip(&self.slides.directions) {
                    let smallest = rooms.pushed_sets(1).unique().collect_vec();
                    let mut sets = smallest.clone();
                    if moves == Moves::All {
                        sets = unions(&smallest, stream)?;
                    }
                    for set in sets {
                        for distance in 1..=if moves == Moves::All { rooms.of_set(&set) } else { 1 } {
                            let next = slid(&position, &set, direction.map(|along| along * distance as i32));
                            stream.spend(next.len())?;
                            if seen.insert(next.clone()) {
                                stream.reserve(2 * size_of_val(&next[..]) + 96)?;
                                queue.push_back((level + 1, next));
                            }
                        }
                    }
                }
            }
            Ok(None)
        })
    }

    /// Those of each direction.
    fn rooms_in(&mut self, position: &Position, stream: &mut Stream) -> Result<Vec<Rooms>, Flaw> {
        let (count, directions) = (position.len(), &self.slides.directions);
        if self.rooms.len() > MOST_ROOMS {
            self.rooms.clear();
        }
        let mut all = vec![Rooms { count, steps: vec![ENDLESS; count * count] }; directions.len()];
        for (one, other) in iproduct!(0..count, 0..count).filter(|(one, other)| one != other) {
            let ((moving, at), (still, there)) = (position[one], position[other]);
            let rooms =
                self.rooms.entry((moving, still, minus(at, there))).or_insert_with_key(|&(_, _, shift)| {
                    let [moving, still] =
                        [moving, still].map(|option| self.solids[&option].as_ref().map(|one| &one.1));
                    let (moving, still) = moving.zip(still).expect("holes are left out");
                    let cells = || moving.cells.iter().map(|&cell| plus(cell, shift));
                    directions
                        .iter()
                        .map(|&way| self.slides.room(cells(), way, still).unwrap_or(ENDLESS))
                        .collect()
                });
            all.iter_mut().zip(rooms).for_each(|(all, room)| all.steps[one * count + other] = *room);
            stream.spend(4 * directions.len())?;
        }
        Ok(all)
    }
}

/// For each ordered pair of pieces, the steps that the first can make in one direction before it meets the second.
#[derive(Clone)]
struct Rooms {
    count: usize,
    steps: Vec<u32>,
}

impl Rooms {
    /// For each piece, all that has to move with it over this distance, unless that is everything.
    fn pushed_sets(&self, distance: u32) -> impl Iterator<Item = Vec<bool>> {
        // What pushes a piece that pushes everything does so too.
        let mut pushes_all = vec![false; self.count];
        (0..self.count).filter_map(move |first| {
            let (mut set, mut open) = (vec![false; self.count], vec![first]);
            set[first] = true;
            while let Some(piece) = open.pop().filter(|_| !pushes_all[first]) {
                pushes_all[first] = pushes_all[piece];
                for (other, &room) in self.steps[piece * self.count..][..self.count].iter().enumerate() {
                    open.extend(
                        (room < distance && !std::mem::replace(&mut set[other], true)).then_some(other),
                    );
                }
            }
            pushes_all[first] |= !set.contains(&false);
            (!pushes_all[first]).then_some(set)
        })
    }

    fn of_set(&self, set: &[bool]) -> u32 {
        let pairs = iproduct!(0..self.count, 0..self.count).filter(|&(one, other)| set[one] && !set[other]);
        pairs.map(|(one, other)| self.steps[one * self.count + other]).min().unwrap_or(0)
    }
}

/// Every union of some of the sets.
fn unions(sets: &[Vec<bool>], stream: &mut Stream) -> Result<Vec<Vec<bool>>, Flaw> {
    stream.scope(|stream| {
        let mut all = Vec::<Vec<bool>>::new();
        for set in sets {
            stream.spend(all.len() * set.len())?;
            stream.reserve(2 * all.len() * (set.len() + 48))?;
            let joined =
                all.iter().map(|other| other.iter().zip(set).map(|(a, b)| a | b).collect()).collect_vec();
            all = all.into_iter().chain(joined).chain([set.clone()]).unique().collect();
        }
        Ok(all)
    })
}

fn slid(position: &Position, set: &[bool], by: Cell) -> Position {
    let at = |piece: usize| if set[piece] { plus(position[piece].1, by) } else { position[piece].1 };
    (0..position.len()).map(|piece| (position[piece].0, minus(at(piece), at(0)))).collect()
}
