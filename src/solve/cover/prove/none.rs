//! Shows again that there is no solution, by the method that won, and writes down its steps.

use super::count;
use super::names::Names;
use crate::model::proof::Step;
use crate::model::{Budget, Cover, Error, Limit, ProofWriter};
use crate::solve::cover::find::{Finder, Finding, Method, Refutation, symmetry_budget};
use crate::solve::cover::learn::{Learner, Progress};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::symmetry::group::{Group, Permutation};
use crate::solve::cover::symmetry::leaders::{Leader, leaders};
use crate::solve::engine::Engine;
use crate::solve::settings::Settings;
use num_bigint::BigUint;
use std::sync::Arc;

/// The learner's work between two looks at the limits.
const TURN: u64 = 1 << 22;
/// The work of the portfolio before a count is proved: about half a second.
const TRIAL: u64 = 1 << 28;

/// As [`count`], for a cover of which `method` has found no solution. Its options may have been in another order.
pub fn none(
    method: Method,
    cover: &Cover,
    symmetries: &[Permutation],
    settings: &Settings,
    out: &mut ProofWriter,
) -> Result<BigUint, Error> {
    let problem = Arc::new(Problem::new(cover));
    let engine = match method {
        Method::Learning => return by_learning(&problem, settings, out),
        Method::Relaxation | Method::Congruences => match Finder::by(method, problem, false, settings).next()
        {
            Ok(Finding::Exhausted(Refutation { weights: Some(weights), .. })) => {
                out.number(Step::Weights as usize);
                weights.into_iter().for_each(|weight| out.signed(weight.into()));
                return Ok(BigUint::ZERO);
            }
            _ => settings.engine,
        },
        Method::Sweep => Engine::Memo,
        Method::Backtracking | Method::Beam => settings.engine,
    };
    count(cover, symmetries, &Settings { engine, ..settings.clone() }, out)
}

/// As [`count`], after the portfolio has had a short time to show that there is no solution.
pub fn count_unless_refuted(
    cover: &Cover,
    symmetries: &[Permutation],
    settings: &Settings,
    out: &mut ProofWriter,
) -> Result<BigUint, Error> {
    // With threads, what it finds within some work would depend on their number.
    let trial = Settings { threads: 1, monitor: settings.monitor.for_trial(), ..settings.clone() };
    let finder = || Finder::new(Arc::new(Problem::new(cover)), &Group::default(), false, &trial);
    match settings.engine.is_automatic().then(|| finder().next_within(TRIAL)) {
        Some(Ok(Some(Finding::Exhausted(refutation)))) => {
            none(refutation.method, cover, symmetries, settings, out)
        }
        _ => count(cover, symmetries, settings, out),
    }
}

fn by_learning(problem: &Arc<Problem>, settings: &Settings, out: &mut ProofWriter) -> Result<BigUint, Error> {
    let room = Method::Learning.memory(settings).saturating_sub(Learner::fixed_bytes(problem));
    let mut learner = Learner::new(problem, room, true);
    let mut names = Names::of(&problem.cover, &[]);
    let budget = if settings.symmetry { symmetry_budget(problem) } else { 0 };
    let (options, _) = leaders(problem, budget, settings, |Leader { state, generators, item, option }| {
        names.write_orbits(state, generators, &[item], out);
        names.write_class(&[option], false, out);
        state.take(option);
        names = names.in_residue(state);
    });
    learner.assume(&options);
    out.number(Step::Nogoods as usize);
    loop {
        settings.poll()?;
        let progress = learner.run(learner.work() + TURN);
        out.bytes(&learner.take_proof());
        match progress {
            Progress::Paused if !out.has_failed() => {}
            Progress::Paused | Progress::Exhausted => return Ok(BigUint::ZERO),
            Progress::Solved(_) => return Ok(1u8.into()),
            Progress::Full => return Err(Error::stopped(Limit::Memory)),
        }
    }
}
