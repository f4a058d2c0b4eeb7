//! Finds and checks what a drawing shows.

use super::ExportFormat;
use crate::geometry::{Lattice, Shape, subtract, wrapped};
use crate::model::net::{BoxSize, NetMap};
use crate::model::{Answer, Budget, Disassembly, Error, NEUTRAL, Packing, Placement, Puzzle, UpTo};
use crate::run::{ComesApart, Solver};
use crate::topics::life::view::page::Cycle;
use crate::topics::life::{self, Generation};
use crate::topics::nets;
use crate::view::scene::space::Space;
use crate::view::scene::{self, Layout, mesh};
use crate::view::{Ink, page, solid, svg, upright};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

/// The solutions on a page, unless a limit is given.
const ON_A_PAGE: u64 = 1000;
/// In all the solutions or generations of one file.
pub const MOST_CELLS: usize = 2_000_000;
/// Of one generation of Life.
const MOST_SLICES: usize = 200;

impl Solver {
    /// The first solutions of a puzzle, for [`Export::answers`](super::Export::answers). There may be none.
    ///
    /// With no limit, a page gets up to a thousand and any other format gets one.
    ///
    /// # Errors
    /// As [`Self::solutions`], or if a limit of the solver stops the search, or they are too many to draw.
    pub fn solutions_to_draw(
        &self,
        puzzle: &Puzzle,
        format: ExportFormat,
        up_to: UpTo,
        limit: Option<u64>,
    ) -> Result<Vec<Answer>, Error> {
        Ok(self.first_solutions(puzzle, format, up_to, limit)?.0)
    }

    /// As [`Self::solutions_to_draw`], and whether the search was [cut short](super::Export::cut_short), so that
    /// there may be more.
    ///
    /// # Errors
    /// As [`Self::solutions_to_draw`].
    pub fn first_solutions(
        &self,
        puzzle: &Puzzle,
        format: ExportFormat,
        up_to: UpTo,
        limit: Option<u64>,
    ) -> Result<(Vec<Answer>, bool), Error> {
        let wanted = limit.unwrap_or(if format == ExportFormat::Html { ON_A_PAGE } else { 1 });
        if wanted == 1 {
            return Ok(self.solve_one(puzzle)?.map_or((Vec::new(), false), |answer| (vec![answer], true)));
        }
        let (mut answers, mut cells) = (Vec::new(), 0);
        for (_, answer) in (0..wanted).zip(self.solutions(puzzle, up_to)?) {
            let answer = answer?;
            cells += cells_drawn(puzzle, &answer);
            if cells > MOST_CELLS && !answers.is_empty() {
                if limit.is_none() {
                    return Ok((answers, true));
                }
                let remedy = format!("set a limit of {} or less", answers.len());
                return Err(Error::input("there are too many solutions for one file", remedy));
            }
            answers.push(answer);
        }
        let is_cut_short = answers.len() as u64 == wanted;
        Ok((answers, is_cut_short))
    }
}

fn cells_drawn(puzzle: &Puzzle, answer: &Answer) -> usize {
    match (puzzle, answer) {
        (Puzzle::Packing(packing), _) => packing.target.len().max(1),
        (Puzzle::Cover(cover), Answer::Options(options)) => 1 + options.len() * cover.items.len().min(100),
        (_, Answer::Options(options)) => options.len(),
        _ => 4 * answer.placements().len(),
    }
}

