//! Optimises a puzzle as the program of its matrix.

use super::driver::refused;
use super::problem::Problem;
use crate::check;
use crate::compile::compile;
use crate::model::lowering::Lowered;
use crate::model::{Answer, Backend, Cover, Error, Evidence, Objective, Optimum, Puzzle, Sense, Status};
use crate::run::Solver;
use crate::run::program::optimum::optimize_program;
use crate::solve::Settings;

impl Solver {
    /// Finds the best solution of a puzzle, within the puzzle's own rules.
    ///
    /// The checker accepts the solution and works out its value, and [`Optimum::evidence`] says who vouches for
    /// the bound. If a back end fails or is caught out, our own search takes over, as [`Optimum::method`] then
    /// shows. A limit gives [`Status::Stopped`], with the best solution and bound so far.
    ///
    /// ```
    /// use tenfold::{Cover, Objective, Solver};
    ///
    /// let mut cover = Cover::builder();
    /// let (a, b) = (cover.primary("a")?, cover.primary("b")?);
    /// cover.option_with_cost([a, b], 9)?;
    /// cover.option_with_cost([a], 3)?;
    /// cover.option_with_cost([b], 4)?;
    /// let best = Solver::new().optimize(&cover.build().into(), Objective::LeastCost)?;
    /// assert_eq!((best.value, best.bound), (Some(7), Some(7)));
    /// # Ok::<(), tenfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the back end is not installed, the objective does not suit the puzzle, or that is beyond the limits on size.
    pub fn optimize(&self, puzzle: &Puzzle, objective: Objective) -> Result<Optimum<Answer>, Error> {
        match (optimize(puzzle, objective, &self.start()), puzzle) {
            // No piece weighs less than nothing, and none counts for more than its cells.
            (Err(error), Puzzle::Packing(packing)) => match objective.sense() {
                Sense::Minimise => not_begun(error, 0),
                Sense::Maximise => not_begun(error, packing.target.len() as i128),
            },
            (optimum, _) => optimum,
        }
    }
}

pub fn optimize(
    puzzle: &Puzzle,
    objective: Objective,
    settings: &Settings,
) -> Result<Optimum<Answer>, Error> {
    require_suited(puzzle, objective)?;
    if let Puzzle::Program(program) = puzzle {
        return Ok(optimize_program(program, None, settings)?.map(|values| program.answer(&values)));
    }
    let encoding = compile(puzzle, settings)?;
    if encoding.is_hopeless() {
        return Ok(hopeless());
    }
    let lowered = lower(puzzle, objective, encoding.cover(), &encoding.weights(objective));
    let optimum = Problem::of_cover(encoding.cover(), &lowered, settings).optimize()?;
    checked(puzzle, objective, optimum.map(|values| encoding.answer(&lowered.options(&values))))
}

pub fn require_suited(puzzle: &Puzzle, objective: Objective) -> Result<(), Error> {
    let (message, remedy) = match (puzzle, objective == Objective::Stated) {
        (Puzzle::Stack(_) | Puzzle::Snake(_), _) => (
            "every solution of this puzzle uses all its cubes, so none is better than another",
            "use `solve` or `count`",
        ),
        _ if puzzle.must_come_apart().is_some() => {
            ("optimising cannot keep to what comes apart", "optimise over all the assemblies")
        }
        (Puzzle::Program(_), false) => {
            ("an integer program states its own objective", "leave the objective out")
        }
        (Puzzle::Cover(_) | Puzzle::Packing(_), true) => {
            ("only an integer program states an objective", "choose another")
        }
        _ => return Ok(()),
    };
    Err(Error::input(message, remedy))
}

pub fn lower(puzzle: &Puzzle, objective: Objective, cover: &Cover, weights: &[i64]) -> Lowered {
    let mut lowered = cover.lower(objective.sense(), weights);
    lowered.program.decimals = objective.decimals(puzzle);
    lowered
}

/// The optimum, once the checker has held its solution and value against the puzzle itself.
pub fn checked(
    puzzle: &Puzzle,
    objective: Objective,
    optimum: Optimum<Answer>,
) -> Result<Optimum<Answer>, Error> {
    let value = optimum.solution.as_ref().map(|answer| check::optimum::value(puzzle, objective, answer));
    if value.transpose().map_err(refused)? != optimum.value {
        return Err(Error::internal("the checker gives a solution another value than its matrix does"));
    }
    Ok(optimum)
}

/// The result, if counting cells has shown that there is no solution.
pub fn hopeless<T>() -> Optimum<T> {
    let (status, evidence, method) = (Status::Infeasible, Evidence::Search, Backend::Search);
    Optimum { status, solution: None, value: None, bound: None, decimals: 0, ray: None, evidence, method }
}

/// The result, if a limit has stopped the building of the matrix. Any other error stands.
pub fn not_begun<T>(error: Error, bound: i128) -> Result<Optimum<T>, Error> {
    Ok(Optimum { status: Status::Stopped(error.limit()?), bound: Some(bound), ..hopeless() })
}
