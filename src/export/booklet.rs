//! Finds what the drawing of an unsolved puzzle, or a booklet of several, shows.

use super::drawing::{MOST_CELLS, layout};
use crate::format::Model;
use crate::geometry::wrapped;
use crate::model::{Error, Motion, Packing, Piece, Puzzle, Rules};
use crate::run::Solver;
use crate::store::atomic::unwritable;
use crate::view::booklet::{self, Card};
use crate::view::paper::Paper;
use crate::view::scene::Layout;
use crate::view::svg::sheet::Sheet;
use crate::view::{svg, upright};
use itertools::Itertools;
use rustc_hash::FxHashSet;

fn packing(puzzle: &Puzzle) -> Result<&Packing, Error> {
    let Puzzle::Packing(packing) = puzzle else {
        return Err(Error::input(
            "only a packing has a target and pieces to draw",
            "give a model that has them",
        ));
    };
    Ok(packing)
}

fn require_room(packings: &[&Packing]) -> Result<(), Error> {
    let cells = |packing: &&Packing| {
        packing.target.len() + packing.pieces.iter().map(|piece| piece.cells.len()).sum::<usize>()
    };
    let error = Error::input(
        format!("there are more than {MOST_CELLS} cells to draw"),
        "draw fewer or smaller puzzles",
    );
    (packings.iter().map(cells).sum::<usize>() <= MOST_CELLS).then_some(()).ok_or(error)
}

/// How the pieces that are placed in advance lie. A `solution` settles that, where their cells do not.
fn given(packing: &Packing, solution: Option<&Layout>, solver: &Solver) -> Result<Layout, Error> {
    let target = packing.target.iter().filter(|site| site.reserved_for.is_some()).cloned().collect_vec();
    if let Some(solution) = solution {
        let cells: FxHashSet<_> = target.iter().map(|site| site.cell).collect();
        let first = |&(piece, motion): &(usize, Motion)| {
            wrapped(packing.wrap, motion.apply(packing.pieces[piece].cells[0]))
        };
        return Ok(solution.iter().copied().filter(|placed| cells.contains(&first(placed))).collect());
    } else if target.is_empty() {
        return Ok(Vec::new());
    }
    let pieces =
        packing.pieces.iter().map(|piece| Piece { min: 0, on_border: None, ..piece.clone() }).collect();
    let part = Packing {
        target,
        pieces,
        rules: Rules::default(),
        border: None,
        must_come_apart: false,
        ..packing.clone()
    };
    let misfit = Error::input(
        "the pieces that are placed in advance do not fit their cells",
        "check where they are placed",
    );
    layout(packing, &solver.solve_one(&part.into())?.ok_or(misfit)?)
}

/// The puzzle, and its solution if that is given, the right way up.
fn drawings(
    packing: &Packing,
    solution: Option<Layout>,
    solver: &Solver,
) -> Result<(Sheet, Option<Sheet>), Error> {
    let mut layouts =
        Vec::from_iter([given(packing, solution.as_ref(), solver)?].into_iter().chain(solution));
    let turned =
        upright::packing(packing).inspect(|_| upright::turn_solutions(packing, &mut layouts, &mut []));
    let packing = turned.as_ref().unwrap_or(packing);
    Ok((svg::unsolved(packing, &layouts[0]), layouts.get(1).map(|solution| svg::solved(packing, solution))))
}

pub fn unsolved(puzzle: &Puzzle, title: &str, solver: &Solver) -> Result<String, Error> {
    require_room(&[packing(puzzle)?])?;
    Ok(drawings(packing(puzzle)?, None, solver)?.0.file(title))
}

/// Puzzles that share their description have it once, under the title.
pub fn write(
    models: &[Model],
    title: &str,
    paper: Paper,
    has_solutions: bool,
    solver: &Solver,
) -> Result<Vec<u8>, Error> {
    require_room(&models.iter().map(|model| packing(&model.puzzle)).collect::<Result<Vec<_>, _>>()?)?;
    let shared = models.iter().map(|model| model.description.as_deref()).all_equal_value().ok().flatten();
    let card = |(model, number): (&Model, usize)| {
        let packing = packing(&model.puzzle)?;
        let heading =
            model.label.as_ref().map_or_else(|| number.to_string(), |label| format!("{number}. {label}"));
        let none = || {
            Error::input(
                format!("puzzle {heading} has no solution"),
                "mend it, or leave it out of the booklet",
            )
        };
        let solve = || layout(packing, &solver.solve_one(&model.puzzle)?.ok_or_else(none)?);
        let (puzzle, solution) = drawings(packing, has_solutions.then(solve).transpose()?, solver)?;
        let notes = model.description.clone().filter(|_| shared.is_none()).into_iter().collect();
        Ok(Card { heading, notes, puzzle, solution })
    };
    let cards = models.iter().zip(1..).map(card).collect::<Result<_, Error>>()?;
    booklet::write(title, shared, cards, paper).map_err(unwritable)
}
