//! Counts and listings that are saved as they go, and resume.

mod census;
mod count;
mod listing;
mod subject;

pub use listing::{ListingOptions, SavedListing};

use super::Solver;
use crate::store::checkpoint::Saving;
use std::path::PathBuf;
use std::time::Duration;

impl Solver {
    /// Has [`Self::count`], [`Self::count_up_to`], [`Self::count_shard`] and [`Self::open_listing`] save their work in this
    /// file, at intervals and when they stop. The same call then goes on from there, with any threads and on any machine.
    ///
    /// A file that is damaged, is of other work or is in use makes the call fail, and stays as it was.
    pub fn checkpoint(mut self, file: impl Into<PathBuf>) -> Self {
        self.checkpoint = Some(file.into());
        self
    }

    /// Sets the time between saves. By default it is a tenth of the run so far, from a fifth of a second to a minute.
    pub fn checkpoint_interval(mut self, interval: Duration) -> Self {
        self.checkpoint_interval = Some(interval);
        self
    }

    pub(super) fn checkpoint_file(&self) -> Option<Saving<'_>> {
        self.checkpoint.as_deref().map(|path| (path, self.checkpoint_interval))
    }
}
