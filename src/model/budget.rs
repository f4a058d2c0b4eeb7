//! The limits on time and memory, as the work before and after a search sees them.

use super::{Error, Limit};

/// This much is always allowed: the program itself takes about as much.
const FREE_BYTES: usize = 16 << 20;

/// What compiling, reading or writing may spend.
pub(crate) trait Budget: Sync {
    /// The limit on time, or the interrupt, that has been reached.
    fn limit(&self) -> Option<Limit>;

    /// The cap on memory.
    fn memory_bytes(&self) -> usize;

    /// Fails once a limit is reached. It reads the clock, so call it every few thousand steps.
    fn poll(&self) -> Result<(), Error> {
        self.limit().map_or(Ok(()), |limit| Err(Error::stopped(limit)))
    }

    /// Whether tables of this size are within the cap.
    fn has_room_for(&self, bytes: usize) -> bool {
        bytes <= self.memory_bytes().max(FREE_BYTES)
    }

    /// Fails unless tables of this size are within the cap. Call it before they are allocated.
    fn require_room_for(&self, bytes: usize) -> Result<(), Error> {
        if self.has_room_for(bytes) { Ok(()) } else { Err(Error::stopped(Limit::Memory)) }
    }
}

/// Polls a budget now and then. Work of fewer steps than lie between two polls always ends.
pub(crate) struct Meter<'a> {
    pub budget: &'a dyn Budget,
    steps: usize,
}

impl<'a> Meter<'a> {
    const STEPS_BETWEEN_POLLS: usize = 1 << 16;

    pub fn new(budget: &'a dyn Budget) -> Self {
        Self { budget, steps: 0 }
    }

    /// Accounts for so many steps, each of some nanoseconds.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.steps += steps;
        if self.steps < Self::STEPS_BETWEEN_POLLS {
            return Ok(());
        }
        self.steps = 0;
        self.budget.poll()
    }
}

/// For calls that take no solver, and so have no limits.
pub(crate) struct Unlimited;

impl Budget for Unlimited {
    fn limit(&self) -> Option<Limit> {
        None
    }

    fn memory_bytes(&self) -> usize {
        usize::MAX
    }
}