pub fn solutions(
    puzzle: &Puzzle,
    answers: Option<&[Answer]>,
    is_cut_short: bool,
    format: ExportFormat,
    title: &str,
    solver: &Solver,
) -> Result<Vec<u8>, Error> {
    let Some(answers) = answers else {
        let (found, is_cut_short) = solver.first_solutions(puzzle, format, UpTo::Rotation, None)?;
        return solutions(puzzle, Some(&found), is_cut_short, format, title, solver);
    };
    if answers.is_empty() {
        return Err(Error::input("there is no solution to draw", "draw a puzzle that has one"));
    }
    if answers.len() > 1
        && answers.iter().map(|answer| cells_drawn(puzzle, answer)).sum::<usize>() > MOST_CELLS
    {
        return Err(Error::input("there are too many solutions for one file", "draw fewer of them"));
    }
    let check = puzzle.checker();
    for (answer, number) in answers.iter().zip(1..) {
        let refused = |flaw| Error::input(format!("answer {number} is wrong: {flaw}"), "draw only solutions");
        check(answer).map_err(refused)?;
    }
    let mut layouts = layouts(puzzle, answers)?;
    let moved =
        |answer: &Answer| if let Answer::Disassembly(moved) = answer { Some(moved.clone()) } else { None };
    let (mut moves, mut turned) = (answers.iter().map(moved).collect::<Vec<_>>(), None);
    if format == ExportFormat::Html {
        add_moves(puzzle, answers, &mut moves, solver)?;
    }
    let mut layers = None;
    if let Puzzle::Packing(packing) = puzzle {
        turned = upright::packing(packing)
            .inspect(|_| upright::turn_solutions(packing, &mut layouts, &mut moves))
            .map(Puzzle::from);
    }
    let puzzle = turned.as_ref().unwrap_or(puzzle);
    if format == ExportFormat::Svg && moves.iter().flatten().map(cells_in_steps).sum::<usize>() > MOST_CELLS {
        return Err(Error::input(
            "the building steps are too many for one drawing",
            "draw fewer solutions, or write .html",
        ));
    }
    let count = with_commas(answers.len());
    let (title, total) = match (is_cut_short, answers.len()) {
        (false, _) => (title.to_owned(), format!("of {count}")),
        (true, 1) => (title.to_owned(), "(there may be more)".to_owned()),
        (true, _) => (format!("{title}: the first {count} solutions"), format!("of the first {count}")),
    };
    let title = &title;
    let is_flat = format == ExportFormat::Svg;
    let scene = match puzzle {
        Puzzle::Cover(cover) => return Ok(svg::of_matrix(cover, answers, title).into()),
        Puzzle::Program(_) => return Err(crate::model::needs_matrix()),
        Puzzle::Packing(packing) if is_flat => {
            return Ok(svg::of_packing(packing, &layouts, &moves, title).into());
        }
        Puzzle::Stack(stack) if is_flat => return Ok(svg::of_stack(stack, &layouts, title).into()),
        Puzzle::Snake(snake) if is_flat => return Ok(svg::of_snake(snake, &layouts, title).into()),
        Puzzle::Packing(packing) => {
            let most = mesh::most_cells(Space::of(packing.grid));
            if packing.pieces.iter().map(|piece| piece.cells.len()).sum::<usize>() > most {
                let message = format!("the pieces have more than {most} cells");
                return Err(Error::input(message, "draw the puzzle as .svg"));
            }
            layers = (format == ExportFormat::Html).then(|| page::layers(packing, &layouts));
            let standing = upright::standing(packing, &mut layouts, &mut moves);
            scene::of_packing(standing.as_ref().unwrap_or(packing), &layouts, &moves, title)
        }
        Puzzle::Stack(stack) => scene::of_stack(stack, &layouts, title),
        Puzzle::Snake(snake) => scene::of_snake(snake, &layouts, title),
    };
    if format == ExportFormat::Glb {
        return Ok(solid::glb(&scene));
    }
    let texts = answers
        .iter()
        .filter(|_| layers.is_none())
        .map(|answer| puzzle.draw(answer, Ink::Plain))
        .collect_vec();
    Ok(page::solutions(&scene, &total, layers, &texts).into())
}

/// A page parts the pieces by their moves, where they cannot all leave at once. The first hard assembly ends the search.
fn add_moves(
    puzzle: &Puzzle,
    answers: &[Answer],
    moves: &mut [Option<Disassembly>],
    solver: &Solver,
) -> Result<(), Error> {
    for (answer, moved) in
        answers.iter().zip(moves).take(ON_A_PAGE as usize).filter(|(_, moved)| moved.is_none())
    {
        let Some(verdict) = solver.comes_apart(puzzle, answer)? else { break };
        // A limit leaves the verdict unsettled too, but the page must not depend on the clock.
        solver.start().poll()?;
        match verdict {
            ComesApart::Yes(found) => *moved = Some(found),
            ComesApart::No => {}
            ComesApart::Unsettled => break,
        }
    }
    Ok(())
}

