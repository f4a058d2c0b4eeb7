//! Derives a nogood from a conflict: the first unique implication point, minimised and shrunk.

use super::clauses::PERMANENT;
use super::literal::Literal;
use super::propagate::{Conflict, Propagator};
use super::trail::Reason;

/// Bounds the recursion of minimising.
const DEEPEST: u32 = 100;

const UNSEEN: u8 = 0;
/// In the nogood, or implied by it.
const IMPLIED: u8 = 1;
const UNIMPLIED: u8 = 2;
/// To be resolved away while a level is shrunk.
const PENDING: u8 = 4;

#[derive(Clone, Copy, Default)]
struct Level {
    /// The literals of the nogood on it.
    count: u32,
    /// The first of their positions.
    earliest: u32,
    stamp: u64,
}

pub struct Analyser {
    /// False literals. The first is of the conflict's level, and the second of the highest other one.
    pub nogood: Vec<Literal>,
    pub glue: u32,
    /// The false literals that took part.
    pub involved: Vec<Literal>,
    marks: Vec<u8>,
    marked: Vec<Literal>,
    levels: Vec<Level>,
    stamp: u64,
    work: u64,
}

impl Analyser {
    pub fn new(variables: usize) -> Self {
        Self {
            nogood: Vec::new(),
            glue: 0,
            involved: Vec::new(),
            marks: vec![UNSEEN; variables],
            marked: Vec::new(),
            levels: Vec::new(),
            stamp: 0,
            work: 0,
        }
    }

    pub fn analyse(&mut self, state: &mut Propagator, conflict: Conflict) {
        self.levels.resize(self.levels.len().max(state.trail.level() as usize + 1), Level::default());
        self.resolve(state, conflict);
        self.shorten(state);
        for literal in self.marked.drain(..).chain(self.involved.iter().copied()) {
            self.marks[literal.variable()] = UNSEEN;
        }
        state.work += std::mem::take(&mut self.work) + 30 * self.involved.len() as u64;
    }

    /// Resolves until one literal of the current level is left.
    fn resolve(&mut self, state: &mut Propagator, Conflict { mut literal, mut reason }: Conflict) {
        let (current, mut position, mut open) = (state.trail.level(), state.trail.length, 0);
        self.nogood.clear();
        self.nogood.push(literal);
        self.involved.clear();
        let mut unmet = Some(literal);
        loop {
            self.refresh(state, reason);
            let mut meet = |cause: Literal| {
                self.work += 3;
                if self.marks[cause.variable()] == UNSEEN && state.trail.of(cause).level > 0 {
                    self.marks[cause.variable()] = IMPLIED;
                    self.involved.push(cause);
                    if state.trail.of(cause).level == current { open += 1 } else { self.nogood.push(cause) }
                }
                true
            };
            unmet.take().map(&mut meet);
            state.all_causes(literal, reason, meet);
            let is_marked = |at: &Literal| self.marks[at.variable()] != UNSEEN;
            position = state.trail.literals[..position].iter().rposition(is_marked).expect("one is open");
            literal = state.trail.literals[position];
            open -= 1;
            if open == 0 {
                self.nogood[0] = !literal;
                return;
            }
            reason = state.trail.of(literal).reason;
        }
    }

    #[inline(always)]
    fn refresh(&mut self, state: &mut Propagator, reason: Reason) {
        let Reason::Clause(clause) = reason else { return };
        let glue = state.clauses.glue(clause);
        if glue == PERMANENT {
            return;
        }
        self.stamp += 1;
        let mut levels = 0;
        for &literal in state.clauses.literals(clause) {
            let level = &mut self.levels[state.trail.of(literal).level as usize];
            levels += u32::from(std::mem::replace(&mut level.stamp, self.stamp) != self.stamp);
        }
        state.clauses.refresh(clause, glue.min(levels.max(2) - 1));
    }

