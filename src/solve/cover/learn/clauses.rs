//! The database of clauses: those of the items, and the nogoods that have been learned.

use super::literal::Literal;
use super::trail::{FALSE, Reason, TRUE, Trail};

/// The words of a clause: these four, and then its literals, of which the first two are watched.
pub const LENGTH: usize = 0;
/// Where the last search for a literal to watch ended.
pub const CURSOR: usize = 1;
const STANDING: usize = 2;
/// What a proof calls it.
const NAME: usize = 3;
pub const HEADER: usize = 4;

/// The glue of a clause that must never be dropped.
pub const PERMANENT: u32 = 0;
/// Up to this a nogood stays while there is memory.
const LASTING_GLUE: u32 = 2;
/// Up to these, each use saves it from two reductions, or from one.
const LOW_GLUE: u32 = 3;
const MIDDLE_GLUE: u32 = 8;
/// A clause's standing is its glue, and above that the reductions that it is still safe from.
const USED_SHIFT: u32 = 30;
const GLUE: u32 = (1 << USED_SHIFT) - 1;

#[derive(Clone, Copy)]
pub struct Watch {
    /// Another literal of the clause. While it is true, the clause need not be read.
    pub blocker: Literal,
    pub clause: u32,
}

pub struct Clauses {
    /// Headers are stored as literals too, so that a clause lies in one piece.
    pub words: Vec<Literal>,
    /// For each literal, the clauses to visit when it becomes false.
    pub watches: Vec<Vec<Watch>>,
    count: usize,
}

impl Clauses {
    pub fn new(variables: usize) -> Self {
        Self { words: Vec::new(), watches: vec![Vec::new(); 2 * variables], count: 0 }
    }

    /// With the slack of vectors that grow by doubling.
    pub fn bytes(&self) -> usize {
        2 * (4 * self.words.len() + 16 * self.count)
    }

    /// Adds a clause of at least two literals. Its glue is the number of levels among them.
    pub fn add(&mut self, literals: &[Literal], glue: u32, name: u32) -> u32 {
        let clause = self.words.len() as u32;
        self.words.extend([literals.len() as u32, 2, glue | 1 << USED_SHIFT, name].map(Literal));
        self.words.extend_from_slice(literals);
        self.watch(clause);
        clause
    }

    fn watch(&mut self, clause: u32) {
        let (first, second) = (self.literals(clause)[0], self.literals(clause)[1]);
        self.watches[first.index()].push(Watch { blocker: second, clause });
        self.watches[second.index()].push(Watch { blocker: first, clause });
        self.count += 1;
    }

    #[inline(always)]
    pub fn literals(&self, clause: u32) -> &[Literal] {
        let start = clause as usize + HEADER;
        &self.words[start..start + self.words[clause as usize + LENGTH].index()]
    }

    pub fn name(&self, clause: u32) -> u32 {
        self.words[clause as usize + NAME].0
    }

    #[inline(always)]
    pub fn glue(&self, clause: u32) -> u32 {
        self.words[clause as usize + STANDING].0 & GLUE
    }

    /// Notes that a clause took part in a conflict.
    #[inline(always)]
    pub fn refresh(&mut self, clause: u32, glue: u32) {
        let lives = u32::from(glue <= LOW_GLUE) + u32::from(glue <= MIDDLE_GLUE);
        self.words[clause as usize + STANDING].0 = glue | lives << USED_SHIFT;
    }

    fn all(&self) -> impl Iterator<Item = u32> {
        let next = |&clause: &u32| Some(clause + (HEADER + self.literals(clause).len()) as u32);
        let within = |clause: &u32| (*clause as usize) < self.words.len();
        std::iter::successors(Some(0).filter(within), move |clause| next(clause).filter(within))
    }

    /// Drops most of the nogoods that have been idle, or all nogoods if memory is short. No decision may stand.
    ///
    /// Satisfied clauses and false literals go too. `forget` is given the name of each clause that is dropped.
    pub fn reduce(&mut self, trail: &mut Trail, is_short: bool, mut forget: impl FnMut(u32)) {
        let is_idle = |&clause: &u32| {
            let standing = self.words[clause as usize + STANDING].0;
            if is_short { standing & GLUE != PERMANENT } else { standing <= GLUE && standing > LASTING_GLUE }
        };
        let mut idle: Vec<u32> = self.all().filter(is_idle).collect();
        idle.sort_unstable_by_key(|&clause| (self.glue(clause), self.literals(clause).len(), !clause));
        let mut dropped = idle.split_off(if is_short { 0 } else { idle.len() / 5 });
        dropped.sort_unstable_by(|one, other| other.cmp(one));

        self.watches.iter_mut().for_each(Vec::clear);
        self.count = 0;
        let (mut read, mut written) = (0, 0);
        while read < self.words.len() {
            let [length, _, standing, name] = std::array::from_fn(|word| self.words[read + word].0);
            let literals = read + HEADER..read + HEADER + length as usize;
            let is_dropped = dropped.pop_if(|clause| *clause as usize == read).is_some();
            read = literals.end;
            if is_dropped || self.words[literals.clone()].iter().any(|&at| trail.value(at) == TRUE) {
                forget(name);
                continue;
            }
            let mut end = written + HEADER;
            for place in literals {
                self.words[end] = self.words[place];
                end += usize::from(trail.value(self.words[end]) != FALSE);
            }
            let aged = standing.checked_sub(1 << USED_SHIFT).unwrap_or(standing);
            let header = [(end - written - HEADER) as u32, 2, aged, name].map(Literal);
            self.words[written..written + HEADER].copy_from_slice(&header);
            self.watch(written as u32);
            written = end;
        }
        self.words.truncate(written);
        if is_short {
            self.words.shrink_to_fit();
            self.watches.iter_mut().for_each(Vec::shrink_to_fit);
        }
        for literal in &trail.literals[..trail.length] {
            trail.assignments[literal.variable()].reason = Reason::Decision;
        }
    }
}
