//! The unfinished parts of a search, in the order of the tree. Threads take parts, and hand back what they found.

use super::cursor::Cursor;
use crate::model::{Limit, Rows};
use num_bigint::BigUint;
use std::collections::VecDeque;
use std::ops::Range;

/// Work that nobody is doing: the rest of one start from a cursor on, then the later starts in full.
#[derive(Clone)]
pub struct Work {
    pub starts: Range<usize>,
    pub cursor: Cursor,
}

impl Work {
    /// The whole of so many starts.
    pub fn whole(starts: usize) -> Vec<Self> {
        (starts > 0).then(|| Self { starts: 0..starts, cursor: Cursor::new() }).into_iter().collect()
    }
}

/// Solutions below one start, or a stretch of its trace, in order.
#[derive(Default)]
pub struct Batch {
    pub start: usize,
    pub solutions: Rows<u32>,
    pub trace: Vec<u8>,
}

/// A part that no thread has: the solutions that it has found and nobody has read, and then the rest of it.
pub struct Leftover {
    pub found: VecDeque<Batch>,
    pub work: Option<Work>,
}

impl From<Work> for Leftover {
    fn from(work: Work) -> Self {
        Self { found: VecDeque::new(), work: Some(work) }
    }
}

enum Progress {
    Waiting(Work),
    /// With what was left when its thread last said.
    Running(Work),
    Done,
}

struct Subtree {
    id: u64,
    progress: Progress,
    found: VecDeque<Batch>,
    /// The size of `found`, in numbers.
    backlog: usize,
}

/// A part rests while it holds this many numbers that the reader has not reached, which bounds the memory.
pub const BACKLOG_LIMIT: usize = 1 << 19;
/// So many bytes of a trace count as one of those numbers, since a trace grows with every node.
const BYTES_PER_NUMBER: usize = 64;

pub struct Agenda {
    parts: VecDeque<Subtree>,
    next_id: u64,
    most_parts: usize,
    /// The first part may split beyond that, or parts far ahead could keep it from ever being shared.
    most_parts_for_first: usize,
    pub count: BigUint,
    pub stopped: Option<Limit>,
    /// Threads that have nothing to do.
    pub idle: usize,
}

impl Agenda {
    pub fn new(left: Vec<Leftover>, threads: usize) -> Self {
        let most_parts = 32 + 8 * threads;
        let mut agenda = Self {
            parts: VecDeque::new(),
            next_id: 0,
            most_parts,
            most_parts_for_first: most_parts + most_parts.max(left.len()),
            count: BigUint::ZERO,
            stopped: None,
            idle: 0,
        };
        let unspent = left.into_iter().filter(|part| part.work.is_some() || !part.found.is_empty());
        unspent.for_each(|part| agenda.insert(agenda.parts.len(), part));
        agenda
    }

    pub fn is_finished(&self) -> bool {
        self.parts.is_empty()
    }

    /// Hands out the earliest part that can be worked on.
    pub fn claim(&mut self) -> Option<(u64, Work)> {
        let part = self.parts.iter_mut().find(|part| part.is_ready())?;
        let Progress::Waiting(work) = &part.progress else { unreachable!("a ready part is waiting") };
        let work = work.clone();
        part.progress = Progress::Running(work.clone());
        Some((part.id, work))
    }

    /// Whether a split of this part would give an idle thread work.
    pub fn wants_split_of(&self, id: u64) -> bool {
        let most_parts = if self.position(id) == 0 { self.most_parts_for_first } else { self.most_parts };
        self.parts.len() < most_parts && self.parts.iter().filter(|part| part.is_ready()).count() < self.idle
    }

    /// Records what is left of a running part.
    pub fn note_rest(&mut self, id: u64, rest: Work) {
        let position = self.position(id);
        self.parts[position].progress = Progress::Running(rest);
    }

    /// Everything that is left, as far as it is known.
    pub fn unfinished(&self) -> Vec<Work> {
        self.parts.iter().filter_map(Subtree::rest).collect()
    }

    /// Empties the agenda, once no thread is at work.
    pub fn take_leftovers(&mut self) -> Vec<Leftover> {
        self.parts.drain(..).map(|part| Leftover { work: part.rest(), found: part.found }).collect()
    }

    /// Adds work that comes straight after a part.
    pub fn insert_after(&mut self, id: u64, work: Work) {
        self.insert(self.position(id) + 1, work.into());
    }

    /// Files solutions under their part, and says whether it has room for more.
    pub fn deliver(&mut self, id: u64, batch: Batch) -> bool {
        let position = self.position(id);
        let part = &mut self.parts[position];
        if batch.size() > 0 {
            part.backlog += batch.size();
            part.found.push_back(batch);
        }
        part.backlog < BACKLOG_LIMIT
    }

    /// Takes a part back, with whatever is left of it.
    pub fn release(&mut self, id: u64, rest: Option<Work>) {
        let position = self.position(id);
        self.parts[position].progress = rest.map_or(Progress::Done, Progress::Waiting);
        self.drop_if_spent(position);
    }

    /// The next solutions in the order of the tree, if they have been found.
    pub fn next_batch(&mut self) -> Option<Batch> {
        let part = self.parts.front_mut()?;
        let batch = part.found.pop_front()?;
        part.backlog -= batch.size();
        self.drop_if_spent(0);
        Some(batch)
    }

    fn insert(&mut self, position: usize, Leftover { found, work }: Leftover) {
        let (progress, backlog) =
            (work.map_or(Progress::Done, Progress::Waiting), found.iter().map(Batch::size).sum());
        let part = Subtree { id: self.next_id, progress, found, backlog };
        self.parts.insert(position, part);
        self.next_id += 1;
    }

    fn position(&self, id: u64) -> usize {
        self.parts.iter().position(|part| part.id == id).expect("a running part stays on the agenda")
    }

    fn drop_if_spent(&mut self, position: usize) {
        if matches!(self.parts[position].progress, Progress::Done) && self.parts[position].found.is_empty() {
            self.parts.remove(position);
        }
    }
}

impl Subtree {
    fn rest(&self) -> Option<Work> {
        match &self.progress {
            Progress::Waiting(work) | Progress::Running(work) => Some(work.clone()),
            Progress::Done => None,
        }
    }

    fn is_ready(&self) -> bool {
        matches!(self.progress, Progress::Waiting(_)) && self.backlog < BACKLOG_LIMIT
    }
}

impl Batch {
    pub fn size(&self) -> usize {
        self.solutions.len() + self.solutions.values().len() + self.trace.len().div_ceil(BYTES_PER_NUMBER)
    }
}
