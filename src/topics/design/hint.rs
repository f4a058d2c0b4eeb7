//! One more piece for a position, or those that have to be taken back.

use crate::geometry::{Sites, add, sides, wrapped};
use crate::model::{Answer, Error, Packing, Placement, Puzzle};
use crate::run::Solver;
use crate::run::report::Claims;
use crate::view::Ink;
use crate::view::terminal::printable;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

/// What to do in a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "status", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Hint {
    /// With this piece too, the puzzle can still be finished.
    Place {
        /// Where it goes.
        placement: Placement,
    },
    /// The pieces that are placed solve the puzzle.
    Finished,
    /// The position cannot be finished.
    TakeBack {
        /// Without these it can, and none of them may stay. It is one piece, if one will do.
        take_back: Vec<Placement>,
    },
    /// The puzzle has no solution, whatever is taken back.
    NoSolution,
}

/// What `tenfold hint` says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct HintReport {
    /// What to do.
    #[serde(flatten)]
    pub hint: Hint,
    /// The checker has accepted a solution that follows from it.
    #[serde(flatten)]
    pub claims: Claims,
    /// The pieces that lie there once the hint is followed.
    #[serde(skip)]
    position: Vec<Placement>,
}

/// A hint for a packing, whose *position* is the pieces that are placed in advance.
///
/// ```
/// use tenfold::design::{self, Hint};
///
/// let puzzle = "pieces = 'AAA.BB.C'\ntarget = '''\n#C#\n###'''".parse()?;
/// let Hint::TakeBack { take_back } = design::hint(&tenfold::Solver::new(), &puzzle)?.hint else { panic!() };
/// assert_eq!(take_back[0].piece, "C");
/// # Ok::<(), tenfold::Error>(())
/// ```
///
/// # Errors
/// As [`Solver::solve_one`], or if the puzzle is no packing.
pub fn hint(solver: &Solver, puzzle: &Puzzle) -> Result<HintReport, Error> {
    let packing = packing(puzzle)?;
    let sites = Sites::new(packing);
    advise(solver, packing, given(packing), |back| without(packing, &sites, back))
}

/// A hint for a player who has `placed` some pieces, in this order. Only those are ever to be taken back.
///
/// # Errors
/// As [`hint`], or if a placement names no piece, or is not on free cells of the target.
pub fn hint_after(solver: &Solver, puzzle: &Puzzle, placed: &[Placement]) -> Result<HintReport, Error> {
    let packing = packing(puzzle)?;
    let sites = Sites::new(packing);
    let mut cells = placed.iter().flat_map(|placed| &placed.cells);
    let is_free =
        |&cell: &_| sites.find(cell).is_some_and(|site| packing.target[site].reserved_for.is_none());
    let is_known = |placed: &Placement| packing.piece_names().any(|(name, _)| name == placed.piece);
    if !(cells.clone().all(is_free) && cells.all_unique() && placed.iter().all(is_known)) {
        return Err(Error::input("the pieces are not placed on free cells of this puzzle", "take them back"));
    }
    let rest = |back: &[&Placement]| {
        position(packing, &sites, placed.iter().filter(|one| !back.contains(one))).into()
    };
    // The last move is the one that a player would rather take back.
    advise(solver, &position(packing, &sites, placed), placed.iter().rev().cloned().collect(), rest)
}

fn packing(puzzle: &Puzzle) -> Result<&Packing, Error> {
    match puzzle {
        Puzzle::Packing(packing) => Ok(packing),
        _ => Err(Error::input("only a packing has pieces to place", "give a model with pieces and a target")),
    }
}

/// The packing with these pieces placed in advance.
pub(super) fn position<'a>(
    packing: &Packing,
    sites: &Sites,
    given: impl IntoIterator<Item = &'a Placement>,
) -> Packing {
    let (mut position, pieces) = (packing.clone(), FxHashMap::from_iter(packing.piece_names()));
    for placed in given {
        for site in placed.cells.iter().filter_map(|&cell| sites.find(cell)) {
            (position.target[site].reserved_for, position.target[site].optional) =
                (Some(pieces[&*placed.piece]), false);
        }
    }
    position
}

