//! Integer programs: an adapter to floating-point back ends, and an exact search to fall back on.
//!
//! Whatever a back end returns is only a claim. `run/` has the checker confirm it.

mod backend;
pub(crate) mod cheapest;
mod claim;
mod external;
mod reports;
mod search;
pub(crate) mod simplex;
mod worker;

pub(crate) use claim::{Claim, Relaxed};
pub(crate) use search::{Search, SearchStop};

use super::Settings;
use crate::model::{Error, Multipliers, Program, Sense, limits};

/// Solves the linear relaxation.
pub(crate) fn relax(program: &Program, settings: &Settings) -> Result<Relaxed, Error> {
    if settings.limit().is_some() {
        return Ok(Relaxed::Stopped);
    }
    let (program, own_settings) = (program.clone(), settings.clone());
    let job = move |_: worker::Report<()>| backend::relax(&program, &own_settings);
    Ok(worker::run(job, |()| true, settings)?.unwrap_or(Relaxed::Stopped))
}

/// For a program whose relaxation is infeasible, multipliers that should show it: the duals of the least
/// total by which the rows must be broken.
pub(crate) fn refute(program: &Program, settings: &Settings) -> Result<Option<Multipliers>, Error> {
    let mut elastic =
        Program { sense: Sense::Minimise, objective: vec![0; program.domains.len()], ..program.clone() };
    for row in &mut elastic.rows {
        for (side, direction) in [(row.min, 1), (row.max, -1)] {
            if side.is_some() {
                row.terms.push((elastic.domains.len(), direction));
                elastic.domains.push((0, limits::NUMBER));
                elastic.objective.push(1);
            }
        }
    }
    Ok(match relax(&elastic, settings)? {
        Relaxed::Solved { multipliers, .. } => Some(multipliers),
        Relaxed::Infeasible | Relaxed::Stopped => None,
    })
}

/// Runs the back end's branch and bound, from the solution `start` if there is one.
///
/// Each new candidate is rounded and shown to `is_optimal`, and the first that it accepts ends the search.
/// A back end that is a program of its own reads what `write` writes, and has one candidate at most.
pub(crate) fn branch(
    program: &Program,
    start: Option<&[i64]>,
    write: external::WriteLp<'_>,
    settings: &Settings,
    mut is_optimal: impl FnMut(&[i64]) -> bool,
) -> Result<Claim, Error> {
    if let Some(limit) = settings.limit() {
        return Ok(Claim::Stopped(limit));
    }
    if let Some(path) = settings.backend.locate()? {
        let report = external::solve(&path, program.domains.len(), write, settings)
            .map_err(|error| Error::internal(format!("{} failed: {error}", settings.backend.name())))?;
        let is_reached = report.values.is_some_and(|values| is_optimal(&nearest_integers(&values)));
        return Ok(if is_reached { Claim::Optimal } else { report.claim });
    }
    let (program, start, own_settings) = (program.clone(), start.map(<[i64]>::to_vec), settings.clone());
    let job =
        move |report: worker::Report<_>| backend::branch(&program, start.as_deref(), &own_settings, report);
    let mut is_reached = false;
    let listen = |candidate: Option<Vec<f64>>| {
        is_reached = candidate.is_some_and(|values| is_optimal(&nearest_integers(&values)));
        !is_reached
    };
    let claim = worker::run(job, listen, settings)?.unwrap_or_else(Claim::Stopped);
    Ok(if is_reached { Claim::Optimal } else { claim })
}

/// Rounds to the nearest, never down: a back end may give 9.999999999999998 for 10.
pub(crate) fn nearest_integers(values: &[f64]) -> Vec<i64> {
    values.iter().map(|value| value.round() as i64).collect()
}
