//! The searches. Each call has a monitor of its own, so that Ctrl-C ends that call alone.

use crate::errors::{named, raised};
use crate::listing::{Listing, handed_over};
use crate::puzzle::Puzzle;
use crate::results;
use crate::shards::ShardPlan;
use crate::waiting::watched;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use tenfold::design::{self, Paper, Request};
use tenfold::faces::{self, FacesReport};
use tenfold::report::{self, By, CountOptions, CountReport, ShardReport, SolutionReport};
use tenfold::{Answer, ComesApart, Decision, Error, Monitor, Objective, Proved, Shard, Uniqueness, UpTo};

/// So long a call may work on the caller's thread, where it cannot see Ctrl-C, and on a matrix of so many options.
const BRIEF: Duration = Duration::from_millis(1);
const SMALL: usize = 2048;
/// A listing of no more than this may be made at once.
const FEW: u64 = 16;

#[pyclass(frozen, module = "tenfold._native")]
pub struct Solver {
    inner: tenfold::Solver,
    is_timed: bool,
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
        Ok(Self {
            inner: memory.into_iter().fold(inner, tenfold::Solver::memory),
            is_timed: time_limit.is_some(),
        })
    }

    fn count(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        up_to: &str,
        prove: Option<PathBuf>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<String> {
        let mut options = CountOptions::default();
        options.only = Some(groups(up_to)?).filter(|&up_to| up_to == UpTo::None);
        (options.proof, options.skips_census) = (prove, true);
        let has_files = options.proof.is_some() || checkpoint.is_some();
        let work = move |solver, puzzle| {
            let (solver, model) =
                (checkpoint.iter().fold(solver, tenfold::Solver::checkpoint), results::model(&puzzle));
            Ok(results::count(
                &puzzle,
                &CountReport::search(&solver, &model, &options)?.explain(&solver, &model)?,
            ))
        };
        if has_files { self.run(py, puzzle, work) } else { self.run_here_if_brief(py, puzzle, work) }
    }

    fn apart(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        up_to: &str,
        prove: Option<PathBuf>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<String> {
        let up_to = classes(up_to)?;
        self.run(py, puzzle, move |solver, puzzle| {
            let solver = checkpoint.into_iter().fold(solver, tenfold::Solver::checkpoint);
            Ok(results::levels(&report::apart(&solver, &results::model(&puzzle), up_to, prove.as_deref())?))
        })
    }

    fn plan_shards(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        shards: usize,
        up_to: &str,
    ) -> PyResult<ShardPlan> {
        let up_to = groups(up_to)?;
        self.run(py, puzzle, move |solver, puzzle| {
            solver.plan_shards(&puzzle.inner, shards, up_to).map(ShardPlan)
        })
    }

    /// A shard's result and its nodes. An exception from `watch`, which is called often, ends the search.
    ///
    /// `question` is the classes to count and whether by level. `files` are a proof and a checkpoint.
    fn count_shard(
        &self,
        puzzle: &Puzzle,
        shard: (usize, usize),
        question: (String, bool),
        plan: Option<&ShardPlan>,
        files: (Option<PathBuf>, Option<PathBuf>),
        watch: &Bound<'_, PyAny>,
    ) -> PyResult<(String, u64)> {
        let (shard, up_to) = (Shard::new(shard.0, shard.1).map_err(raised)?, groups(&question.0)?);
        let ((solver, monitor), model, (proof, checkpoint)) =
            (self.monitored(), results::model(puzzle), files);
        let solver = plan.map(|plan| plan.0.clone()).into_iter().fold(solver, tenfold::Solver::plan);
        let solver = checkpoint.into_iter().fold(solver, tenfold::Solver::checkpoint);
        let work = move || {
            let result = match proof {
                Some(proof) => solver.prove_shard(&model.puzzle, shard, up_to, proof),
                None if question.1 => solver.count_shard_by_level(&model.puzzle, shard, up_to),
                None => solver.count_shard(&model.puzzle, shard, up_to),
            };
            Ok(ShardReport::new(&model, result?))
        };
        let report = watched(watch.py(), &monitor, || watch.call0().map(drop), work)?;
        Ok((report::to_json(&report), monitor.nodes()))
    }

    /// The result that the checker derives from a proof that a shard has just written.
    fn check_shard(&self, puzzle: &Puzzle, proof: PathBuf, watch: &Bound<'_, PyAny>) -> PyResult<String> {
        let ((solver, monitor), model) = (self.monitored(), results::model(puzzle));
        let work = move || {
            let fault = match solver.check_proof(&model.puzzle, File::open(&proof).map_err(unreadable)?)? {
                Ok(Proved::Shard(result)) => return Ok(report::to_json(&ShardReport::new(&model, result))),
                Ok(_) => "it is no proof of a shard".to_owned(),
                Err(flaw) => flaw.to_string(),
            };
            let message = format!("the checker refuses {}: {fault}", proof.display());
            Err(Error::input(message, "if nothing else writes to that file, please report this"))
        };
        watched(watch.py(), &monitor, || watch.call0().map(drop), work)
    }

    fn solutions(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        up_to: &str,
        limit: Option<u64>,
    ) -> PyResult<Listing> {
        let (up_to, most) = (classes(up_to)?, limit.unwrap_or(u64::MAX));
        let list = |solver: tenfold::Solver| {
            let solutions = solver.some_solutions(&puzzle.inner, up_to, most)?;
            solutions.map(|found| found.map(|answer| puzzle.outward(answer))).collect()
        };
        if let Some(found) = (most <= FEW).then(|| self.try_here(py, puzzle, list)).flatten() {
            return Ok(Listing::of(found));
        }
        let (solver, monitor) = self.monitored();
        Listing::start(monitor, puzzle.clone(), move |puzzle| solver.some_solutions(puzzle, up_to, most))
    }

    fn optimal_solutions(&self, puzzle: &Puzzle, objective: Option<&str>) -> PyResult<Listing> {
        let ((solver, monitor), objective) = (self.monitored(), objective_for(puzzle, objective)?);
        Listing::start(monitor, puzzle.clone(), move |puzzle| {
            let value = solver.optimize(puzzle, objective)?.complete()?;
            let solutions = value.map(|value| solver.optimal_solutions(puzzle, objective, value));
            Ok(solutions.transpose()?.into_iter().flatten())
        })
    }

    fn solve(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        seed: u64,
        prove: Option<PathBuf>,
    ) -> PyResult<Option<Py<PyAny>>> {
        let find = |solver: tenfold::Solver| solver.seed(seed).solve_one(&puzzle.inner);
        if let Some(found) = prove.is_none().then(|| self.try_here(py, puzzle, find)).flatten() {
            return found.map(|answer| handed_over(py, puzzle.outward(answer))).transpose();
        }
        let found = self.run(py, puzzle, move |solver, puzzle| {
            let solver = solver.seed(seed);
            let answer =
                match prove.map(|proof| solver.decide(&puzzle.inner, Some(proof.into()))).transpose()? {
                    Some(Decision::Solved(answer)) => Some(answer),
                    Some(Decision::NoSolution(_)) => None,
                    None => solver.solve_one(&puzzle.inner)?,
                };
            let Some(answer) = answer else { return Ok(None) };
            let is_settled = matches!(answer, Answer::Disassembly(_));
            let apart = if is_settled { None } else { solver.comes_apart(&puzzle.inner, &answer)? };
            let answer = match &apart {
                Some(ComesApart::Yes(moved)) => Answer::Disassembly(moved.clone()),
                _ => puzzle.outward(answer),
            };
            Ok(Some(report::to_json(&SolutionReport::new(&answer).with_apart(apart.as_ref()))))
        })?;
        found.map(|json| json.into_py_any(py)).transpose()
    }

    fn optimize(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        objective: Option<&str>,
        prove: Option<PathBuf>,
    ) -> PyResult<String> {
        let objective = objective_for(puzzle, objective)?;
        self.run(py, puzzle, move |solver, puzzle| {
            let report = report::optimize(&solver, &results::model(&puzzle), objective, prove.as_deref())?;
            Ok(results::optimum(&puzzle, report))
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
            let set = match &prove {
                Some(proof) => faces::prove(&solver, &puzzle.inner, unique, proof)?,
                None => solver.faces(&puzzle.inner, unique)?,
            };
            Ok(results::faces(&FacesReport::new(set, prove.as_deref())))
        })
    }

    fn tally(&self, py: Python<'_>, puzzle: &Puzzle, by: &str) -> PyResult<String> {
        let by = named("by", by, By::ALL, By::name)?;
        self.run(py, puzzle, move |solver, puzzle| {
            Ok(report::to_json(&report::tally(&solver, &results::model(&puzzle), by)?.rows))
        })
    }

    fn hint(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<String> {
        self.run(py, puzzle, |solver, puzzle| Ok(report::to_json(&design::hint(&solver, &puzzle.inner)?)))
    }

    /// `out` is the folder, the booklet's title, and the puzzle's own file.
    fn challenges(
        &self,
        puzzle: &Bound<'_, Puzzle>,
        count: usize,
        seed: u64,
        out: Option<(PathBuf, String, Option<PathBuf>)>,
        paper: &str,
    ) -> PyResult<String> {
        let paper = named("paper", paper, Paper::ALL, Paper::name)?;
        self.run(puzzle.py(), puzzle.get(), move |solver, puzzle| {
            let mut report = design::challenges(&solver, &puzzle.inner, count, seed)?;
            if let Some((folder, title, input)) = out {
                report.save(&folder, &title, paper, input.as_deref())?;
            }
            Ok(report::to_json(&report))
        })
    }

    fn dissect(
        &self,
        shape: &Bound<'_, Puzzle>,
        pieces: usize,
        holes: usize,
        level: Option<usize>,
        seed: u64,
    ) -> PyResult<String> {
        let mut request = Request::new(pieces);
        (request.holes, request.level, request.seed) = (holes, level, seed);
        self.run(shape.py(), shape.get(), move |solver, shape| {
            Ok(report::to_json(&design::dissect(&solver, &shape.inner, request, |_| {})?))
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

    /// The result, if a small matrix gives one at once. To start a thread and wait for it takes longer than that.
    fn try_here<T: Send>(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        work: impl FnOnce(tenfold::Solver) -> Result<T, Error> + Send,
    ) -> Option<T> {
        let is_small =
            matches!(&puzzle.inner, tenfold::Puzzle::Cover(cover) if cover.options().len() <= SMALL);
        (is_small && !self.is_timed).then_some(())?;
        let end = Instant::now() + BRIEF;
        let solver = self.inner.clone().threads(1).deadline(end);
        // The deadline may have cut short the search for a reason, which is no error.
        py.detach(|| work(solver).ok().filter(|_| Instant::now() < end))
    }

    /// For work that writes no file, and so can be done twice.
    pub fn run_here_if_brief<T: Send + 'static>(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        work: impl Fn(tenfold::Solver, Puzzle) -> Result<T, Error> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let brief = self.try_here(py, puzzle, |solver| work(solver, puzzle.clone()));
        brief.map_or_else(|| self.run(py, puzzle, work), Ok)
    }

    pub fn run<T: Send + 'static>(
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
        self.run(py, puzzle, move |solver, puzzle| {
            let report =
                open().map_err(unreadable).and_then(|source| results::check(&solver, &puzzle, source));
            report.map_err(|error| error.in_file(&name))
        })
    }
}

fn objective_for(puzzle: &Puzzle, name: Option<&str>) -> PyResult<Objective> {
    let usual = Objective::default_for(&puzzle.inner);
    name.map_or(Ok(usual), |name| named("objective", name, Objective::ALL, Objective::name))
}

fn unreadable(error: io::Error) -> Error {
    Error::input(format!("cannot read the file: {}", error.kind()), "check the path and its permissions")
}

pub fn classes(name: &str) -> PyResult<UpTo> {
    let all = [("none", UpTo::None), ("rotation", UpTo::Rotation), ("symmetry", UpTo::Symmetry)];
    Ok(named("up_to", name, &all, |(name, _)| name)?.1)
}

/// How far to count: the reduced counts come together, as they do on the command line.
fn groups(name: &str) -> PyResult<UpTo> {
    classes(name).map(|up_to| if up_to == UpTo::None { up_to } else { UpTo::Symmetry })
}
