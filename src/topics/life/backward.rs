//! Life as a constraint problem. What the engines find is checked by stepping it forward.

use super::matrix::{Backward, Goal};
use super::report::{PredecessorReport, StillLifeReport};
use crate::check::life::check_within;
use crate::model::life::{LifePattern, LifeRule, LifeWindow};
use crate::model::{Answer, Error, Objective, Optimum};
use crate::run::Solver;
use crate::run::optimize::puzzle::{not_begun, optimize};
use crate::solve::Settings;
use crate::solve::cover::{Group, find};
use itertools::Itertools;

/// Each cell has some hundreds of options.
const MOST_CELLS: u64 = 10_000;
/// What those options take, with the engines' tables for them.
const BYTES_PER_CELL: u64 = 128 << 10;

impl LifePattern {
    /// The box of the live cells, widened on every side. That of an empty pattern is the origin.
    ///
    /// # Errors
    /// If it has more than 10,000 cells, which is too many to search.
    pub fn window(&self, margin: u32) -> Result<LifeWindow, Error> {
        let ends =
            |axis: usize| self.cells().iter().map(|cell| cell[axis]).minmax().into_option().unwrap_or((0, 0));
        let [(left, right), (top, bottom)] = [0, 1].map(ends);
        let side = |low: i32, high: i32| u64::from(low.abs_diff(high)) + 1 + 2 * u64::from(margin);
        check_size(side(left, right), side(top, bottom), "use a smaller pattern or margin")?;
        let margin = margin as i32;
        Ok(LifeWindow { min: [left - margin, top - margin], max: [right + margin, bottom + margin] })
    }
}

fn check_size(width: u64, height: u64, remedy: &str) -> Result<(), Error> {
    if width.saturating_mul(height) <= MOST_CELLS {
        return Ok(());
    }
    Err(Error::input(format!("a window of {width}x{height} has more than {MOST_CELLS} cells"), remedy))
}

fn check_room(window: LifeWindow, settings: &Settings) -> Result<(), Error> {
    let cells: u64 = (0..2).map(|axis| u64::from(window.min[axis].abs_diff(window.max[axis])) + 1).product();
    super::generation::watch(settings, (cells * BYTES_PER_CELL) as usize).map_err(Error::stopped)
}

fn refused(flaw: impl std::fmt::Display) -> Error {
    Error::internal(format!("the checker refused a pattern: {flaw}"))
}

/// Finds a flat pattern that becomes exactly `target` in one cycle, with nothing else alive anywhere before
/// or after. It lies within the box of the target, widened by `margin` on every side.
///
/// # Errors
/// If the target has layers, the window is too large, or a limit stops the search.
pub fn predecessor(
    solver: &Solver,
    target: &LifePattern,
    margin: u32,
    rule: &LifeRule,
) -> Result<PredecessorReport, Error> {
    if target.is_layered() {
        let remedy = "give one layer; if a blank line is meant as a dead row, fill it with `.`";
        return Err(Error::input(
            "predecessors are sought in 2 dimensions, but the pattern has layers",
            remedy,
        ));
    }
    let window = target.window(margin)?;
    let settings = solver.start();
    check_room(window, &settings)?;
    let problem = Backward::new(Goal::Pattern(target), window, rule, &settings)?;
    let options = find(&problem.cover, &Group::default(), &settings, &mut |_| Ok(true))?.solution();
    let found = options.map(|options| problem.pattern(options.iter().map(|&option| option as usize), rule));
    found.iter().try_for_each(|found| check_within(found, window, rule, target).map_err(refused))?;
    Ok(PredecessorReport::new(window, rule, found))
}

/// Finds the still life with the most live cells in a square whose corner is the origin. Nothing outside the
/// square is alive or is born. The value and the bound count live cells.
///
/// # Errors
/// If the side is 0 or above 100, the problem does not fit in the memory allowed, or the back end is missing.
pub fn still_life(solver: &Solver, side: u32, rule: &LifeRule) -> Result<StillLifeReport, Error> {
    if side == 0 {
        return Err(Error::input("a square of side 0 has no cells", "give a side of 1 or more"));
    }
    check_size(side.into(), side.into(), "use a smaller square")?;
    let window = LifeWindow::square(side);
    let settings = solver.start();
    check_room(window, &Settings { deadline: None, ..settings.clone() })?;
    let problem = match Backward::new(Goal::Still, window, rule, &settings) {
        Ok(problem) => problem,
        Err(error) => return Ok(StillLifeReport::new(side, rule, not_begun(error, (side * side).into())?)),
    };
    let puzzle = problem.cover.clone().into();
    let best = optimize(&puzzle, Objective::LeastCost, &settings)?;
    let alive = |dead: i128| i128::from(side * side) - dead;
    let mut solution = None;
    if let Some(Answer::Options(options)) = &best.solution {
        let found = problem.pattern(options.iter().copied(), rule);
        check_within(&found, window, rule, &found).map_err(refused)?;
        if best.value.map(alive) != Some(found.cells().len() as i128) {
            return Err(refused("its number of cells is not the one claimed"));
        }
        solution = Some(found);
    }
    let (value, bound) = (best.value.map(alive), best.bound.map(alive));
    let best = Optimum { value, bound, ..best.map(|_| solution.take().expect("it has been made")) };
    Ok(StillLifeReport::new(side, rule, best))
}
