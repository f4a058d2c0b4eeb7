//! Does numbered jobs on several threads, and hands their results to the caller in order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

/// Has one thread for each of `tools`, the first being the caller's. Each takes `run` jobs in a row. Once
/// `may_run_ahead` fails, only the run whose results are due is begun. Stops at the first error of `accept`.
pub fn in_order<T: Send, R: Send, E>(
    jobs: usize,
    run: usize,
    tools: &mut [T],
    may_run_ahead: impl Fn() -> bool + Sync,
    work: impl Fn(&mut T, usize) -> R + Sync,
    mut accept: impl FnMut(usize, R) -> Result<(), E>,
) -> Result<(), E> {
    let (own, others) = tools.split_first_mut().expect("the caller has a tool");
    if others.is_empty() {
        return (0..jobs).try_for_each(|job| accept(job, work(own, job)));
    }
    let next = AtomicUsize::new(0);
    let take_run = || {
        let first = next.fetch_add(run, Relaxed);
        (first < jobs).then(|| first..jobs.min(first + run))
    };
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for tool in others {
            let (sender, may_run_ahead, take_run, work) = (sender.clone(), &may_run_ahead, &take_run, &work);
            let serve = move || {
                let mut taken = std::iter::from_fn(|| may_run_ahead().then(take_run)?).flatten();
                _ = taken.try_for_each(|job| sender.send((job, work(tool, job))));
            };
            // If the system has no thread to give, the others do its share.
            drop(std::thread::Builder::new().spawn_scoped(scope, serve));
        }
        drop(sender);
        let (mut results, mut taken): (Vec<Option<R>>, _) = ((0..jobs).map(|_| None).collect(), 0..0);
        for due in 0..jobs {
            let result = loop {
                if let Some(result) = results[due].take() {
                    break result;
                }
                if taken.is_empty() && (may_run_ahead() || next.load(Relaxed) == due) {
                    taken = take_run().unwrap_or_default();
                }
                let (job, result) = (receiver.try_recv().ok())
                    .or_else(|| taken.next().map(|job| (job, work(own, job))))
                    .unwrap_or_else(|| receiver.recv().expect("a thread of the memo has panicked"));
                results[job] = Some(result);
            };
            accept(due, result)?;
        }
        Ok(())
    })
}
