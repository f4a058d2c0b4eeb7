//! Runs a back end on a thread of its own, so that it can neither hold up a stop nor bring us down.

use crate::model::{Error, Limit};
use crate::solve::Settings;
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(5);
/// How long after a limit the back end may still hand in its best solution.
const GRACE: Duration = Duration::from_millis(50);

/// The waiting end of a job that sends reports.
pub struct Worker<T> {
    reports: Receiver<Result<T, Error>>,
    limit_seen: Option<Instant>,
}

impl<T: Send + 'static> Worker<T> {
    /// The job is given a function to report with, which returns whether anyone still listens.
    pub fn start(
        job: impl FnOnce(&dyn Fn(Result<T, Error>) -> bool) + Send + 'static,
    ) -> Result<Self, Error> {
        let (sender, reports) = sync_channel(1);
        thread::Builder::new()
            .name("ilp back end".into())
            .spawn(move || job(&|report| sender.send(report).is_ok()))
            .map_err(|error| Error::internal(format!("the ILP back end could not be started: {error}")))?;
        Ok(Self { reports, limit_seen: None })
    }

    /// The next report, or the limit that came first.
    pub fn wait(&mut self, settings: &Settings) -> Result<Result<T, Limit>, Error> {
        loop {
            if let Some(limit) = settings.limit()
                && self.limit_seen.get_or_insert_with(Instant::now).elapsed() >= GRACE
            {
                return Ok(Err(limit));
            }
            match self.reports.recv_timeout(POLL) {
                Ok(report) => return report.map(Ok),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Error::internal("the ILP back end crashed"));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::ErrorKind;

    #[test]
    fn a_panic_in_the_back_end_is_an_error() {
        let mut worker = Worker::<()>::start(|_| panic!("singular basis")).unwrap();
        assert_eq!(worker.wait(&Settings::default()).unwrap_err().kind(), ErrorKind::Internal);
    }

    #[test]
    fn a_silent_back_end_does_not_hold_up_an_interrupt() {
        let (_held, never) = sync_channel::<()>(0);
        let mut worker = Worker::<()>::start(move |_| never.recv().unwrap_or_default()).unwrap();
        let settings = Settings::default();
        settings.monitor.interrupt();
        assert_eq!(worker.wait(&settings), Ok(Err(Limit::Interrupt)));
    }
}
