//! Runs that are saved as they go, and resume.

mod file;
mod lock;

pub(crate) use file::{Checkpoint, Saving, Stored, Subject, of_another_puzzle};

use crate::compile::Encoding;
use crate::model::{Error, ErrorKind, Limit, Puzzle};
use crate::solve::cover::task::Writer;
use crate::solve::{Engine, Settings};
use sha2::{Digest, Sha256};
use std::time::Duration;

/// How long a time limit waits for work that has to be repeated unless it is finished.
const GRACE: Duration = Duration::from_millis(500);

impl Checkpoint {
    /// Runs `advance` on `state` to its end or to a limit, and saves the state at first, at intervals and at last.
    pub fn drive<S, T>(
        &mut self,
        state: &mut S,
        settings: &Settings,
        advance: impl FnMut(&mut S, &Settings) -> Result<T, Error>,
        write: impl Fn(&S, &mut Writer),
    ) -> Result<T, Error> {
        self.drive_and_settle(state, settings, advance, |_, _| Ok(()), write)
    }

    /// As [`Self::drive`], for work with effects outside the checkpoint. `settle` makes them last before each save, and
    /// is told whether that is the run's last.
    pub fn drive_and_settle<S, T>(
        &mut self,
        state: &mut S,
        settings: &Settings,
        mut advance: impl FnMut(&mut S, &Settings) -> Result<T, Error>,
        settle: impl Fn(&mut S, bool) -> Result<(), Error>,
        write: impl Fn(&S, &mut Writer),
    ) -> Result<T, Error> {
        // A file that cannot be written is best found out at once, so it begins with a save.
        let mut ended = None;
        loop {
            settings.monitor.while_saving(|| {
                settle(state, ended.is_some())?;
                // A result no longer needs the file.
                self.save(|out| write(state, out))
                    .or_else(|error| if let Some(Ok(_)) = ended { Ok(()) } else { Err(error) })
            })?;
            if let Some(ended) = ended {
                return ended;
            }
            let due = settings.deadline.into_iter().chain([self.due()]).min();
            ended = match advance(state, &Settings { pause: due, ..settings.clone() }) {
                Ok(result) => Some(Ok(result)),
                Err(error) => match error.kind() {
                    ErrorKind::Stopped(Limit::Time) => settings.limit().map(Error::stopped).map(Err),
                    ErrorKind::Stopped(_) => Some(Err(error)),
                    // After a failure the state may be ahead of what has really been done.
                    _ => return Err(error),
                },
            };
        }
    }
}

/// Names work on the solver's own matrix, whose result depends on more than that matrix.
pub(crate) fn listing_subject(puzzle: &Puzzle, encoding: &dyn Encoding, purpose: String) -> Subject {
    let mut hash = Sha256::new_with_prefix(encoding.cover().fingerprint());
    hash.update([u8::from(encoding.has_side_rule())]);
    for item in encoding.cover().items() {
        hash.update(&item.name);
        hash.update([0]);
    }
    let matrix = hash.chain_update(encoding.legend()).finalize().into();
    Subject { purpose, matrix, beyond_matrix: puzzle.statement_fingerprint() }
}

/// The settings for compiling and planning. Until those end there is nothing to save, so the shortest runs would never
/// get on if the time limit did not wait a little.
pub(crate) fn with_grace(settings: &Settings) -> Settings {
    Settings {
        deadline: settings.deadline.and_then(|deadline| deadline.checked_add(GRACE)),
        ..settings.clone()
    }
}

pub(crate) fn require_resumable(settings: &Settings) -> Result<(), Error> {
    match settings.engine {
        Engine::DancingLinks => {
            Err(Error::input("the dancing-links engine cannot be resumed", "use the default engine"))
        }
        _ => Ok(()),
    }
}
