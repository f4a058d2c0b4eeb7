//! Writes branch trees. Floating point suggests each step, and the checker's integers decide what it does.

mod branching;
mod relaxation;
mod search;
#[cfg(test)]
mod tests;

pub(super) use relaxation::{Weighting, weighting};
pub(super) use search::ProofTreeSearch;

use crate::model::proof::TreeStep;
use crate::model::{Error, Multipliers, Program, ProofWriter};
use crate::solve::Settings;

/// Writes a tree by which no solution is better than `goal`, or by which there is none if there is no goal.
///
/// A `hint` of multipliers for the whole program is tried first. It is an error if the goal is no bound.
pub(crate) fn write(
    program: &Program,
    goal: Option<i128>,
    hint: Option<&Multipliers>,
    settings: &Settings,
    out: &mut ProofWriter,
) -> Result<(), Error> {
    write_goal(goal, out);
    let mut tree_search = ProofTreeSearch::new(program, goal, hint, settings);
    while !grow(&mut tree_search, settings.work_between_polls, out)? {}
    Ok(())
}

pub(super) fn write_goal(goal: Option<i128>, out: &mut ProofWriter) {
    out.number(goal.is_some().into());
    goal.into_iter().for_each(|goal| out.signed(goal));
}

/// Writes the steps of about so much work, and says whether there is nothing more to do.
pub(super) fn grow(
    tree_search: &mut ProofTreeSearch,
    work: usize,
    out: &mut ProofWriter,
) -> Result<bool, Error> {
    Ok(tree_search.grow(work, &mut |step| write_step(step, out))? || out.has_failed())
}

fn write_step(step: TreeStep, out: &mut ProofWriter) {
    match step {
        TreeStep::Split { variable, offset } => {
            out.number(variable + 1);
            out.number(offset as usize);
        }
        TreeStep::Combine { weight, multipliers, .. } => {
            out.number(0);
            write_weighting(weight, multipliers, out);
        }
    }
}

pub(super) fn write_weighting(weight: i128, multipliers: &[(usize, i128)], out: &mut ProofWriter) {
    out.wide(weight.unsigned_abs());
    out.number(multipliers.len());
    let mut next_row = 0;
    for &(row, multiplier) in multipliers {
        out.number(row - next_row);
        out.signed(multiplier);
        next_row = row + 1;
    }
}