fn cells_in_steps(moved: &Disassembly) -> usize {
    moved.moves.len() * moved.placements.iter().map(|placed| placed.cells.len()).sum::<usize>()
}

fn with_commas(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", with_commas(thousands), number % 1000),
    }
}

fn layouts(puzzle: &Puzzle, answers: &[Answer]) -> Result<Vec<Layout>, Error> {
    let names: Vec<String> = match puzzle {
        Puzzle::Cover(_) | Puzzle::Program(_) => Vec::new(),
        Puzzle::Packing(packing) => return answers.iter().map(|answer| layout(packing, answer)).collect(),
        Puzzle::Stack(stack) => (1..=stack.cubes.len()).map(|number| number.to_string()).collect(),
        Puzzle::Snake(snake) => snake.cubies.iter().map(|cubie| cubie.name.clone()).collect(),
    };
    let positions: FxHashMap<&String, usize> = names.iter().zip(0..).collect();
    let posed = |placed: &Placement| {
        positions.get(&placed.piece).copied().zip(placed.motion).ok_or_else(|| motionless(placed))
    };
    answers.iter().map(|answer| answer.placements().iter().map(posed).collect()).collect()
}

fn motionless(Placement { piece, .. }: &Placement) -> Error {
    Error::input(format!("the placement of `{piece}` has no motion"), "give its rotation and shift")
}

/// The answer must have been accepted. The cells settle how a plain piece lies, but not one with colours or marks.
pub fn layout(packing: &Packing, answer: &Answer) -> Result<Layout, Error> {
    let (lattice, positions) = (Lattice::of(packing.grid), FxHashMap::from_iter(packing.piece_names()));
    let posed = |placed: &Placement| {
        let index = positions[&*placed.piece];
        let (piece, cells) = (&packing.pieces[index], placed.cells.iter().copied().sorted());
        let search = || {
            let poses = lattice
                .poses(piece)
                .into_iter()
                .filter_map(|rotation| Shape::posed(piece, &rotation, lattice));
            let anchors = cells.clone().take(if packing.wraps() { usize::MAX } else { 1 });
            let mut motions = iproduct!(poses, anchors)
                .map(|((shape, motion), anchor)| motion.shifted(subtract(anchor, shape.cells[0].0)));
            motions.find(|motion| {
                piece
                    .cells
                    .iter()
                    .map(|&cell| wrapped(packing.wrap, motion.apply(cell)))
                    .sorted()
                    .eq(cells.clone())
            })
        };
        let is_plain = || piece.marks.is_empty() && piece.colours.iter().all(|&colour| colour == NEUTRAL);
        Ok((index, placed.motion.or_else(|| is_plain().then(search)?).ok_or_else(|| motionless(placed))?))
    };
    answer.placements().iter().map(posed).collect()
}

pub fn net(map: &NetMap, size: Option<BoxSize>, format: ExportFormat, title: &str) -> Result<String, Error> {
    if format == ExportFormat::Html {
        return map.page(size);
    }
    match map.fold(size)? {
        Ok(folding) => Ok(nets::view::svg::of_net(map, &folding, title)),
        Err(misfold) => Err(Error::input(format!("the map does not fold: {misfold}"), "show it as .html")),
    }
}

pub fn life(generations: &[Generation], format: ExportFormat, title: &str) -> Result<String, Error> {
    if generations.is_empty() {
        return Err(Error::input("there is no generation to draw", "give at least the start"));
    }
    let (mut cycles, mut cells) = (Vec::new(), 0);
    for generation in generations {
        let slices = generation.slices(MOST_SLICES)?;
        cells += slices.shown.iter().map(|slice| slice.cells.len() + slice.at.len()).sum::<usize>();
        if cells > MOST_CELLS {
            let message = format!("by cycle {} there are too many cells for one file", generation.cycle);
            return Err(Error::input(message, "use fewer cycles or dimensions"));
        }
        cycles.push(Cycle { cycle: generation.cycle, active: generation.active.clone(), slices });
    }
    Ok(if format == ExportFormat::Html {
        life::view::page::life(title, &cycles)
    } else {
        life::view::svg::of_life(&cycles, title)
    })
}
