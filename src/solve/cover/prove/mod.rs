//! Counts as the engines do, and writes down each step for the checker.

mod names;
mod none;
mod steps;
mod tracer;

pub(super) use names::Names;
pub use none::{count_unless_refuted, none};
pub(super) use tracer::Tracer;

use super::bits::Kernel;
use super::memo::Memo;
use super::plan::{self, Notes, Plan, Search, Speedups};
use super::problem::Problem;
use super::reduce::Obstacle;
use super::residue::{Part, independent_parts};
use super::search::output::WORK_PER_NODE;
use super::state::State;
use super::symmetry::group::{Group, Permutation};
use super::symmetry::orbits::{self, Start};
use crate::model::proof::Step;
use crate::model::{Budget, Cover, Error, Limit, ProofWriter};
use crate::solve::engine::{Ability, Counting};
use crate::solve::settings::Settings;
use num_bigint::BigUint;
use std::sync::Arc;

/// The number of solutions, with its proof. The checker has `symmetries` too: a whole group, without its identity.
pub fn count(
    cover: &Cover,
    symmetries: &[Permutation],
    settings: &Settings,
    out: &mut ProofWriter,
) -> Result<BigUint, Error> {
    by_engine(cover, &Group::new(symmetries.iter().cloned()), Names::of(cover, symmetries), 0, settings, out)
}

/// As [`count`], by steps that meet a solution of each class under `symmetries`.
pub fn list(
    cover: &Cover,
    symmetries: &[Permutation],
    settings: &Settings,
    out: &mut ProofWriter,
) -> Result<BigUint, Error> {
    count(cover, symmetries, &listing(settings), out)
}

/// Settings whose proofs meet the solutions.
pub fn listing(settings: &Settings) -> Settings {
    Settings { engine: settings.engine.meeting_solutions(), ..settings.clone() }
}

/// `depth` is the number of problems around this one.
pub(super) fn by_engine(
    cover: &Cover,
    group: &Group,
    names: Names,
    depth: usize,
    settings: &Settings,
    out: &mut ProofWriter,
) -> Result<BigUint, Error> {
    settings.poll()?;
    let settings = &Settings { proving: true, ..settings.clone() };
    match settings.engine.counting() {
        Counting::Planned => automatic(cover, group, names, depth, settings, out),
        Counting::Sweep => by_memo(cover, &names, settings, out),
        Counting::DancingLinks | Counting::Learning => Err(settings.engine.refusal(Ability::Proofs)),
        Counting::Search => {
            let problem = Arc::new(Problem::new(cover));
            let starts = orbits::starts(&problem, group, settings);
            Tracer::new(problem, starts, names, settings).finish(out)
        }
    }
}

/// Only a limit ends a sweep that nothing competes with.
fn stopped(settings: &Settings) -> Error {
    Error::stopped(settings.limit().unwrap_or(Limit::Time))
}

/// Follows the automatic engine. When that gives up a search for a better plan, its trace is taken back.
fn automatic(
    cover: &Cover,
    group: &Group,
    names: Names,
    depth: usize,
    settings: &Settings,
    out: &mut ProofWriter,
) -> Result<BigUint, Error> {
    let (problem, beginning) = (Arc::new(Problem::new(cover)), out.position());
    // The plan must not depend on the threads, or the proof would.
    let planning = Settings { threads: 1, ..settings.clone() };
    let work_per_byte =
        WORK_PER_NODE + Kernel::cost_per_node(&State::new(Arc::clone(&problem))).min(1 << 12) as u64 / 4;
    let mut running = Tracer::new(Arc::clone(&problem), vec![Start::default()], names.clone(), settings);
    let mut done = if settings.eager { 0 } else { plan::first_run(&problem) };
    let mut allowed = Speedups::at(depth, settings);
    loop {
        if let Some(count) = running.run_until(done / work_per_byte, out)? {
            return Ok(count);
        }
        let mut notes = Notes::default();
        let plan = plan::plan(&problem, group, &planning, allowed, done, &mut notes);
        let plan = plan.map_err(Error::stopped)?;
        let names = if matches!(plan, Plan::GoOn) {
            names.clone()
        } else {
            out.rewind(beginning);
            names.write_reduction(&notes, out)
        };
        match plan {
            Plan::Known(count) => {
                notes.swept.inspect(|order| names.write_sweep(order, out));
                return Ok(count);
            }
            Plan::Sweep(_) => return Err(stopped(settings)),
            Plan::Search(Search { problem, starts, work }) => {
                allowed.is_weighted = problem.is_weighted();
                (running, done) = (Tracer::new(problem, starts, names, settings), work);
            }
            Plan::GoOn => {}
            Plan::Product(parts) => {
                drop(running);
                let count = |part: &Cover, out: &mut ProofWriter| {
                    automatic(part, &Group::default(), Names::of(part, &[]), depth + 1, settings, out)
                };
                return product(&parts, &names, count, out);
            }
            Plan::Sum(problem, classes) => {
                drop(running);
                let terms =
                    names.write_sum(&mut State::new(problem), &classes, out, |_, rest, names, out| {
                        automatic(rest, &Group::default(), names, depth + 1, settings, out)
                    })?;
                return Ok(terms.into_iter().map(|(weight, count)| count * weight).sum());
            }
        }
        done = plan::after_overrun(done);
    }
}

fn by_memo(
    cover: &Cover,
    names: &Names,
    settings: &Settings,
    out: &mut ProofWriter,
) -> Result<BigUint, Error> {
    let problem = Arc::new(Problem::new(cover));
    if let Some(parts) = independent_parts(&problem) {
        return product(&parts, names, |part, out| by_memo(part, &Names::of(part, &[]), settings, out), out);
    }
    if let Some(item) = State::new(Arc::clone(&problem)).first_lacking() {
        names.write_obstacle(&Obstacle::Blocked(item), out);
        return Ok(BigUint::ZERO);
    }
    let mut memo = Memo::new(&problem, settings).map_err(Error::stopped)?;
    names.write_sweep(memo.options(), out);
    memo.count(&mut |_| true).map_err(|_| stopped(settings))
}

/// The checker numbers each part afresh, just as the solver does.
fn product(
    parts: &[Part],
    names: &Names,
    count: impl Fn(&Cover, &mut ProofWriter) -> Result<BigUint, Error>,
    out: &mut ProofWriter,
) -> Result<BigUint, Error> {
    out.number(Step::Parts as usize);
    let mut product = BigUint::from(1u8);
    for part in parts {
        out.number(names.item(part.item));
        product *= count(&part.cover, out)?;
        if product == BigUint::ZERO {
            break;
        }
    }
    Ok(product)
}
