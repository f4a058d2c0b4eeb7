//! Directions in which the solutions of a program go on for ever.

use crate::model::{Backend, Error, Program, Row, Status, is_finite};
use crate::run::optimize::driver::Job;
use crate::solve::Settings;
use itertools::Itertools;

/// A ray is sought with steps up to each of these in turn, since floating point finds short ones best.
const LONGEST_STEPS: [i64; 3] = [1, 1 << 10, 1 << 24];

/// A step that any solution can take as often as it likes, and that raises this sum.
fn ray(program: &Program, rising: Vec<(usize, i64)>, settings: &Settings) -> Result<Option<Vec<i64>>, Error> {
    let can_rise = |&(variable, by): &(usize, i64)| {
        let (min, max) = program.domains[variable];
        by != 0 && !is_finite(if by > 0 { max } else { min })
    };
    if !rising.iter().any(can_rise) {
        return Ok(None);
    }
    let level =
        |row: &Row| Row { terms: row.terms.clone(), min: row.min.map(|_| 0), max: row.max.map(|_| 0) };
    let terms = rising.into_iter().filter(|term| term.1 != 0).collect();
    let rows = program.rows.iter().map(level).chain([Row { terms, min: Some(1), max: None }]).collect();
    let mut cone = Program { rows, objective: vec![0; program.domains.len()], ..Program::new(program.sense) };
    let settings = &Settings { backend: Backend::Search, ..settings.clone() };
    for longest in LONGEST_STEPS {
        let end = |end: i64| if is_finite(end) { 0 } else { end.signum() * longest };
        cone.domains = program.domains.iter().map(|&(min, max)| (end(min), end(max))).collect();
        let found = Job::new(&cone).run(settings)?.optimum;
        match found.status {
            Status::Stopped(limit) => return Err(Error::stopped(limit)),
            Status::Infeasible => {}
            _ => return Ok(found.solution),
        }
    }
    Ok(None)
}

/// A step that makes any solution better, however often it is taken.
pub fn improving_ray(program: &Program, settings: &Settings) -> Result<Option<Vec<i64>>, Error> {
    ray(program, program.scores().enumerate().collect(), settings)
}

/// Refuses a program that has infinitely many solutions if it has one.
pub fn require_finitely_many(program: &Program, settings: &Settings) -> Result<(), Error> {
    let openness = |&(min, max): &(i64, i64)| i64::from(is_finite(min)) - i64::from(is_finite(max));
    let one_sided = program.domains.iter().map(openness).enumerate().collect_vec();
    let free = program.domains.iter().positions(|&(min, max)| !is_finite(min) && !is_finite(max));
    for rising in std::iter::once(one_sided).chain(free.cartesian_product([1, -1]).map(|term| vec![term])) {
        if let Some(variable) =
            ray(program, rising, settings)?.and_then(|ray| ray.iter().position(|&step| step != 0))
        {
            let message = format!(
                "there are infinitely many solutions, since nothing bounds `{}`",
                program.name(variable)
            );
            return Err(Error::input(message, "give it bounds"));
        }
    }
    Ok(())
}
