use super::cutting::{Cutting, HOLE};
use super::frame::Frame;
use super::positions::Positions;
use super::*;
use crate::geometry::{sides, swept};
use crate::model::{Cell, Limit, UpTo};
use crate::{Model, solve::Random};
use itertools::iproduct;

const SHAPES: [&str; 4] = [
    "box = [3, 3, 4]",
    "target = '''\n#### | #### | ####\n#### | #..# | #..#\n#### | #### | ####'''",
    "grid = 'hex-layers'\nbox = [3, 3, 3]",
    "grid = 'triangle-layers'\nbox = [3, 2, 3]",
];

fn shape(text: &str) -> Puzzle {
    Model::parse(&format!("{text}\npiece = []")).unwrap().puzzle
}

fn request(pieces: usize, holes: usize, level: usize) -> Request {
    Request { pieces, holes, level: Some(level), seed: 1 }
}

fn is_connected(grid: Grid, cells: &[Cell]) -> bool {
    let mut reached = cells[..cells.len().min(1)].to_vec();
    for done in 0..cells.len() {
        let Some(&cell) = reached.get(done) else { return false };
        let next = sides(grid, cell).map(|side| add(cell, side.1));
        reached.extend(next.filter(|cell| cells.contains(cell) && !reached.contains(cell)).collect_vec());
    }
    !cells.is_empty()
}

#[test]
fn obstacles_and_joints_are_those_of_the_cells() {
    for (text, seed) in iproduct!(SHAPES, 0..10) {
        let Puzzle::Packing(packing) = shape(text) else { panic!() };
        let (grid, cells, random) = (packing.grid, packing.target().collect_vec(), &mut Random::new(seed));
        let frame = Frame::new(grid, &cells);
        let mut cutting = Cutting::<8>::new(&frame, 3);
        for _ in 0..5 {
            let owners =
                cells.iter().map(|_| [0, 0, 0, 0, 0, 1, 2, HOLE, HOLE][random.below(9)]).collect_vec();
            let of = |piece: usize| {
                cells
                    .iter()
                    .zip(&owners)
                    .filter(move |cell| usize::from(*cell.1) == piece)
                    .map(|cell| *cell.0)
            };
            cutting.load(&owners);
            for (a, b, (&slide, &step)) in
                iproduct!(0..3, 0..3, slides(grid).iter().zip(&frame.steps)).filter(|(a, b, _)| a != b)
            {
                let is_blocked =
                    of(a).flat_map(|cell| swept(grid, cell, slide)).any(|cell| of(b).contains(&cell));
                assert_eq!(cutting.obstacle(a, b, 0, step).is_some(), is_blocked, "{text} {slide:?}");
                assert_eq!(
                    cutting.obstacle(b, a, 0, step.reversed()).is_some(),
                    is_blocked,
                    "{text} {slide:?}"
                );
            }
            for index in
                owners.iter().positions(|&owner| owner == 0 && is_connected(grid, &of(0).collect_vec()))
            {
                let rest = of(0).filter(|&cell| cell != cells[index]).collect_vec();
                assert_eq!(cutting.is_joint(frame.cells[index]), !is_connected(grid, &rest), "{text}");
            }
        }
    }
}

#[test]
fn dissections_are_connected_and_have_one_solution_at_their_level() {
    for (text, (pieces, holes, level)) in iproduct!(SHAPES, [(3, 1, 3), (3, 2, 2), (4, 1, 1), (2, 0, 1)]) {
        let (whole, mut levels) = (shape(text), Vec::new());
        let report =
            dissect(&Solver::new(), &whole, request(pieces, holes, level), |best| levels.push(best.level));
        let DissectionReport { ending: Ending::Complete, best: Some(best), .. } = report.unwrap() else {
            panic!("{text} {pieces}")
        };
        assert!(
            best.level >= level && levels.is_sorted_by(|a, b| a < b) && levels.last() == Some(&best.level)
        );
        let puzzle: Puzzle = best.text.parse().unwrap();
        let (Puzzle::Packing(cut), Puzzle::Packing(whole)) = (&puzzle, &whole) else { panic!() };
        assert!(cut.target().eq(whole.target()) && cut.pieces.len() == pieces);
        assert!(cut.pieces().all(|piece| is_connected(cut.grid, piece.1)), "{}", best.text);
        assert_eq!(cut.pieces().map(|piece| piece.1.len()).sum::<usize>() + holes, cut.target.len());
        let found =
            Solver::new().learning(false).count_by_level(&puzzle).unwrap().complete().unwrap().by_level;
        assert_eq!(
            Vec::from_iter(
                found.iter().map(|(&level, counts)| (level, counts.up_to(UpTo::Symmetry).clone()))
            ),
            [(best.level, 1u8.into())]
        );
        if cut.grid == Grid::Cube {
            assert_eq!(quick_level(&puzzle), best.level, "{}", best.text);
        }
    }
}

/// The level as the generator's own search has it.
fn quick_level(puzzle: &Puzzle) -> usize {
    let answer = Solver::new().solve_one(&puzzle.coming_apart().unwrap()).unwrap().unwrap();
    let cells = answer.placements().iter().flat_map(|placed| placed.cells.clone()).collect_vec();
    let owners =
        answer.placements().iter().zip(0..).flat_map(|(placed, owner)| vec![owner; placed.cells.len()]);
    let (frame, mut positions) = (Frame::new(Grid::Cube, &cells), Positions::<8>::default());
    let mut cutting = Cutting::new(&frame, answer.placements().len());
    cutting.load(&owners.collect_vec());
    let start = ([0; 8], cutting.all());
    assert!(positions.search(&mut cutting, start, usize::MAX, None));
    positions.list[positions.exits[0].from].moves + 1
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_the_threads() {
    let cut = |threads, seed| {
        let request = Request { seed, ..request(4, 1, 4) };
        dissect(&Solver::new().threads(threads), &shape("box = [4, 4, 4]"), request, |_| {})
            .unwrap()
            .best
            .unwrap()
    };
    assert_eq!(cut(1, 5), cut(3, 5));
    assert_ne!(
        cut(1, 5).text.split_once("[[piece]]").unwrap().1,
        cut(1, 6).text.split_once("[[piece]]").unwrap().1
    );
}

#[test]
fn a_hole_shows_if_the_level_needs_that() {
    let report = dissect(&Solver::new(), &shape("box = [3, 3, 3]"), request(3, 1, 3), |_| {}).unwrap();
    assert_eq!(report.ending, Ending::Complete);
}

#[test]
fn many_pieces_can_be_cut() {
    let report = dissect(&Solver::new(), &shape("box = [5, 5, 4]"), request(10, 1, 2), |_| {}).unwrap();
    assert_eq!(report.best.unwrap().text.matches("[[piece]]").count(), 10);
}

#[test]
fn a_stop_hands_over_the_best_so_far() {
    let monitor = crate::Monitor::default();
    let stop = |best: &Dissection| _ = (best.level > 2).then(|| monitor.interrupt());
    let report =
        dissect(&Solver::new().monitor(&monitor), &shape("box = [4, 4, 4]"), request(3, 1, 99), stop)
            .unwrap();
    assert_eq!((report.ending, report.best.unwrap().level > 2), (Ending::Stopped(Limit::Interrupt), true));
}

#[test]
fn a_level_out_of_reach_ends_the_search() {
    let report = dissect(&Solver::new(), &shape("box = [2, 2, 2]"), request(2, 1, 9), |_| {}).unwrap();
    assert_eq!((report.ending, report.best.map(|best| best.level < 9)), (Ending::GaveUp, Some(true)));
}
