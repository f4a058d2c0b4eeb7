//! Runs a back end so that it can neither hold up a stop nor bring us down.

use crate::model::{Error, Limit};
use crate::solve::Settings;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(5);

/// The result of a job, or the limit that came first. The job gets a thread of its own only if a limit can come.
/// Nothing can interrupt it, so after a limit that thread runs on until the job ends.
pub fn run<T: Send + 'static>(
    job: impl FnOnce() -> Result<T, Error> + Send + 'static,
    settings: &Settings,
) -> Result<Result<T, Limit>, Error> {
    let crashed = || Error::internal("the ILP back end crashed");
    if !settings.may_be_stopped() {
        return catch_unwind(AssertUnwindSafe(job)).map_err(|_| crashed())?.map(Ok);
    }
    let (sender, results) = sync_channel(1);
    thread::Builder::new()
        .name("ilp back end".into())
        .spawn(move || sender.send(job()).is_ok())
        .map_err(|error| Error::internal(format!("the ILP back end could not be started: {error}")))?;
    loop {
        match (results.recv_timeout(POLL), settings.limit()) {
            (Ok(ended), _) => return ended.map(Ok),
            (Err(RecvTimeoutError::Disconnected), _) => return Err(crashed()),
            (Err(RecvTimeoutError::Timeout), Some(limit)) => return Ok(Err(limit)),
            (Err(RecvTimeoutError::Timeout), None) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::ErrorKind;
    use crate::solve::Monitor;

    fn watched() -> Settings {
        Settings { monitor: Monitor::default(), ..Settings::default() }
    }

    #[test]
    fn a_panic_in_the_back_end_is_an_error() {
        for settings in [Settings::default(), watched()] {
            let ended = run::<()>(|| panic!("singular basis"), &settings);
            assert_eq!(ended.unwrap_err().kind(), ErrorKind::Internal);
        }
    }

    #[test]
    fn it_has_a_thread_only_if_it_may_be_stopped() {
        let thread_of = |settings| run(|| Ok(thread::current().id()), &settings).unwrap().unwrap();
        assert_eq!(thread_of(Settings::default()), thread::current().id());
        assert_ne!(thread_of(watched()), thread::current().id());
    }

    #[test]
    fn a_silent_back_end_does_not_hold_up_an_interrupt() {
        let ((_held, never), settings) = (sync_channel::<()>(0), watched());
        settings.monitor.interrupt();
        assert_eq!(run(move || Ok(never.recv()), &settings), Ok(Err(Limit::Interrupt)));
    }
}
