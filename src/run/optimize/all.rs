//! Lists the solutions that reach a value.

use super::driver::refused;
use super::puzzle::{lower, require_suited};
use crate::check::{self, Checker};
use crate::compile::{Encoding, compile};
use crate::model::{Answer, Error, Objective, Puzzle, Row};
use crate::run::Solver;
use crate::run::program::listing::Points;
use crate::run::program::rays::require_finitely_many;
use crate::solve::ilp::Task;
use itertools::Itertools;
use std::sync::Arc;

/// The solutions with one value, found as they are asked for. The checker has accepted each, and its value.
///
/// An error is the last item: a limit was reached, or the checker refused.
#[must_use]
pub struct OptimalSolutions {
    points: Points,
    /// The matrix, unless the puzzle is a program.
    encoding: Option<Box<dyn Encoding>>,
    checker: Checker,
    puzzle: Puzzle,
    objective: Objective,
    value: i128,
}

impl Solver {
    /// Lists every solution that has this [value](crate::Optimum::value), as a rule the optimum. Those that a symmetry
    /// exchanges are all listed.
    ///
    /// ```
    /// use tenfold::{Objective, Puzzle, Solver};
    ///
    /// let (solver, puzzle) = (Solver::new(), "a b\na |1\nb |1\na b |2\na b |3".parse::<Puzzle>()?);
    /// let value = solver.optimize(&puzzle, Objective::LeastCost)?.complete()?.expect("there is a solution");
    /// assert_eq!(solver.optimal_solutions(&puzzle, Objective::LeastCost, value)?.count(), 2);
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::optimize`], or if there are infinitely many.
    pub fn optimal_solutions(
        &self,
        puzzle: &Puzzle,
        objective: Objective,
        value: i128,
    ) -> Result<OptimalSolutions, Error> {
        let settings = self.start();
        require_suited(puzzle, objective)?;
        let (mut program, encoding) = match puzzle {
            Puzzle::Program(program) => {
                let terms =
                    program.objective.iter().copied().enumerate().filter(|term| term.1 != 0).collect();
                let mut level = program.as_ref().clone();
                level.rows.push(Row { terms, min: Some(0), max: Some(0) });
                require_finitely_many(&level, &settings)?;
                (program.as_ref().clone(), None)
            }
            _ => {
                let encoding = compile(puzzle, &settings)?;
                let lowered = lower(puzzle, objective, encoding.cover(), &encoding.weights(objective));
                (lowered.without_idle_colours(encoding.cover()), Some(encoding))
            }
        };
        (program.names, program.row_names) = Default::default();
        let points = Points::new(Arc::new(program), Task::List, Some(value), &settings);
        Ok(OptimalSolutions {
            points,
            encoding,
            checker: Checker::new(puzzle),
            puzzle: puzzle.clone(),
            objective,
            value,
        })
    }
}

impl OptimalSolutions {
    /// The answer that some values stand for, unless it is better than asked for.
    fn answer(&self, values: &[i64]) -> Result<Option<Answer>, Error> {
        let answer = match (&self.encoding, &self.puzzle) {
            (Some(encoding), _) => {
                let options = values[..encoding.cover().options.len()].iter().positions(|&value| value == 1);
                encoding.answer(&options.map(|option| option as u32).collect_vec())
            }
            (None, Puzzle::Program(program)) => program.answer(values),
            (None, _) => unreachable!("every other puzzle has a matrix"),
        };
        self.checker.check(&answer).map_err(refused)?;
        let value =
            check::optimum::value_of_accepted(&self.puzzle, self.objective, &answer).map_err(refused)?;
        Ok((value == self.value).then_some(answer))
    }
}

impl Iterator for OptimalSolutions {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(answer) = self.points.next()?.and_then(|values| self.answer(&values)).transpose() {
                return Some(answer);
            }
        }
    }
}

impl std::fmt::Debug for OptimalSolutions {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_struct("OptimalSolutions").finish_non_exhaustive()
    }
}
