//! Other solvers. They work in floating point, so whatever they return is only a claim.

mod external;
mod linked;
mod reports;
mod worker;

pub use reports::{Claim, Report};

use crate::model::{Backend, Error, Program};
use crate::solve::Settings;

/// The part of the time left that a back end is told of. It needs the rest to notice, and to hand in its best.
const SHARE_OF_TIME: f64 = 0.85;

/// Runs the back end of the settings. One that is a program of its own reads what `write` writes.
pub fn solve(program: &Program, write: external::WriteLp<'_>, settings: &Settings) -> Result<Report, Error> {
    let stopped = |limit| Report { claim: Claim::Stopped(limit), values: None };
    if let Some(limit) = settings.limit() {
        return Ok(stopped(limit));
    }
    let seconds = settings.time_left().map(|left| (left.as_secs_f64() * SHARE_OF_TIME).clamp(0.001, 1e6));
    if let Some(path) = settings.backend.locate()? {
        return external::solve(&path, program.domains.len(), write, seconds, settings)
            .map_err(|error| Error::internal(format!("{} failed: {error}", settings.backend.name())));
    }
    let (program, backend): (Program, Backend) = (program.clone(), settings.backend);
    Ok(worker::run(move || linked::solve(backend, &program, seconds), settings)?.unwrap_or_else(stopped))
}
