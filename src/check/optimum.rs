//! The value of a solution, from the puzzle as its author stated it.

use super::flaw::{Flaw, require};
use crate::model::{Answer, Objective, OptimumClaim, Puzzle, Rule};
use std::collections::HashMap;

/// Accepts a solution, and returns its value.
pub fn value(puzzle: &Puzzle, objective: Objective, answer: &Answer) -> Result<i128, Flaw> {
    puzzle.check(answer)?;
    // The cost and the cells of each piece used.
    let parts: Vec<(u64, usize)> = match (puzzle, answer) {
        (Puzzle::Cover(cover), Answer::Options(options)) => {
            let part = |&option: &usize| {
                let rules = cover.options[option].iter().map(|entry| cover.items[entry.item.index()].rule);
                (
                    cover.costs.get(option).copied().unwrap_or(0),
                    rules.filter(|&rule| rule != Rule::Secondary).count(),
                )
            };
            options.iter().map(part).collect()
        }
        (Puzzle::Packing(packing), Answer::Placements(placements)) => {
            let costs: HashMap<_, _> = packing.pieces.iter().map(|piece| (&piece.name, piece.cost)).collect();
            let cost = |name| costs.get(name).copied().flatten().unwrap_or(0);
            placements.iter().map(|placement| (cost(&placement.piece), placement.cells.len())).collect()
        }
        _ => return Err(Flaw::new("this kind of answer has no value")),
    };
    Ok(match objective {
        Objective::LeastCost => parts.iter().map(|&(cost, _)| i128::from(cost)).sum(),
        Objective::FewestPieces | Objective::MostPieces => parts.len() as i128,
        Objective::MostCells => parts.iter().map(|&(_, cells)| cells as i128).sum(),
    })
}

/// Accepts a claim whose solution holds and whose parts agree, and returns the solution's value.
pub(crate) fn claim(
    puzzle: &Puzzle,
    objective: Objective,
    claim: &OptimumClaim,
) -> Result<Option<i128>, Flaw> {
    let Some(solution) = &claim.solution else {
        require!(!claim.optimal && claim.value.is_none(), "an optimum or a value is stated, but no solution");
        require!(claim.infeasible || claim.bound.is_some(), "it has no solution and no bound to check");
        return Ok(None);
    };
    require!(!claim.infeasible, "the puzzle is said to be infeasible, but a solution is given");
    let value = value(puzzle, objective, solution)?;
    if let Some(stated) = claim.value {
        require!(
            stated == value,
            "the value is stated as {stated}, but by `{}` it is {value}",
            objective.name()
        );
    }
    if let Some(bound) = claim.bound {
        require!(
            !is_better(objective, value, bound),
            "the solution's value of {value} is beyond the bound of {bound}"
        );
        require!(
            !claim.optimal || bound == value,
            "it is said to be optimal, but its value is {value} and its bound {bound}"
        );
    }
    Ok(Some(value))
}

pub fn is_better(objective: Objective, value: i128, other: i128) -> bool {
    value.cmp(&other) as i128 == objective.sense().sign()
}
