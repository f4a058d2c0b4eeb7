//! The back ends that good_lp links in: microlp, and HiGHS with the feature `highs`.

use super::reports::{Claim, Report};
use crate::model::{Backend, Error, Limit, Program, is_finite};
use good_lp::solvers::{SolutionStatus, WithTimeLimit};
use good_lp::{Expression, ProblemVariables, ResolutionError, Solution, SolverModel, Variable};

pub fn solve(backend: Backend, program: &Program, seconds: Option<f64>) -> Result<Report, Error> {
    let mut problem = ProblemVariables::new();
    let end = |end: i64| if is_finite(end) { end as f64 } else { end.signum() as f64 * f64::INFINITY };
    let variable = |&(min, max): &(i64, i64)| good_lp::variable().integer().min(end(min)).max(end(max));
    let variables: Vec<_> = problem.add_all(program.domains.iter().map(variable));
    let objective = sum(program.objective.iter().copied().enumerate(), &variables);
    let problem = problem.maximise(objective * program.sense.sign() as f64);
    match backend {
        #[cfg(feature = "highs")]
        Backend::Highs => {
            // By default it stops within a fraction of a per cent.
            run(problem.using(good_lp::highs).set_option("mip_rel_gap", 0.0), program, &variables, seconds)
        }
        _ => run(problem.using(good_lp::microlp), program, &variables, seconds),
    }
}

fn sum(terms: impl Iterator<Item = (usize, i64)>, variables: &[Variable]) -> Expression {
    terms.map(|(variable, coefficient)| coefficient as f64 * variables[variable]).sum()
}

fn run(
    mut model: impl SolverModel<Error = ResolutionError> + WithTimeLimit,
    program: &Program,
    variables: &[Variable],
    seconds: Option<f64>,
) -> Result<Report, Error> {
    for row in &program.rows {
        let sum = || sum(row.terms.iter().copied(), variables);
        let sides = match (row.min, row.max) {
            (Some(min), Some(max)) if min == max => [Some(sum().eq(max as f64)), None],
            (min, max) => [min.map(|min| sum().geq(min as f64)), max.map(|max| sum().leq(max as f64))],
        };
        sides.into_iter().flatten().for_each(|side| _ = model.add_constraint(side));
    }
    match seconds.into_iter().fold(model, WithTimeLimit::with_time_limit).solve() {
        Ok(solution) => {
            let is_stopped = matches!(solution.status(), SolutionStatus::TimeLimit);
            let values = variables.iter().map(|&variable| solution.value(variable)).collect();
            Ok(Report {
                claim: if is_stopped { Claim::Stopped(Limit::Time) } else { Claim::Optimal },
                values: Some(values),
            })
        }
        Err(ResolutionError::Infeasible) => Ok(Report { claim: Claim::Infeasible, values: None }),
        // This is how good_lp reports a time-out without a solution.
        Err(ResolutionError::Other(_)) if seconds.is_some() => {
            Ok(Report { claim: Claim::Stopped(Limit::Time), values: None })
        }
        Err(error) => Err(Error::internal(format!("the ILP back end failed: {error}"))),
    }
}
