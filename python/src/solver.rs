//! The searches. Each call has a monitor of its own, so that Ctrl-C ends that call alone.

use crate::checking::{check, unreadable};
use crate::errors::{named, raised};
use crate::listing::Listing;
use crate::puzzle::Puzzle;
use crate::results;
use crate::waiting::watched;
use pyo3::prelude::*;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use tenfold::{BigUint, Counts, Error, Limit, Monitor, Objective, Shard, Status, Uniqueness, UpTo};

#[pyclass(frozen, module = "tenfold._native")]
pub struct Solver {
    inner: tenfold::Solver,
    time_limit: Option<Duration>,
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (threads, time_limit, memory, engine = "auto", backend = "auto"))]
    fn new(
        threads: usize,
        time_limit: Option<f64>,
        memory: Option<u64>,
        engine: &str,
        backend: &str,
    ) -> PyResult<Self> {
        let engine = named("engine", engine, tenfold::Engine::ALL, tenfold::Engine::name)?;
        let backend = named("backend", backend, tenfold::Backend::ALL, tenfold::Backend::name)?;
        backend.check_installed().map_err(raised)?;
        let inner = tenfold::Solver::new().threads(threads).engine(engine).backend(backend);
        // What is too long for a duration is no limit.
        let time_limit = time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let inner = time_limit.into_iter().fold(inner, tenfold::Solver::time_limit);
        Ok(Self { inner: memory.into_iter().fold(inner, tenfold::Solver::memory), time_limit })
    }

    fn count(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        up_to: &str,
        prove: Option<PathBuf>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<String> {
        let (up_to, expected) = (groups(up_to)?, puzzle.expected());
        self.run(py, puzzle, move |solver, Puzzle { inner: puzzle, .. }| {
            let solver = checkpoint.into_iter().fold(solver, tenfold::Solver::checkpoint);
            let mut counts = Counts::default();
            match prove {
                Some(proof) => counts = solver.prove_count(&puzzle, up_to, proof)?.complete()?,
                None if up_to == UpTo::None => counts.raw = solver.count_up_to(&puzzle, up_to)?.complete()?,
                None => counts = solver.count(&puzzle)?.complete()?,
            }
            let is_zero = counts.raw == BigUint::ZERO;
            let reason = if is_zero { solver.explain(&puzzle)? } else { None };
            let mut object = results::counts(counts, reason.is_some(), &expected);
            object["reason"] = is_zero.then(|| results::why(&puzzle, reason.as_ref())).into();
            Ok(object.to_string())
        })
    }

    /// A shard's result and its nodes. An exception from `watch`, which is called often, ends the search.
    fn count_shard(
        &self,
        puzzle: &Puzzle,
        shard: (usize, usize),
        up_to: &str,
        watch: &Bound<'_, PyAny>,
    ) -> PyResult<(String, u64)> {
        let (shard, up_to) = (Shard::new(shard.0, shard.1).map_err(raised)?, groups(up_to)?);
        let ((solver, monitor), expected, puzzle) =
            (self.monitored(), puzzle.expected(), puzzle.inner.clone());
        let work = move || solver.count_shard(&puzzle, shard, up_to);
        let result = watched(watch.py(), &monitor, || watch.call0().map(drop), work)?;
        Ok((expected.shard_json(&result), monitor.nodes()))
    }

    fn solutions(&self, puzzle: &Puzzle, up_to: &str) -> PyResult<Listing> {
        let (solver, monitor) = self.monitored();
        Listing::start(solver, monitor, puzzle.clone(), classes(up_to)?)
    }

    fn solve(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<Option<String>> {
        self.run(py, puzzle, |solver, puzzle| {
            Ok(solver.solve_one(&puzzle.inner)?.map(|answer| puzzle.outward(answer).to_json()))
        })
    }

    fn optimize(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        objective: Option<&str>,
        prove: Option<PathBuf>,
    ) -> PyResult<String> {
        let usual = Objective::default_for(&puzzle.inner);
        let objective =
            objective.map_or(Ok(usual), |name| named("objective", name, Objective::ALL, Objective::name))?;
        self.run(py, puzzle, move |solver, puzzle| {
            let mut optimum = match prove {
                Some(proof) => solver.prove_optimum(&puzzle.inner, objective, proof)?,
                None => solver.optimize(&puzzle.inner, objective)?,
            };
            optimum.solution = optimum.solution.map(|answer| puzzle.outward(answer));
            let reason =
                if optimum.status == Status::Infeasible { solver.explain(&puzzle.inner)? } else { None };
            let mut object = results::optimum(&puzzle.inner, &optimum, objective, reason.as_ref());
            object["is_free"] = (objective == Objective::LeastCost && usual != objective).into();
            Ok(object.to_string())
        })
    }

    fn faces(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        unique: &str,
        prove: Option<PathBuf>,
    ) -> PyResult<String> {
        let unique = named("unique", unique, Uniqueness::ALL, Uniqueness::name)?;
        self.run(py, puzzle, move |solver, puzzle| {
            let set = match prove {
                Some(proof) => solver.prove_faces(&puzzle.inner, unique, proof)?,
                None => solver.faces(&puzzle.inner, unique)?,
            };
            Ok(results::faces(&set).to_string())
        })
    }

    fn check_text(&self, py: Python<'_>, puzzle: &Puzzle, text: String) -> PyResult<String> {
        self.check(py, puzzle, "<answer>".into(), || Ok(io::Cursor::new(text)))
    }

    fn check_file(&self, py: Python<'_>, puzzle: &Puzzle, path: PathBuf) -> PyResult<String> {
        self.check(py, puzzle, path.to_string_lossy().into_owned(), || File::open(path))
    }
}

impl Solver {
    fn monitored(&self) -> (tenfold::Solver, Monitor) {
        let monitor = Monitor::default();
        (self.inner.clone().monitor(&monitor), monitor)
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        work: impl FnOnce(tenfold::Solver, Puzzle) -> Result<T, Error> + Send + 'static,
    ) -> PyResult<T> {
        let ((solver, monitor), puzzle) = (self.monitored(), puzzle.clone());
        watched(py, &monitor, || Ok(()), || work(solver, puzzle))
    }

    fn check<R: Read>(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        name: String,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) -> PyResult<String> {
        let ((solver, monitor), puzzle) = (self.monitored(), puzzle.clone());
        let (seen, began, time_limit) = (monitor.clone(), Instant::now(), self.time_limit);
        let limit = move || match time_limit {
            _ if seen.is_interrupted() => Some(Limit::Interrupt),
            limit => limit.is_some_and(|limit| began.elapsed() > limit).then_some(Limit::Time),
        };
        watched(
            py,
            &monitor,
            || Ok(()),
            move || {
                let verdict =
                    open().map_err(unreadable).and_then(|source| check(&solver, &puzzle, source, limit));
                verdict.map(|verdict| verdict.to_string()).map_err(|error| error.in_file(&name))
            },
        )
    }
}

fn classes(name: &str) -> PyResult<UpTo> {
    let all = [("none", UpTo::None), ("rotation", UpTo::Rotation), ("symmetry", UpTo::Symmetry)];
    Ok(named("up_to", name, &all, |(name, _)| name)?.1)
}

/// How far to count: the reduced counts come together, as they do on the command line.
fn groups(name: &str) -> PyResult<UpTo> {
    classes(name).map(|up_to| if up_to == UpTo::None { up_to } else { UpTo::Symmetry })
}
