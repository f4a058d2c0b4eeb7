//! Solutions, searched for as they are asked for.

use crate::errors::raised;
use crate::puzzle::Puzzle;
use crate::waiting::Job;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tenfold::{Answer, Error, Monitor};

/// The most solutions that are asked for at once, to spread the cost of waking a thread.
const LARGEST_ORDER: usize = 256;

#[pyclass(frozen, module = "tenfold._native")]
pub struct Listing {
    /// Empty while a caller waits, and after an error or `close`.
    search: Mutex<Option<Search>>,
    monitor: Monitor,
}

enum Search {
    Over(std::vec::IntoIter<Answer>),
    Running(Running),
}

struct Running {
    /// `None` is the report that there are no more.
    job: Job<Option<Result<Answer, Error>>>,
    orders: Sender<usize>,
    ordered: usize,
    delivered: usize,
}

impl Listing {
    /// `list` is called when the first solution is asked for.
    pub fn start<Solutions: Iterator<Item = Result<Answer, Error>>>(
        monitor: Monitor,
        puzzle: Puzzle,
        list: impl Fn(&tenfold::Puzzle) -> Result<Solutions, Error> + Send + 'static,
    ) -> PyResult<Self> {
        let (orders, incoming) = channel();
        let job = Job::start(&monitor, move |reports| {
            let mut solutions = None;
            for _ in incoming.into_iter().flat_map(|order| 0..order) {
                let next = match solutions.get_or_insert_with(|| list(&puzzle.inner)) {
                    Ok(solutions) => solutions.next().map(|found| found.map(|answer| puzzle.outward(answer))),
                    Err(error) => Some(Err(error.clone())),
                };
                let is_last = !matches!(next, Some(Ok(_)));
                if reports.send(next).is_err() || is_last {
                    return;
                }
            }
        })?;
        let search = Search::Running(Running { job, orders, ordered: 0, delivered: 0 });
        Ok(Self { search: Mutex::new(Some(search)), monitor })
    }

    /// One whose solutions have all been found.
    pub fn of(found: Vec<Answer>) -> Self {
        Self { search: Mutex::new(Some(Search::Over(found.into_iter()))), monitor: Monitor::default() }
    }

    fn search(&self) -> MutexGuard<'_, Option<Search>> {
        self.search.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Listing {
    /// The next solution, or `None` at the end.
    fn take(&self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        let Some(mut search) = self.search().take() else {
            let message = "this listing was stopped, or another thread is reading it";
            return Err(raised(Error::input(message, "start another")));
        };
        match search.next(py) {
            Ok(Some(answer)) => {
                *self.search() = Some(search);
                handed_over(py, answer).map(Some)
            }
            end => {
                search.stop(py);
                end.map(|_| None)
            }
        }
    }

    fn close(&self, py: Python<'_>) {
        self.monitor.interrupt();
        let search = self.search().take();
        search.into_iter().for_each(|search| search.stop(py));
    }
}

/// An answer as its options, or as JSON.
pub fn handed_over(py: Python<'_>, answer: Answer) -> PyResult<Py<PyAny>> {
    match answer {
        Answer::Options(options) => options.into_py_any(py),
        answer => answer.to_json().into_py_any(py),
    }
}

impl Search {
    fn next(&mut self, py: Python<'_>) -> PyResult<Option<Answer>> {
        match self {
            Self::Over(found) => Ok(found.next()),
            Self::Running(running) => running.next(py),
        }
    }

    fn stop(self, py: Python<'_>) {
        if let Self::Running(Running { job, orders, .. }) = self {
            drop(orders);
            job.stop(py);
        }
    }
}

impl Running {
    fn next(&mut self, py: Python<'_>) -> PyResult<Option<Answer>> {
        if self.delivered == self.ordered {
            // A reader of a few solutions pays for no more than it reads.
            let order = (self.delivered / 8).clamp(1, LARGEST_ORDER);
            self.ordered += order;
            // If the thread has gone, the wait says so.
            _ = self.orders.send(order);
        }
        let report = self.job.reports.try_recv().or_else(|_| self.job.wait(py, || Ok(())))?;
        self.delivered += 1;
        report.transpose().map_err(raised)
    }
}
