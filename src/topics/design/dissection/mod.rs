//! Cuts a shape into pieces that go together in one way, and take many moves to come apart.

mod beam;
mod cutting;
mod frame;
mod growth;
mod positions;
mod repair;
mod task;
#[cfg(test)]
mod tests;

pub use task::{Dissection, Request};

use super::threads::Ending;
use crate::geometry::{Sites, add, slides};
use crate::model::{Decimal, Error, Grid, Packing, Puzzle, Site};
use crate::run::Solver;
use crate::run::report::Claims;
use itertools::Itertools;
use serde::Serialize;
use task::Task;

const MOST_PIECES: usize = 32;
const MOST_CELLS: usize = 8000;

/// What `tenfold generate dissection` has found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DissectionReport {
    /// Unless it is complete, the level is below the one that was asked for.
    #[serde(flatten)]
    pub ending: Ending,
    /// The one of the highest level.
    #[serde(flatten)]
    pub best: Option<Dissection>,
    /// The checker has replayed a proof of the level, and of there being one solution.
    #[serde(flatten)]
    pub claims: Claims,
}

/// Cuts the target of a packing into connected pieces, and calls `better` with each new best. The packing's own pieces
/// play no part. With a time limit the search does not give up before that.
///
/// ```
/// use tenfold::{Model, Solver, design};
///
/// let mut request = design::Request::new(3);
/// request.level = Some(3);
/// let cube = Model::parse("box = [4, 4, 4]\npiece = []")?.puzzle;
/// let found = design::dissect(&Solver::new(), &cube, request, |_| {})?.best.unwrap();
/// let levels = Solver::new().count_by_level(&found.text.parse()?)?.complete()?;
/// assert_eq!(Vec::from_iter(levels.by_level.into_keys()), [found.level]);
/// # Ok::<(), tenfold::Error>(())
/// ```
///
/// # Errors
/// If the shape is not connected, is too large or has no slides, or if it plainly cannot be cut so. A limit is no error.
pub fn dissect(
    solver: &Solver,
    shape: &Puzzle,
    request: Request,
    mut better: impl FnMut(&Dissection),
) -> Result<DissectionReport, Error> {
    let Puzzle::Packing(packing) = shape else {
        return Err(Error::input("only a packing has a shape to cut", "give a model with a target"));
    };
    let plain = Packing::plain(packing.grid, packing.target().map(Site::plain).collect(), Vec::new());
    let shape = Packing { wrap: packing.wrap, is_stacked: packing.is_stacked, ..plain };
    Puzzle::from(shape.clone()).coming_apart()?;
    require_possible(&shape, request)?;
    let (task, mut best) = (Task { solver: solver.started(), shape, request }, None);
    let monitor = task.solver.start().monitor;
    let search = if request.pieces <= 8 { beam::search::<8> } else { beam::search::<MOST_PIECES> };
    let ended = search(&task, &mut |found| {
        monitor.show_optimum(Some(Decimal::from(found.level as i64)), None);
        better(best.insert(found));
    });
    let ending = ended.or_else(|error| error.limit().map(Ending::Stopped))?;
    let claims = best.iter().fold(Claims::default(), |claims, _| {
        claims
            .checked("unique", "exactly one assembly comes apart by straight slides")
            .checked("level", "it takes no fewer moves")
    });
    Ok(DissectionReport { ending, best, claims })
}

fn require_possible(shape: &Packing, Request { pieces, holes, level, .. }: Request) -> Result<(), Error> {
    let (cells, sites) = (shape.target.len(), Sites::new(shape));
    let (mut reached, mut is_reached, mut done) = (Vec::from_iter(0..cells.min(1)), vec![false; cells], 0);
    while let Some(&site) = reached.get(done) {
        reached.extend(
            sites
                .around(shape, site)
                .flatten()
                .filter(|&next| next > 0 && !std::mem::replace(&mut is_reached[next], true)),
        );
        done += 1;
    }
    // Where each line crosses the shape once, what can move a step can move on for ever.
    let is_convex_along = |&step| {
        let ends = shape.target().filter(|&cell| sites.find(add(cell, step)).is_none());
        ends.map(|cell| [0, 1, 2].map(|axis| cell[axis] * (1 - step[axis].abs()))).all_unique()
    };
    let is_flat = shape.grid.is_flat()
        || sites.bounds().size()[2] == 1
        || shape.grid == Grid::Cube && sites.bounds().size().contains(&1);
    let locks = level.is_some_and(|level| level > 1);
    let (message, remedy): (String, _) = if !(2..=MOST_PIECES).contains(&pieces) {
        (format!("a dissection has from 2 to {MOST_PIECES} pieces, not {pieces}"), "ask for another number")
    } else if level == Some(0) {
        ("the lowest level is 1".into(), "ask for a level of 1 or more")
    } else if cells > MOST_CELLS {
        (format!("the shape has {cells} cells, and at most {MOST_CELLS} can be cut"), "give a smaller shape")
    } else if pieces.saturating_add(holes) > cells {
        (
            format!("{cells} cells are too few for {pieces} pieces, with {holes} left empty"),
            "ask for fewer, or give a larger shape",
        )
    } else if done < cells {
        ("the shape is in several parts".into(), "cut each part by itself")
    } else if locks && is_flat {
        ("the pieces of a flat shape lift out, so its level is 1".into(), "give a shape with several layers")
    } else if locks
        && holes == 0
        && shape.grid == Grid::Cube
        && slides(shape.grid).iter().all(is_convex_along)
    {
        (
            "with no empty cell, a piece of this shape that moves at all comes out, so the level is 1".into(),
            "allow a hole",
        )
    } else {
        return Ok(());
    };
    Err(Error::input(message, remedy))
}
