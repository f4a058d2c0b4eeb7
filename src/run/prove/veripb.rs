//! Writes proofs for VeriPB, a checker by other people.

use super::tree::ProofTreeSearch;
use crate::check;
use crate::format::export::VeriPb;
use crate::model::{Error, Multipliers, Objective, Program, Puzzle, Status};
use crate::run::optimize::Attempt;
use crate::solve::Settings;
use crate::store::atomic::unwritable;
use rustc_hash::FxHashSet;
use std::io::Write;

/// Optimises a puzzle, and proves the result about the program that an export states.
pub(crate) fn write_optimum(
    puzzle: &Puzzle,
    objective: Objective,
    settings: &Settings,
    out: impl Write,
) -> Result<(), Error> {
    let attempt = Attempt::run(puzzle, objective, settings)?;
    if let Status::Stopped(limit) = attempt.optimum()?.status {
        return Err(Error::stopped(limit));
    }
    let (cover, lowered) = (attempt.cover(), attempt.lowered());
    let best = attempt.options().map(|options| {
        let entries: FxHashSet<_> =
            options.iter().flat_map(|&option| &cover.options[option as usize]).collect();
        let mut values = vec![0; cover.options.len()];
        options.iter().for_each(|&option| values[option as usize] = 1);
        values.extend(lowered.colours.iter().map(|colour| i64::from(entries.contains(colour))));
        values
    });
    let hint = attempt.hints(&lowered.program, |item| item).bounding;
    write(&lowered.program, best.as_deref(), &hint, settings, out)
}

/// Proves that the values of a 0-1 program are optimal, or else that it has no solution.
pub(crate) fn write(
    program: &Program,
    best: Option<&[i64]>,
    hint: &Multipliers,
    settings: &Settings,
    out: impl Write,
) -> Result<(), Error> {
    let value = best.map(|values| check::program::value(program, values)).transpose();
    let value = value.map_err(|flaw| Error::internal(format!("the checker refused a solution: {flaw}")))?;
    let mut proof = VeriPb::begin(program, best.zip(value), out).map_err(unwritable)?;
    let mut tree_search = ProofTreeSearch::new(program, value, Some(hint), settings);
    loop {
        let mut written = Ok(());
        let is_complete = tree_search.grow(settings.work_between_polls, &mut |step| {
            if written.is_ok() {
                written = proof.step(step);
            }
        })?;
        written.map_err(unwritable)?;
        if is_complete {
            return proof.end().map_err(unwritable);
        }
    }
}
