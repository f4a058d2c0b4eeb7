//! The one file that knows the back end: good_lp with microlp.

use super::claim::{Claim, Relaxed};
use crate::model::{Error, Limit, Multipliers, Program};
use crate::solve::Settings;
use good_lp::constraint::ConstraintReference;
use good_lp::solvers::microlp::{MicroLpProblem, microlp as using_microlp};
use good_lp::solvers::{DualValues, SolutionWithDual, WithTimeLimit};
use good_lp::{Expression, ProblemVariables, ResolutionError, Solution, Solver, SolverModel, Variable};

/// Branch and bound pauses after this many nodes. Pausing by the clock would let the processor's speed decide
/// which optimum is found.
const NODES_BETWEEN_REPORTS: u64 = 32;

/// Duals are rounded to multiples of one over this.
const DENOMINATOR: i128 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Values {
    Fractions,
    Integers,
}

/// A program as any of good_lp's back ends holds it, always as one to maximise.
struct Stated<Model> {
    model: Model,
    variables: Vec<Variable>,
    /// For each row: one constraint per side, or one for both if they are equal.
    rows: Vec<Vec<ConstraintReference>>,
}

fn state<S: Solver>(program: &Program, values: Values, solver: S) -> Stated<S::Model> {
    let mut problem = ProblemVariables::new();
    let variables: Vec<_> = problem.add_all(program.domains.iter().map(|&(min, max)| {
        let variable = good_lp::variable().min(min as f64).max(max as f64);
        if values == Values::Integers { variable.integer() } else { variable }
    }));
    let term = |(variable, coefficient): (usize, i64)| coefficient as f64 * variables[variable];
    let objective: Expression = program.objective.iter().copied().enumerate().map(term).sum();
    let mut model = problem.maximise(objective * program.sense.sign() as f64).using(solver);

    let mut rows = Vec::with_capacity(program.rows.len());
    for row in &program.rows {
        let sum = || row.terms.iter().copied().map(term).sum::<Expression>();
        let sides = match (row.min, row.max) {
            (Some(min), Some(max)) if min == max => [Some(sum().eq(max as f64)), None],
            (min, max) => [min.map(|min| sum().geq(min as f64)), max.map(|max| sum().leq(max as f64))],
        };
        rows.push(sides.into_iter().flatten().map(|side| model.add_constraint(side)).collect());
    }
    Stated { model, variables, rows }
}

pub fn relax(program: &Program, settings: &Settings) -> Result<Relaxed, Error> {
    let Stated { mut model, variables, rows } = state(program, Values::Fractions, using_microlp);
    if let Some(left) = settings.time_left() {
        model = model.with_time_limit(left.as_secs_f64());
    }
    let mut solution = match model.solve() {
        Ok(solution) => solution,
        Err(ResolutionError::Infeasible) => return Ok(Relaxed::Infeasible),
        // This is how good_lp reports a time-out without a solution.
        Err(ResolutionError::Other(_)) if settings.deadline.is_some() => {
            return Ok(Relaxed::Stopped);
        }
        Err(error) => return Err(failure(error)),
    };
    let values = variables.iter().map(|&variable| solution.value(variable)).collect();
    let duals = solution.compute_dual();
    let duals = rows.into_iter().map(|sides| sides.into_iter().map(|side| duals.dual(side)).sum());
    Ok(Relaxed::Solved { values, multipliers: multipliers(program, duals) })
}

/// Rounds one dual per row. Noise may give one the sign of a side that its row lacks; it then becomes 0.
fn multipliers(program: &Program, duals: impl Iterator<Item = f64>) -> Multipliers {
    let rounded = duals.map(|dual| (dual * DENOMINATOR as f64).round() as i128);
    let numerators = program.rows.iter().zip(rounded).map(|(row, numerator)| {
        let side = if numerator > 0 { row.max } else { row.min };
        side.map_or(0, |_| numerator)
    });
    Multipliers { numerators: numerators.collect(), denominator: DENOMINATOR }
}

/// Reports at every pause, with the best solution if that is new, for as long as `report` returns true.
///
/// good_lp can neither pause a search nor interrupt it, so this drives the model that it built directly.
pub fn branch(
    program: &Program,
    start: Option<&[i64]>,
    settings: &Settings,
    mut report: impl FnMut(Option<Vec<f64>>) -> bool,
) -> Result<Claim, Error> {
    let model: MicroLpProblem = state(program, Values::Integers, using_microlp).model;
    let variables = microlp_variables(program.domains.len());

    let mut options = microlp::SolveOptions::default();
    (options.time_limit, options.node_limit) = (settings.time_left(), Some(NODES_BETWEEN_REPORTS));
    options.warm_start =
        start.map(|start| variables.iter().zip(start).map(|(&v, &x)| (v, x as f64)).collect());
    let mut result = model.as_inner().solve_with(options);
    let mut reported: Option<Vec<f64>> = None;
    loop {
        let outcome = match result {
            Ok(outcome) => outcome,
            Err(microlp::Error::Infeasible) => return Ok(Claim::Infeasible),
            Err(error) => return Err(failure(error)),
        };
        let values = outcome.solution().map(|best| variables.iter().map(|&v| best.var_value(v)).collect());
        let new = values.filter(|values| reported.as_ref() != Some(values));
        reported = new.clone().or(reported);
        let abandoned = (!report(new)).then_some(Limit::Interrupt);
        if outcome.is_optimal() {
            return Ok(Claim::Optimal);
        }
        if let Some(limit) = settings.limit().or(abandoned) {
            return Ok(Claim::Stopped(limit));
        }
        let mut options = outcome.last_resume_options();
        options.time_limit = settings.time_left();
        result = outcome.resume_with(options);
    }
}

/// good_lp hides microlp's handles, but they are positions, and so the same in every problem.
fn microlp_variables(count: usize) -> Vec<microlp::Variable> {
    let mut scratch = microlp::Problem::new(microlp::OptimizationDirection::Maximize);
    (0..count).map(|_| scratch.add_var(0.0, (0.0, 0.0))).collect()
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::internal(format!("the ILP back end failed: {error}"))
}
