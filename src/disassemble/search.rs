//! The two searches through the positions of some pieces: whether they can be parted, and in how few moves.

use super::blocking::{Blocking, Range};
use super::groups::are_one_group;
use super::positions::Positions;
use super::rooms::{Offset, Placed, Shapes, offset};
use super::set::Set;
use crate::model::{Budget, Error, Limit, Meter, Piece};

/// The moves before a first separation, each as the shift of every piece. There are no fewer that will do.
#[derive(Clone, Debug, Default)]
pub struct Opening(pub(super) Vec<Vec<Offset>>);

impl Opening {
    pub fn level(&self) -> usize {
        self.0.len() + 1
    }
}

/// How a search for any separation has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parting<const WORDS: usize> {
    /// These can leave from where the pieces are now.
    Parted(Set<WORDS>),
    Stuck,
    /// The positions were too many.
    Open,
}

/// What one question may use.
pub struct Context<'a> {
    pub kinds: &'a [Piece],
    pub shapes: &'a Shapes,
    pub meter: Meter<'a>,
    /// In steps of a few nanoseconds.
    pub work_left: &'a mut u64,
}

impl Context<'_> {
    fn budget(&self) -> &dyn Budget {
        self.meter.budget
    }

    #[inline(always)]
    fn spend(&mut self, work: usize) -> Result<(), Error> {
        *self.work_left =
            self.work_left.checked_sub(work as u64).ok_or_else(|| Error::stopped(Limit::Nodes))?;
        self.meter.spend(work)
    }
}

/// The memory that is kept from one assembly to the next.
#[derive(Default)]
pub struct Search<const WORDS: usize, const AXES: usize> {
    pub blocking: Blocking<WORDS, AXES>,
    /// Where the pieces are now.
    pub pieces: Vec<Placed>,
    positions: Positions,
    /// The place of each piece in a position.
    ranks: Vec<usize>,
    /// Those that are still to be parted.
    pub parts: Vec<Set<WORDS>>,
    pending: Vec<[Set<WORDS>; 2]>,
}

impl<const WORDS: usize, const AXES: usize> Search<WORDS, AXES> {
    /// Gives the set of all the pieces.
    pub fn begin(&mut self, assembly: &[Placed]) -> Set<WORDS> {
        assembly.clone_into(&mut self.pieces);
        (0..assembly.len()).collect()
    }

    pub fn load(&mut self, part: Set<WORDS>, context: &mut Context) -> Result<(), Error> {
        let pairs = self.blocking.load(context.shapes, &self.pieces, part);
        context.spend(2 * pairs + 2 * WORDS * self.pieces.len())
    }

    pub fn is_one_group(&self, part: Set<WORDS>, context: &Context) -> bool {
        are_one_group(part.iter().map(|piece| &context.kinds[self.pieces[piece].kind as usize]))
    }

    /// Moves the pieces until some can leave. Every move is a series of single steps by sinks, so these reach every position.
    pub fn part(
        &mut self,
        part: Set<WORDS>,
        most_positions: usize,
        context: &mut Context,
    ) -> Result<Parting<WORDS>, Error> {
        self.load(part, context)?;
        if let Some(leaving) = self.separation(part, context) {
            return Ok(Parting::Parted(leaving));
        }
        self.restart(part);
        for number in 0..most_positions {
            for (axis, &step) in context.shapes.axes().iter().enumerate() {
                for moving in self.blocking.graph(Range::OneStep, axis, part).sinks() {
                    self.positions.add(number, moving.iter().map(|piece| self.ranks[piece]), offset(step));
                }
            }
            if number + 1 == self.positions.len() {
                return Ok(Parting::Stuck);
            }
            self.visit(number + 1, part, context)?;
            if let Some(leaving) = self.separation(part, context) {
                return Ok(Parting::Parted(leaving));
            }
        }
        Ok(Parting::Open)
    }

    /// Searches breadth first through all moves, and leaves the pieces where some can leave. None if they are stuck.
    pub fn opening(&mut self, part: Set<WORDS>, context: &mut Context) -> Result<Option<Opening>, Error> {
        self.load(part, context)?;
        if self.separation(part, context).is_some() {
            return Ok(Some(Opening::default()));
        }
        self.restart(part);
        let mut number = 0;
        while number < self.positions.len() {
            let known = self.positions.len();
            self.visit(number, part, context)?;
            self.add_all_moves(number, part, context)?;
            for fresh in known..self.positions.len() {
                self.visit(fresh, part, context)?;
                if self.separation(part, context).is_some() {
                    return Ok(Some(self.moves_to(fresh, part)));
                }
            }
            number += 1;
        }
        Ok(None)
    }

    fn add_all_moves(&mut self, number: usize, part: Set<WORDS>, context: &mut Context) -> Result<(), Error> {
        for (axis, &step) in context.shapes.axes().iter().enumerate() {
            for moving in self.blocking.graph(Range::OneStep, axis, part).closed_sets(&mut self.pending) {
                for distance in 1..=i64::from(self.blocking.room(moving, part, axis)) {
                    let ranks = moving.iter().map(|piece| self.ranks[piece]);
                    self.positions.add(number, ranks, distance * offset(step));
                    context.spend(self.pieces.len())?;
                    require_room(&self.positions, context.budget())?;
                }
            }
        }
        Ok(())
    }

    fn moves_to(&self, last: usize, part: Set<WORDS>) -> Opening {
        let shifts = |pair: &[usize]| {
            let [from, to] = [pair[0], pair[1]].map(|number| self.positions.get(number));
            let shift =
                |piece| if part.has(piece) { to[self.ranks[piece]] - from[self.ranks[piece]] } else { 0 };
            (0..self.pieces.len()).map(shift).collect()
        };
        Opening(self.positions.path(last).windows(2).map(shifts).collect())
    }

    #[inline(always)]
    fn separation(&self, part: Set<WORDS>, context: &Context) -> Option<Set<WORDS>> {
        (0..context.shapes.axes().len())
            .find_map(|axis| self.blocking.graph(Range::Endless, axis, part).cut())
    }

    fn restart(&mut self, part: Set<WORDS>) {
        self.ranks.resize(self.pieces.len(), 0);
        part.iter().enumerate().for_each(|(rank, piece)| self.ranks[piece] = rank);
        self.positions.restart(part.iter().map(|piece| self.pieces[piece].at));
    }

    fn visit(&mut self, number: usize, part: Set<WORDS>, context: &mut Context) -> Result<(), Error> {
        if self.positions.len() > MANY_POSITIONS {
            require_room(&self.positions, context.budget())?;
            self.blocking.table.keep_within(context.budget().memory_bytes() / 4);
        }
        part.iter().zip(self.positions.get(number)).for_each(|(piece, &at)| self.pieces[piece].at = at);
        self.load(part, context)
    }
}

/// Fewer take no memory to speak of.
const MANY_POSITIONS: usize = 1 << 8;

#[inline(always)]
fn require_room(positions: &Positions, budget: &dyn Budget) -> Result<(), Error> {
    match positions.len() {
        ..=MANY_POSITIONS => Ok(()),
        count if count >= i32::MAX as usize => Err(Error::stopped(Limit::Memory)),
        _ => budget.require_room_for(positions.bytes()),
    }
}