    /// Replaces the literals of each level by one that implies them, or else minimises them.
    fn shorten(&mut self, state: &Propagator) {
        let mut literals = std::mem::take(&mut self.nogood);
        literals[1..].sort_unstable_by_key(|&literal| !state.trail.of(literal).position);
        let level_of = |literal: &Literal| state.trail.of(*literal).level as usize;
        let blocks = || literals[1..].chunk_by(|one, other| level_of(one) == level_of(other));
        for block in blocks() {
            let level = &mut self.levels[level_of(&block[0])];
            (level.count, level.earliest) =
                (block.len() as u32, state.trail.of(block[block.len() - 1]).position);
        }
        self.nogood.push(literals[0]);
        self.glue = 0;
        for block in blocks() {
            let before = self.nogood.len();
            if let [single] = block {
                self.nogood.push(*single);
            } else if let Some(dominator) = self.shrink(state, block) {
                self.nogood.push(dominator);
            } else {
                self.minimise(state, block);
            }
            self.glue += u32::from(self.nogood.len() > before);
        }
        blocks().for_each(|block| self.levels[level_of(&block[0])].count = 0);
        self.work += 20 * literals.len() as u64;
    }

    /// Keeps the literals that the others do not imply. In place of those that a choice has ruled out, it keeps that.
    fn minimise(&mut self, state: &Propagator, block: &[Literal]) {
        for &literal in block {
            if self.are_causes_implied(state, literal, 0) {
                continue;
            }
            let kept =
                if let Reason::Matrix(cause) = state.trail.of(literal).reason { cause } else { literal };
            // What one literal implies lies together on the trail, and so do the repeats.
            if self.nogood.last() != Some(&kept) {
                self.nogood.push(kept);
            }
        }
    }

    /// A literal of the block's level that implies all of it, with no help from outside the nogood.
    fn shrink(&mut self, state: &Propagator, block: &[Literal]) -> Option<Literal> {
        let (level, start) = (state.trail.of(block[0]).level, self.marked.len());
        let (mut open, mut position) = (block.len(), state.trail.of(block[0]).position as usize + 1);
        block.iter().for_each(|literal| self.marks[literal.variable()] |= PENDING);
        self.marked.extend(block);
        let dominator = loop {
            let is_pending = |at: &Literal| self.marks[at.variable()] & PENDING != 0;
            position = state.trail.literals[..position].iter().rposition(is_pending).expect("one is open");
            let literal = state.trail.literals[position];
            open -= 1;
            if open == 0 {
                break Some(!literal);
            }
            let is_resolved = state.all_causes(literal, state.trail.of(literal).reason, |cause| {
                if state.trail.of(cause).level != level {
                    return self.is_implied(state, cause, 1);
                }
                if self.marks[cause.variable()] & PENDING == 0 {
                    self.marks[cause.variable()] |= PENDING;
                    self.marked.push(cause);
                    open += 1;
                }
                true
            });
            if !is_resolved {
                break None;
            }
        };
        self.work += 10 * (self.marked.len() - start) as u64;
        self.marked[start..].iter().for_each(|literal| self.marks[literal.variable()] &= !PENDING);
        dominator
    }

    #[inline(always)]
    fn is_implied(&mut self, state: &Propagator, literal: Literal, depth: u32) -> bool {
        self.work += 4;
        let (mark, assignment) = (self.marks[literal.variable()], state.trail.of(literal));
        if mark != UNSEEN || assignment.level == 0 {
            return mark & UNIMPLIED == 0;
        }
        let level = self.levels[assignment.level as usize];
        if level.count == 0 || assignment.position < level.earliest || depth > DEEPEST {
            return false;
        }
        let is_implied = self.are_causes_implied(state, literal, depth);
        self.marks[literal.variable()] = if is_implied { IMPLIED } else { UNIMPLIED };
        self.marked.push(literal);
        is_implied
    }

    fn are_causes_implied(&mut self, state: &Propagator, literal: Literal, depth: u32) -> bool {
        state.all_causes(!literal, state.trail.of(literal).reason, |cause| {
            self.is_implied(state, cause, depth + 1)
        })
    }
}
