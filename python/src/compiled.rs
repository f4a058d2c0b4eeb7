//! A matrix that is compiled once, and then asked many questions.

use crate::errors::raised;
use crate::puzzle::Puzzle;
use crate::solver::Solver;
use pyo3::prelude::*;
use tenfold::{Answer, Error, Question};

#[pyclass(frozen, module = "tenfold._native")]
pub struct Compiled {
    inner: tenfold::Compiled,
    puzzle: Puzzle,
    solver: Py<Solver>,
}

#[pymethods]
impl Compiled {
    #[new]
    fn new(py: Python<'_>, puzzle: &Puzzle, solver: Py<Solver>) -> PyResult<Self> {
        let inner = solver.get().run(py, puzzle, |solver, puzzle| solver.compile(&puzzle.inner))?;
        Ok(Self { inner, puzzle: puzzle.clone(), solver })
    }

    /// The count in hexadecimal, of which Python reads any length.
    fn count(
        &self,
        py: Python<'_>,
        assume: Vec<usize>,
        ban: Vec<usize>,
        most: Option<u64>,
    ) -> PyResult<String> {
        self.ask(py, [assume, ban], move |question| {
            Ok(most.into_iter().fold(question, Question::stop_at).count()?.complete()?.to_str_radix(16))
        })
    }

    fn solve(&self, py: Python<'_>, assume: Vec<usize>, ban: Vec<usize>) -> PyResult<Option<Vec<usize>>> {
        let answer = self.ask(py, [assume, ban], |question| question.find())?;
        Ok(answer.map(|answer| options(self.puzzle.outward(answer))))
    }
}

impl Compiled {
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        restrictions: [Vec<usize>; 2],
        work: impl Fn(Question) -> Result<T, Error> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let [assume, ban] = restrictions.map(|given| {
            let ours = self.puzzle.inward(Answer::Options(given)).map(options);
            ours.map_err(|flaw| raised(Error::input(flaw, "name options that a solution may have")))
        });
        let (compiled, assume, ban) = (self.inner.clone(), assume?, ban?);
        self.solver.get().run_here_if_brief(py, &self.puzzle, move |solver, _| {
            work(compiled.with_solver(&solver).ask().assume(assume.iter().copied()).ban(ban.iter().copied()))
        })
    }
}

fn options(answer: Answer) -> Vec<usize> {
    let Answer::Options(options) = answer else { unreachable!("only a matrix is compiled") };
    options
}
