//! Runs a back end so that it can neither hold up a stop nor bring us down.

use crate::model::{Error, Limit};
use crate::solve::Settings;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(5);
/// How long after a limit the back end may still hand in its best solution.
const GRACE: Duration = Duration::from_millis(50);

/// Passes news on, and returns whether anyone still listens.
pub type Report<'a, News> = &'a mut dyn FnMut(News) -> bool;

enum Message<News, T> {
    News(News),
    Ended(Result<T, Error>),
}

/// The result of a job, or the limit that came first. The job gets a thread of its own only if a limit can come.
///
/// `listen` is given the job's news, and interrupts it by returning false.
pub fn run<News: Send + 'static, T: Send + 'static>(
    job: impl FnOnce(Report<News>) -> Result<T, Error> + Send + 'static,
    mut listen: impl FnMut(News) -> bool,
    settings: &Settings,
) -> Result<Result<T, Limit>, Error> {
    let crashed = || Error::internal("the ILP back end crashed");
    if !settings.may_be_stopped() {
        return catch_unwind(AssertUnwindSafe(|| job(&mut listen))).map_err(|_| crashed())?.map(Ok);
    }
    let (sender, messages) = sync_channel(1);
    thread::Builder::new()
        .name("ilp back end".into())
        .spawn(move || {
            let ended = job(&mut |news| sender.send(Message::News(news)).is_ok());
            sender.send(Message::Ended(ended)).is_ok()
        })
        .map_err(|error| Error::internal(format!("the ILP back end could not be started: {error}")))?;
    let mut limit_seen = None;
    loop {
        if let Some(limit) = settings.limit()
            && limit_seen.get_or_insert_with(Instant::now).elapsed() >= GRACE
        {
            return Ok(Err(limit));
        }
        match messages.recv_timeout(POLL) {
            Ok(Message::News(news)) => {
                if !listen(news) {
                    return Ok(Err(Limit::Interrupt));
                }
            }
            Ok(Message::Ended(ended)) => return ended.map(Ok),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Err(crashed()),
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
            let ended = run::<(), ()>(|_| panic!("singular basis"), |()| true, &settings);
            assert_eq!(ended.unwrap_err().kind(), ErrorKind::Internal);
        }
    }

    #[test]
    fn it_has_a_thread_only_if_it_may_be_stopped() {
        let thread_of =
            |settings| run(|_| Ok(thread::current().id()), |()| true, &settings).unwrap().unwrap();
        assert_eq!(thread_of(Settings::default()), thread::current().id());
        assert_ne!(thread_of(watched()), thread::current().id());
    }

    #[test]
    fn a_silent_back_end_does_not_hold_up_an_interrupt() {
        let ((_held, never), settings) = (sync_channel::<()>(0), watched());
        settings.monitor.interrupt();
        assert_eq!(run(move |_| Ok(never.recv()), |()| true, &settings), Ok(Err(Limit::Interrupt)));
    }
}
