//! The proof that a solution is a best one, that there is none, or that there are ever better ones.

use super::branch::Branch;
use super::shortlist::Shortlist;
use super::{Stream, trace, tree};
use crate::check::flaw::{Flaw, require};
use crate::check::rebuild::{Permutation, Rebuilt};
use crate::check::{optimum, program};
use crate::model::proof::Argument;
use crate::model::{Answer, Cover, Objective, Program, Proved, Puzzle, Sense};
use num_bigint::BigUint;

pub fn check(puzzle: &Puzzle, rebuilt: &Rebuilt, stream: &mut Stream) -> Result<Proved, Flaw> {
    let objective = Objective::ALL[stream.below(Objective::ALL.len(), "the objective")?];
    let (cover, weights, sense) = (&rebuilt.cover, rebuilt.weights(objective), objective.sense());
    let read_solution = |stream: &mut Stream| -> Result<Option<(Answer, i128)>, Flaw> {
        let Some(size) = stream.below(weights.len() + 2, "the size of the solution")?.checked_sub(1) else {
            return Ok(None);
        };
        let options = (0..size).map(|_| Ok(stream.below(weights.len(), "an option")? as u32));
        let answer = rebuilt.answer(&options.collect::<Result<Vec<_>, Flaw>>()?);
        optimum::value(puzzle, objective, &answer).map(|value| Some((answer, value)))
    };
    let mut best = read_solution(stream)?;
    let value = |best: &Option<(Answer, i128)>| best.as_ref().map(|best| best.1);

    // A side rule only takes solutions away, so what holds for all those of the matrix holds for the puzzle.
    match Argument::ALL[stream.below(Argument::ALL.len(), "the kind of argument")?] {
        Argument::Arithmetic => {
            require!(rebuilt.is_hopeless, "counting cells does not rule out a solution");
        }
        argument @ (Argument::Tree | Argument::Search) => {
            let bound = tree::bound(stream, &cover.lower(sense, &weights).program)?;
            if argument == Argument::Search {
                best = read_solution(stream)?;
            }
            require_equal(bound, value(&best))?;
        }
        argument => {
            by_shortlist(argument, (cover, &rebuilt.symmetries), (sense, &weights), value(&best), stream)?
        }
    }
    Ok(Proved::Optimum { objective, best, decimals: objective.decimals(puzzle) })
}

pub fn check_program(program: &Program, stream: &mut Stream) -> Result<Proved, Flaw> {
    let read_values = |stream: &mut Stream| -> Result<Vec<i64>, Flaw> {
        let value = |_| i64::try_from(stream.signed()?).map_err(|_| Flaw::new("a value is too large"));
        (0..program.domains.len()).map(value).collect()
    };
    let read_solution = |stream: &mut Stream| -> Result<Option<(Answer, i128)>, Flaw> {
        let values =
            (stream.below(2, "the mark of a solution")? == 1).then(|| read_values(stream)).transpose()?;
        values.map(|values| Ok((program.answer(&values), program::value(program, &values)?))).transpose()
    };
    let mut best = read_solution(stream)?;
    match Argument::ALL[stream.below(Argument::ALL.len(), "the kind of argument")?] {
        Argument::Arithmetic => {
            let ray = read_values(stream)?;
            program::ray(program, &ray)?;
            let (solution, _) = best.ok_or_else(|| Flaw::new("a ray needs a solution to start from"))?;
            return Ok(Proved::Unbounded { solution, ray: program.answer(&ray) });
        }
        Argument::Tree | Argument::Search => {
            let bound = tree::bound(stream, program)?;
            best = read_solution(stream)?;
            require_equal(bound, best.as_ref().map(|best| best.1))?;
        }
        argument => {
            let cover = program.as_cover().ok_or_else(|| Flaw::new("the program is no cover"))?;
            let mut weights = program.objective.clone();
            weights.resize(cover.options.len(), 0);
            let value = best.as_ref().map(|best| best.1 - program.constant);
            by_shortlist(argument, (&cover, &[]), (program.sense, &weights), value, stream)?;
        }
    }
    Ok(Proved::Optimum { objective: Objective::Stated, best, decimals: program.decimals })
}

fn require_equal(bound: Option<i128>, value: Option<i128>) -> Result<(), Flaw> {
    let [shown, given] = [bound, value].map(|number| number.map_or("none".into(), |n| n.to_string()));
    require!(bound == value, "the bound is {shown}, but the value of the solution is {given}");
    Ok(())
}

/// Accepts a count, a listing or a dive by which a shortlist has no solution that is better than `best`.
fn by_shortlist(
    argument: Argument,
    (cover, symmetries): (&Cover, &[Permutation]),
    (sense, weights): (Sense, &[i64]),
    best: Option<i128>,
    stream: &mut Stream,
) -> Result<(), Flaw> {
    let (program, mut multipliers) = (cover.lower(sense, weights).program, Vec::new());
    tree::read_multipliers(stream, (program.rows.len(), program.rows.len()), &mut multipliers)?;
    let shortlist = Shortlist::new(cover, Branch::new(&program, best), &multipliers)?;
    if argument == Argument::Dive {
        let best = best.ok_or_else(|| Flaw::new("a dive needs a solution to beat"))?;
        let scores: Vec<i64> = weights.iter().map(|&weight| sense.sign() as i64 * weight).collect();
        let (matrix, options) = shortlist.matrix(&scores, u128::MAX, u128::MAX);
        return trace::dive(stream, trace::Node::of(&matrix), &options, shortlist.slack, sense.sign() * best);
    }
    let (matrix, options) = shortlist.matrix(weights, shortlist.slack.unwrap_or(0), stream.number()?);
    if argument == Argument::Count {
        // A count may refer to the puzzle's symmetries if the matrix is still the puzzle's.
        let is_whole = matrix.items == cover.items && matrix.options == cover.options;
        let count = trace::count(stream, &matrix, if is_whole { symmetries } else { &[] })?;
        require!(count == BigUint::ZERO, "{count} solutions are left that may be better");
        return Ok(());
    }
    let judge = &mut |listed: &[u32]| {
        let found: i128 = listed.iter().map(|&option| i128::from(options[option as usize].1)).sum();
        require!(
            best.is_some_and(|best| !sense.prefers(found, best)),
            "there is a solution with the value {found}"
        );
        Ok(true)
    };
    trace::list(stream, &matrix, &[], judge).map(drop)
}
