//! The value of a solution, from the puzzle as its author stated it.

use super::flaw::{Flaw, require};
use super::program;
use crate::model::{Answer, Decimal, Objective, OptimumClaim, OptimumVerdict, Puzzle, Rule, Sense};
use std::collections::HashMap;

/// Accepts a solution, and returns its value.
pub fn value(puzzle: &Puzzle, objective: Objective, answer: &Answer) -> Result<i128, Flaw> {
    puzzle.check(answer)?;
    value_of_accepted(puzzle, objective, answer)
}

/// The value of a solution that the checker has accepted.
pub fn value_of_accepted(puzzle: &Puzzle, objective: Objective, answer: &Answer) -> Result<i128, Flaw> {
    // The cost and the cells of each piece used.
    let parts: Vec<(i64, usize)> = match (puzzle, answer) {
        (Puzzle::Program(own), Answer::Variables(named)) => {
            return program::value(own, &program::in_order(own, named)?);
        }
        (Puzzle::Cover(cover), Answer::Options(options)) => {
            let part = |&option: &usize| {
                let rules = cover.options[option].iter().map(|entry| cover.items[entry.item.index()].rule);
                (cover.costs.of(option), rules.filter(|&rule| rule != Rule::Secondary).count())
            };
            options.iter().map(part).collect()
        }
        (Puzzle::Packing(packing), Answer::Placements(placements)) => {
            let costs: HashMap<_, _> = packing.pieces.iter().map(|piece| (&piece.name, piece.cost)).collect();
            let cost = |name| costs.get(name).copied().flatten().unwrap_or(0) as i64;
            placements.iter().map(|placement| (cost(&placement.piece), placement.cells.len())).collect()
        }
        _ => return Err(Flaw::new("this kind of answer has no value")),
    };
    Ok(match objective {
        Objective::LeastCost | Objective::Stated => parts.iter().map(|&(cost, _)| i128::from(cost)).sum(),
        Objective::FewestPieces | Objective::MostPieces => parts.len() as i128,
        Objective::MostCells => parts.iter().map(|&(_, cells)| cells as i128).sum(),
    })
}

/// Accepts a claim whose solution and ray hold and whose parts agree. Nobody vouches for its bound yet.
pub(crate) fn claim(
    puzzle: &Puzzle,
    objective: Objective,
    claim: &OptimumClaim,
) -> Result<OptimumVerdict, Flaw> {
    let (sense, decimals) = (objective.sense_in(puzzle), objective.decimals(puzzle));
    // Values come in steps of the last decimal, so a bound may be rounded towards them.
    let rounded = |bound: Decimal| {
        let (floor, ceiling) = bound.rounded(decimals).filter(|ends| ends.0.abs() < 1 << 120)?;
        Some(if sense == Sense::Maximise { floor } else { ceiling })
    };
    let bound = claim.bound.filter(|_| !claim.infeasible).map(rounded);
    let bound =
        bound.map(|bound| bound.ok_or_else(|| Flaw::new("the bound is too large to check"))).transpose()?;
    let verdict = OptimumVerdict { objective, value: None, bound, decimals, evidence: None };
    let Some(solution) = &claim.solution else {
        let needs_solution = claim.optimal || claim.unbounded || claim.value.is_some();
        require!(!needs_solution, "an optimum or a value is stated, but no solution");
        require!(claim.infeasible || claim.bound.is_some(), "it has no solution and no bound to check");
        return Ok(verdict);
    };
    require!(!claim.infeasible, "the puzzle is said to be infeasible, but a solution is given");
    let scaled = value(puzzle, objective, solution)?;
    let value = Decimal::new(scaled, decimals);
    if let Some(stated) = claim.value {
        let by = if objective == Objective::Stated {
            String::new()
        } else {
            format!("by `{}` ", objective.name())
        };
        require!(stated == value, "the value is stated as {stated}, but {by}it is {value}");
    }
    if let Some((bound, stated)) = bound.zip(claim.bound) {
        require!(
            !sense.prefers(scaled, bound),
            "the solution's value of {value} is beyond the bound of {stated}"
        );
        require!(
            !claim.optimal || bound == scaled,
            "it is said to be optimal, but its value is {value} and its bound {stated}"
        );
        require!(!claim.unbounded, "it is said to be unbounded, but has a bound");
    }
    if claim.unbounded {
        let (Puzzle::Program(own), Some(Answer::Variables(ray))) = (puzzle, &claim.ray) else {
            return Err(Flaw::new("it is said to be unbounded, but is no integer program with a `ray`"));
        };
        program::ray(own, &program::in_order(own, ray)?)?;
    }
    Ok(OptimumVerdict {
        value: Some(scaled),
        bound: if claim.optimal { Some(scaled) } else { bound },
        ..verdict
    })
}
