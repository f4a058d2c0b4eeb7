//! Seeded attempts on several threads, with results that do not depend on them.

use crate::model::Limit;
use crate::solve::Random;
use serde::Serialize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// How a search for new puzzles has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", content = "limit", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// It has found all that was asked for.
    Complete,
    /// It has long found nothing new. That does not show that there is nothing.
    GaveUp,
    /// The puzzle has no solution to begin with.
    NoSolution,
    /// A limit has ended it.
    Stopped(Limit),
}

/// Makes so many attempts, each by any one of the workers and with a stream of its own. The results are in order.
pub fn attempts<Worker: Send, T: Send>(
    workers: &mut [Worker],
    (count, seeds): (usize, &mut Random),
    attempt: impl Fn(&mut Worker, &mut Random) -> T + Sync,
) -> Vec<T> {
    let (seeds, next) = (&Vec::from_iter((0..count).map(|_| seeds.word())), &AtomicUsize::new(0));
    let work = &|worker: &mut Worker| {
        let numbers =
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < count);
        Vec::from_iter(numbers.map(|number| (number, attempt(worker, &mut Random::new(seeds[number])))))
    };
    let (own, others) = workers.split_first_mut().expect("there is a worker");
    let mut results = std::thread::scope(|scope| {
        let start = |worker| std::thread::Builder::new().spawn_scoped(scope, move || work(worker)).ok();
        let threads = Vec::from_iter(others.iter_mut().take(count).filter_map(start));
        let mut results = work(own);
        for thread in threads {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}
