//! Where one solution is asked for, one that comes apart is the better one to show.

use super::assembly::{BRIEF_WORK, assemble, solid};
use crate::model::{Answer, Error, ErrorKind, UpTo, limits};
use crate::run::compilation::Compilation;
use crate::run::judge::Judge;
use crate::run::symmetries::group_for_speed;
use crate::solve::cover::Listing;
use crate::solve::{Engine, Settings};
use std::sync::Arc;

/// The search for another solution has so many nodes, times the entries of the matrix.
const NODE_ENTRIES: u64 = 1 << 33;
const NODES: (usize, usize) = (1 << 12, 1 << 19);

/// The solution that was found, unless it is stuck and a short search meets one that is not.
pub fn prefer_apart(
    compilation: &Arc<Compilation>,
    found: Answer,
    settings: &Settings,
) -> Result<Answer, Error> {
    let nodes = (NODE_ENTRIES / compilation.encoding.cover().options.values().len().max(1) as u64)
        .min(NODES.1 as u64) as usize;
    let is_small = nodes >= NODES.0 && found.placements().len() <= limits::PIECES_APART;
    let packing = solid(&compilation.puzzle, &found)
        .filter(|packing| is_small && packing.grid.has_slides() && !packing.must_come_apart);
    let is_stuck = packing.is_some_and(|packing| {
        let (mut disassembler, assembly) = assemble(packing, found.placements(), BRIEF_WORK, settings);
        disassembler.comes_apart(&assembly, settings) == Ok(false)
    });
    if !is_stuck {
        return Ok(found);
    }
    // Counted work on one thread is the same on every machine.
    let settings =
        Settings { threads: 1, engine: Engine::Auto, node_limit: Some(nodes as u64), ..settings.clone() };
    match first_apart(&mut Judge::taking_apart(compilation, BRIEF_WORK), &settings) {
        Err(error) if error.kind() == ErrorKind::Internal => Err(error),
        other => Ok(other.ok().flatten().unwrap_or(found)),
    }
}

/// The first solution of a listing that the judge passes.
pub fn first_apart(judge: &mut Judge, settings: &Settings) -> Result<Option<Answer>, Error> {
    let encoding = &*judge.compilation.encoding;
    let mut listing =
        Listing::new(encoding.cover(), &group_for_speed(encoding, UpTo::Symmetry, settings)?, settings)?;
    while let Some((options, grade)) = judge.next(&mut listing, settings)? {
        if judge.passes(grade.number) {
            return judge.answer(&options, None, settings).map(Some);
        }
    }
    Ok(None)
}
