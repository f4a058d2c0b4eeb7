//! Shows again that there is no solution, by the method that won, and writes down its steps.

use super::count;
use crate::model::proof::Step;
use crate::model::{Budget, Cover, Error, Limit, ProofWriter};
use crate::solve::cover::find::{Finder, Finding, Method, Refutation};
use crate::solve::cover::learn::{Learner, Progress};
use crate::solve::cover::problem::Problem;
use crate::solve::cover::symmetry::group::Permutation;
use crate::solve::engine::Engine;
use crate::solve::settings::Settings;
use num_bigint::BigUint;
use std::sync::Arc;

/// The learner's work between two looks at the limits.
const TURN: u64 = 1 << 22;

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

fn by_learning(problem: &Problem, settings: &Settings, out: &mut ProofWriter) -> Result<BigUint, Error> {
    let room = Method::Learning.memory(settings).saturating_sub(Learner::fixed_bytes(problem));
    let mut learner = Learner::new(problem, room, true);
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
