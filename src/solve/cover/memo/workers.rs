//! Does numbered jobs on several threads, and hands their results to the caller in order.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;

/// Has one thread for each of `tools`, the first being the caller's. Stops at the first error of `accept`.
/// Once `may_run_ahead` fails, only the job whose result is due is begun.
pub fn in_order<T: Send, R: Send, E>(
    jobs: usize,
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
    let take = &|tool: &mut T| {
        Some(next.fetch_add(1, Relaxed)).filter(|&job| job < jobs).map(|job| (job, work(tool, job)))
    };
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for tool in others {
            let (sender, may_run_ahead) = (sender.clone(), &may_run_ahead);
            let serve =
                move || while may_run_ahead() && take(tool).is_some_and(|done| sender.send(done).is_ok()) {};
            // If the system has no thread to give, the others do its share.
            drop(std::thread::Builder::new().spawn_scoped(scope, serve));
        }
        drop(sender);
        let mut results: Vec<Option<R>> = (0..jobs).map(|_| None).collect();
        (0..jobs).try_for_each(|job| {
            loop {
                if let Some(result) = results[job].take() {
                    return accept(job, result);
                }
                let may_work = may_run_ahead() || next.load(Relaxed) == job;
                let done = receiver
                    .try_recv()
                    .ok()
                    .or_else(|| may_work.then(|| take(own))?)
                    .or_else(|| receiver.recv().ok());
                let (done, result) = done.expect("a thread of the memo has panicked");
                results[done] = Some(result);
            }
        })
    })
}
