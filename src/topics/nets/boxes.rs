//! Counts and lists the nets of boxes, on any number of threads.

use super::polyforms::folds;
use super::shapes;
use super::unfold::{Boxes, Event, MOST_AREA, NODES_BETWEEN_POLLS, Unfolder};
use crate::model::net::{BoxSize, Net};
use crate::model::{Error, Grid, Limit, Outcome};
use crate::run::Solver;
use crate::solve::Settings;
use itertools::Itertools;
use num_bigint::BigUint;
use std::mem::take;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::{self, Scope};

/// Each thread walks the top of the tree for itself, so more would gain little.
const MOST_THREADS: usize = 64;
/// With the next, this bounds how far a thread runs ahead of the reader.
const CELLS_IN_A_BATCH: usize = 4096;
const WAITING_BATCHES: usize = 64;

enum Report {
    Nets(Vec<Net>),
    EndOfPart,
    /// The last report, with the number of nets that the thread found.
    End(Result<Outcome<u64>, Error>),
}

impl Solver {
    /// Counts the free polyominoes that fold into every one of the boxes, such that squares which touch on
    /// the page also touch on the box. Boxes of unequal area have none.
    ///
    /// ```
    /// let count = tenfold::Solver::new().count_nets(&["1x1x2".parse()?])?.complete()?;
    /// assert_eq!(count, 723u32.into());
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no box, or the area is above 1000.
    pub fn count_nets(&self, sizes: &[BoxSize]) -> Result<Outcome<BigUint>, Error> {
        unfold(self, sizes, false, |reports| {
            let (mut total, mut stopped) = (BigUint::ZERO, None);
            for reports in reports {
                let Ok(Report::End(outcome)) = reports.recv() else { return Err(lost_thread()) };
                match outcome? {
                    Outcome::Complete(count) => total += count,
                    Outcome::Stopped { so_far, limit } => (total, stopped) = (total + so_far, Some(limit)),
                }
            }
            Ok(outcome(total, stopped))
        })
    }
}

/// Hands each net that [`Solver::count_nets`] counts, checked, to `visit` until it breaks, and returns how many
/// it was given. The order does not depend on the number of threads.
///
/// # Errors
/// As [`Solver::count_nets`], or if the checker refuses a net.
pub fn list(
    solver: &Solver,
    sizes: &[BoxSize],
    mut visit: impl FnMut(Net) -> ControlFlow<()>,
) -> Result<Outcome<BigUint>, Error> {
    unfold(solver, sizes, true, |reports| {
        let (mut listed, mut part) = (0u64, 0);
        loop {
            match reports[part % reports.len()].recv().map_err(|_| lost_thread())? {
                Report::EndOfPart => part += 1,
                Report::End(outcome) => return Ok(outcome?.map(|_| listed.into())),
                Report::Nets(nets) => {
                    if nets.into_iter().inspect(|_| listed += 1).try_for_each(&mut visit).is_break() {
                        return Ok(Outcome::Complete(listed.into()));
                    }
                }
            }
        }
    })
}

/// Starts the threads, and ends them once `read` has had enough of their reports.
fn unfold(
    solver: &Solver,
    sizes: &[BoxSize],
    lists: bool,
    read: impl FnOnce(&[Receiver<Report>]) -> Result<Outcome<BigUint>, Error>,
) -> Result<Outcome<BigUint>, Error> {
    let settings = solver.start();
    let size = sizes.first().ok_or_else(|| Error::input("there is no box", "name at least one"))?;
    if !sizes.iter().map(|size| size.area()).all_equal() {
        return Ok(Outcome::Complete(BigUint::ZERO));
    }
    if size.area() > MOST_AREA {
        let message = format!("the box {size} has {} squares, and the limit is {MOST_AREA}", size.area());
        return Err(Error::input(message, "take a smaller box; a count is practical to about 30 squares"));
    }
    let threads = settings.threads.min(MOST_THREADS);
    let job = Job { boxes: Boxes::new(sizes), settings, threads, lists, is_over: AtomicBool::new(false) };
    thread::scope(|scope| {
        let reports: Result<Vec<_>, _> = (0..threads).map(|share| job.spawn(scope, share)).collect();
        let result = reports.and_then(|reports| read(&reports));
        job.is_over.store(true, Relaxed);
        result
    })
}

struct Job {
    boxes: Boxes,
    settings: Settings,
    threads: usize,
    lists: bool,
    is_over: AtomicBool,
}

impl Job {
    fn spawn<'a>(&'a self, scope: &'a Scope<'a, '_>, share: usize) -> Result<Receiver<Report>, Error> {
        let (sender, receiver) = sync_channel(WAITING_BATCHES);
        let work = move || _ = sender.send(Report::End(self.search(share, &sender)));
        match thread::Builder::new().spawn_scoped(scope, work) {
            Ok(_) => Ok(receiver),
            Err(error) => Err(Error::input(format!("cannot start a thread: {error}"), "use fewer threads")),
        }
    }

    /// Sending fails only once the reader has gone, which the next poll notices.
    fn search(&self, share: usize, reports: &SyncSender<Report>) -> Result<Outcome<u64>, Error> {
        let mut search = Unfolder::new(&self.boxes, self.settings.symmetry, (share, self.threads));
        let (mut count, mut batch) = (0, Vec::new());
        let flush = |batch: &mut Vec<Net>| {
            if !batch.is_empty() {
                _ = reports.send(Report::Nets(take(batch)));
            }
        };
        let mut limit = self.limit();
        while let Some(event) = limit.is_none().then(|| search.next()).flatten() {
            match event {
                Event::Net => {
                    count += 1;
                    if self.lists {
                        batch.push(self.checked(&search)?);
                        if batch.len() * self.boxes.surfaces[0].area() >= CELLS_IN_A_BATCH {
                            flush(&mut batch);
                            limit = self.limit();
                        }
                    }
                }
                Event::EndOfPart if self.lists => {
                    flush(&mut batch);
                    _ = reports.send(Report::EndOfPart);
                }
                Event::EndOfPart => {}
                Event::Poll => {
                    flush(&mut batch);
                    self.settings.monitor.add_nodes(NODES_BETWEEN_POLLS);
                    limit = self.limit();
                }
            }
        }
        flush(&mut batch);
        Ok(outcome(count, limit))
    }

    fn limit(&self) -> Option<Limit> {
        self.settings.limit().or(self.is_over.load(Relaxed).then_some(Limit::Interrupt))
    }

    fn checked(&self, search: &Unfolder<'_>) -> Result<Net, Error> {
        let net = shapes::net(Grid::Square, search.cells());
        for surface in &self.boxes.surfaces {
            if !folds(surface, &net.cells)? {
                return Err(Error::internal(format!(
                    "a listed net does not fold into {}",
                    BoxSize(surface.size)
                )));
            }
        }
        Ok(net)
    }
}

fn outcome<T>(result: T, limit: Option<Limit>) -> Outcome<T> {
    match limit {
        None => Outcome::Complete(result),
        Some(limit) => Outcome::Stopped { so_far: result, limit },
    }
}

fn lost_thread() -> Error {
    Error::internal("a thread of the search ended without a report")
}