/// Any of `given` may be taken back, and `without` gives the puzzle then.
fn advise(
    solver: &Solver,
    packing: &Packing,
    given: Vec<Placement>,
    without: impl Fn(&[&Placement]) -> Puzzle,
) -> Result<HintReport, Error> {
    let (solver, sites) = (solver.started(), Sites::new(packing));
    let report = |hint, claims, position| Ok(HintReport { hint, claims, position });
    if let Some(solution) = solver.solve_one(&packing.clone().into())? {
        let is_given = |placed: &Placement| {
            sites.find(placed.cells[0]).is_some_and(|site| packing.target[site].reserved_for.is_some())
        };
        let (mut position, rest): (Vec<_>, Vec<_>) =
            solution.placements().iter().cloned().partition(is_given);
        // The snuggest piece leaves the clearest rest.
        let open_sides = |placed: &Placement| {
            let around = placed
                .cells
                .iter()
                .filter_map(|&cell| sites.find(cell))
                .flat_map(|site| sites.around(packing, site));
            let free =
                around.flatten().map(|site| &packing.target[site]).filter(|site| site.reserved_for.is_none());
            free.filter(|site| !placed.cells.contains(&site.cell)).count() * 1000 / placed.cells.len()
        };
        let Some(placement) = rest.into_iter().min_by_key(open_sides) else {
            return report(Hint::Finished, Claims::of_solutions(), position);
        };
        position.push(placement.clone());
        return report(
            Hint::Place { placement },
            Claims::default().checked("solution", "a solution has this placement"),
            position,
        );
    }
    let can_finish = |back: &[&Placement]| Ok::<_, Error>(solver.solve_one(&without(back))?.is_some());
    let mut back = given.iter().collect_vec();
    if back.is_empty() || !can_finish(&back)? {
        return report(
            Hint::NoSolution,
            Claims::default().not_checked("infeasible", "that there is no solution"),
            given,
        );
    }
    match given
        .iter()
        .map(|one| Ok::<_, Error>(can_finish(&[one])?.then_some(one)))
        .find_map(Result::transpose)
        .transpose()?
    {
        Some(one) => back = vec![one],
        None => {
            for index in (0..back.len()).rev() {
                let kept = back.remove(index);
                if !can_finish(&back)? {
                    back.insert(index, kept);
                }
            }
        }
    }
    let claims = Claims::default().checked("solution", "the rest of the position can be finished");
    let position = given.iter().filter(|placed| !back.contains(placed)).cloned().collect();
    let take_back = back.into_iter().cloned().collect();
    report(
        Hint::TakeBack { take_back },
        claims.not_checked("infeasible", "that the whole position cannot"),
        position,
    )
}

/// The pieces that are placed in advance. Copies of one that touch each other come as one.
fn given(packing: &Packing) -> Vec<Placement> {
    let mut given = Vec::new();
    for (index, piece) in packing.pieces.iter().enumerate() {
        let cells = packing
            .target
            .iter()
            .filter(|site| site.reserved_for == Some(index))
            .map(|site| site.cell)
            .collect_vec();
        let (mut left, mut parts) = (FxHashSet::from_iter(cells.iter().copied()), Vec::new());
        for &first in &cells {
            let (mut part, mut done) = (Vec::from_iter(left.take(&first)), 0);
            while let Some(&cell) = part.get(done) {
                part.extend(
                    sides(packing.grid, cell)
                        .filter_map(|side| left.take(&wrapped(packing.wrap, add(cell, side.1)))),
                );
                done += 1;
            }
            parts.extend((done > 0).then_some(part));
        }
        if parts.iter().any(|part| !part.len().is_multiple_of(piece.cells.len())) {
            parts = vec![cells];
        }
        given.extend(parts.into_iter().map(|cells| Placement::new(&piece.name, cells)));
    }
    given
}

/// If holes may be anywhere else, they may be on the cells that come free too.
fn without(packing: &Packing, sites: &Sites, back: &[&Placement]) -> Puzzle {
    let mut others = packing.target.iter().filter(|site| site.reserved_for.is_none()).peekable();
    let is_optional = others.peek().is_some() && others.all(|site| site.optional);
    let mut rest = packing.clone();
    for site in back.iter().flat_map(|placed| &placed.cells).filter_map(|&cell| sites.find(cell)) {
        (rest.target[site].reserved_for, rest.target[site].optional) = (None, is_optional);
    }
    rest.into()
}

impl HintReport {
    /// The hint in words, and the position after it, with a newline after each line.
    pub fn draw(&self, puzzle: &Puzzle, ink: Ink) -> String {
        let words = match &self.hint {
            Hint::NoSolution => return "the puzzle has no solution, whatever is taken back\n".into(),
            Hint::Place { placement } => format!("place {}:", placement.piece),
            Hint::Finished => "the puzzle is solved:".into(),
            Hint::TakeBack { take_back } => {
                let names = take_back.iter().map(|placed| &placed.piece).join(" and ");
                format!("this position cannot be finished. Take back {names}, which leaves:")
            }
        };
        format!("{}\n{}", printable(&words), puzzle.draw(&Answer::Placements(self.position.clone()), ink))
    }
}
