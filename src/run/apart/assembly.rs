//! Takes one assembly apart.

use crate::check::apart::replay;
use crate::disassemble::{Disassembler, Placed};
use crate::geometry::Bounds;
use crate::model::{Answer, Disassembly, Error, ErrorKind, Grid, Packing, Placement, Puzzle, limits};
use crate::run::Solver;
use crate::solve::Settings;
use std::sync::Arc;

/// The work that a question is worth which nobody has asked: about a tenth of a second.
pub const BRIEF_WORK: u64 = 20_000_000;

/// What a short search has found out about an assembly. Only straight slides are tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ComesApart {
    /// It does, by these moves, which the checker has replayed.
    Yes(Disassembly),
    /// It does not.
    No,
    /// The search gave up, or its grid has no slides.
    Unsettled,
}

impl Solver {
    /// The moves that take a solution of a packing apart, or none if straight slides cannot. The checker has replayed
    /// them, and each separation is reached in the fewest moves.
    ///
    /// # Errors
    /// As [`Puzzle::coming_apart`], if the answer is no solution or is too large, or if a limit stops the search.
    pub fn take_apart(&self, puzzle: &Puzzle, answer: &Answer) -> Result<Option<Disassembly>, Error> {
        let Puzzle::Packing(packing) = puzzle.coming_apart()? else { unreachable!("it is a packing") };
        require_solution(&packing, answer)?;
        take_apart(&packing, answer.placements(), u64::MAX, &self.start())
    }

    /// As [`Self::take_apart`], but it soon gives up. None if there is nothing to ask: the puzzle is no solid packing, or
    /// has one piece. The flat ones lift out.
    ///
    /// # Errors
    /// If the answer is no solution.
    pub fn comes_apart(&self, puzzle: &Puzzle, answer: &Answer) -> Result<Option<ComesApart>, Error> {
        let Some(packing) = solid(puzzle, answer) else { return Ok(None) };
        require_solution(packing, answer)?;
        briefly(packing, answer.placements(), &self.start()).map(Some)
    }
}

fn require_solution(packing: &Packing, answer: &Answer) -> Result<(), Error> {
    let plain = Puzzle::from(Packing { must_come_apart: false, ..packing.clone() });
    plain
        .check(answer)
        .map_err(|flaw| Error::input(format!("the answer is wrong: {flaw}"), "give a solution"))
}

/// The packing, if this solution of it might not come apart.
pub fn solid<'a>(puzzle: &'a Puzzle, answer: &Answer) -> Option<&'a Arc<Packing>> {
    let Puzzle::Packing(packing) = puzzle else { return None };
    let size = Bounds::of(packing.target()).size();
    let is_flat = size[2] == 1 || packing.grid == Grid::Cube && size.contains(&1);
    (!is_flat && !packing.wraps() && answer.placements().len() > 1).then_some(packing)
}

/// The placements must keep the rules of the packing, but for where its target lies.
pub fn briefly(
    packing: &Arc<Packing>,
    placements: &[Placement],
    settings: &Settings,
) -> Result<ComesApart, Error> {
    if placements.len() > limits::PIECES_APART || !packing.grid.has_slides() {
        return Ok(ComesApart::Unsettled);
    }
    match take_apart(packing, placements, BRIEF_WORK, settings) {
        Ok(found) => Ok(found.map_or(ComesApart::No, ComesApart::Yes)),
        Err(error) if error.kind() == ErrorKind::Internal => Err(error),
        Err(_) => Ok(ComesApart::Unsettled),
    }
}

pub fn assemble(
    packing: &Arc<Packing>,
    placements: &[Placement],
    most_work: u64,
    settings: &Settings,
) -> (Disassembler, Vec<Placed>) {
    let mut disassembler = Disassembler::new(packing, settings.learning);
    disassembler.work_left = most_work;
    let assembly = placements.iter().map(|placement| disassembler.place(placement)).collect();
    (disassembler, assembly)
}

fn take_apart(
    packing: &Arc<Packing>,
    placements: &[Placement],
    most_work: u64,
    settings: &Settings,
) -> Result<Option<Disassembly>, Error> {
    let (mut disassembler, assembly) = assemble(packing, placements, most_work, settings);
    if !disassembler.comes_apart(&assembly, settings)? {
        return Ok(None);
    }
    let found = Disassembly::new(placements.to_vec(), disassembler.plan(&assembly, None, settings)?);
    replay(packing, &found)
        .map_err(|flaw| Error::internal(format!("the checker refused our moves: {flaw}")))?;
    Ok(Some(found))
}
