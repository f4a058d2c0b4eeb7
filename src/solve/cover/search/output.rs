//! What an engine has found since it was last started, and when it should pause.

use super::trace::Trace;
use crate::model::Rows;

/// How a run of an engine ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Finished,
    Paused,
}

/// Work between two looks at the outside world: a few hundred microseconds, in vector operations.
pub const WORK_BETWEEN_POLLS: usize = 1 << 19;

/// What every node costs, beside its vector operations.
pub const WORK_PER_NODE: u64 = 24;

type TracePoll<'a> = &'a mut dyn FnMut(&mut Vec<u8>) -> bool;

pub struct SearchOutput<'a> {
    pub nodes: u64,
    pub solutions: u64,
    /// The solutions themselves, when listing.
    pub found: Rows<u32>,
    /// After a pause of the kernel: the item of each node on its path, the last one first.
    pub items: Vec<Option<usize>>,
    /// The record for a proof, if one is wanted.
    pub trace: Option<Trace>,
    /// May empty its bytes, and says whether to pause.
    trace_poll: Option<TracePoll<'a>>,
    /// The number of solutions at which a listing pauses. `None` only counts them.
    room: Option<usize>,
    pub work: u64,
    last_poll: u64,
    work_between_polls: usize,
    pausing: bool,
    /// Given the nodes and the solutions so far, says whether to pause.
    poll: &'a mut dyn FnMut(u64, u64) -> bool,
}

impl<'a> SearchOutput<'a> {
    pub fn new(
        room: Option<usize>,
        work_between_polls: usize,
        poll: &'a mut dyn FnMut(u64, u64) -> bool,
    ) -> Self {
        let found = Rows::default();
        Self {
            nodes: 0,
            solutions: 0,
            found,
            items: Vec::new(),
            trace: None,
            trace_poll: None,
            room,
            work: 0,
            last_poll: 0,
            work_between_polls,
            pausing: false,
            poll,
        }
    }

    pub fn record(&mut self, trace: Trace, poll: TracePoll<'a>) {
        (self.trace, self.trace_poll) = (Some(trace), Some(poll));
    }

    pub fn is_listing(&self) -> bool {
        self.room.is_some()
    }

    pub fn report(&mut self, options: &[u32]) {
        self.solutions += 1;
        if let Some(room) = self.room {
            self.found.push(options.iter().copied());
            self.pausing |= self.found.len() >= room;
        }
    }

    #[inline(always)]
    pub fn spend(&mut self, nodes: u64, work: usize) {
        self.nodes += nodes;
        self.work += (work as u64) + nodes * WORK_PER_NODE;
    }

    #[inline(always)]
    pub fn wants_pause(&mut self) -> bool {
        if self.work - self.last_poll >= self.work_between_polls as u64 {
            self.last_poll = self.work;
            self.pausing |= (self.poll)(self.nodes, self.solutions);
            if let (Some(trace), Some(poll)) = (&mut self.trace, &mut self.trace_poll) {
                self.pausing |= poll(&mut trace.bytes);
            }
        }
        self.pausing
    }
}
