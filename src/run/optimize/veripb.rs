//! Writes proofs for VeriPB, a checker by other people.

use super::driver::Job;
use super::problem::Problem;
use super::puzzle::{lower, require_suited};
use crate::compile::compile;
use crate::format::export::VeriPb;
use crate::model::proof::{TreeStep, Weighting};
use crate::model::{Backend, Error, Objective, Optimum, Program, Puzzle};
use crate::run::program::optimum::optimize_program;
use crate::solve::Settings;
use crate::solve::ilp::Task;
use crate::store::atomic::unwritable;
use std::io::Write;

/// Optimises a puzzle, and proves the result about the program that an export states.
pub fn write_optimum(
    puzzle: &Puzzle,
    objective: Objective,
    settings: &Settings,
    out: impl Write,
) -> Result<(), Error> {
    require_suited(puzzle, objective)?;
    if let Puzzle::Program(program) = puzzle {
        let program = &program.as_binary()?;
        return write(program, &optimize_program(program, None, settings)?, None, settings, out);
    }
    let encoding = compile(puzzle, settings)?;
    let lowered = lower(puzzle, objective, encoding.cover(), &encoding.weights(objective));
    let optimum = Problem::of_cover(encoding.cover(), &lowered, settings).optimize()?;
    write(&lowered.program, &optimum, None, settings, out)
}

/// Proves the optimum of a 0-1 program with no constant, by a second search that knows it.
pub fn write(
    program: &Program,
    optimum: &Optimum<Vec<i64>>,
    hint: Option<Weighting>,
    settings: &Settings,
    out: impl Write,
) -> Result<(), Error> {
    optimum.complete()?;
    let mut proof =
        VeriPb::begin(program, optimum.solution.as_deref().zip(optimum.value), out).map_err(unwritable)?;
    let mut written = Ok(());
    let mut sink = |step: &TreeStep| {
        if written.is_ok() {
            written = proof.step(step);
        }
    };
    let settings = &Settings { backend: Backend::Search, ..settings.clone() };
    let job = Job {
        task: Task::OptimisePlainly,
        hint,
        sink: Some(&mut sink),
        to_beat: optimum.value,
        ..Job::new(program)
    };
    let second = job.run(settings)?.optimum;
    if second.complete()?.is_some() {
        return Err(Error::internal("the bound to be proved is false: there is a better solution"));
    }
    written.and_then(|()| proof.end()).map_err(unwritable)
}
