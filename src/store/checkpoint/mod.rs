//! Runs that are saved as they go, and resume.

mod file;
mod lock;

pub(crate) use file::{Checkpoint, Saving, Stored, Subject, of_another_puzzle};

use crate::model::{Error, ErrorKind, Limit};
use crate::solve::Settings;
use crate::solve::cover::task::Writer;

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
