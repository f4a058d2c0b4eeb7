//! The disassembler and the checker against a brute force that tries every set of pieces.

use super::Disassembler;
use crate::geometry::{Tile, add, sides, slides, subtract, swept};
use crate::model::{Answer, Cell, Disassembly, Grid, Packing, Piece, Placement, Puzzle, Site, Unlimited};
use crate::solve::Random;
use crate::{ProofTarget, Proved, Solver, UpTo};
use itertools::{Itertools, iproduct};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

type Pieces = Vec<Vec<Cell>>;

/// Further than this, pieces of these small boxes have passed each other.
const FAR: i32 = 14;

/// Cuts a small box into pieces that grow like worms, so that they hook round each other. Some cells stay empty.
fn dissection(grid: Grid, random: &mut Random) -> Pieces {
    let size = if grid == Grid::TriangleLayers { [3, 3, 4] } else { [4, 3 + random.below(2) as i32, 3] };
    let mut free = Tile::of(grid).block(size).collect_vec();
    let mut pieces =
        (0..2 + random.below(3)).map(|_| vec![free.swap_remove(random.below(free.len()))]).collect_vec();
    let holes = random.below(free.len() / if grid == Grid::Cube { 3 } else { 2 });
    for _ in 0..2000 {
        let piece = random.below(pieces.len());
        let piece = &mut pieces[piece];
        let from = piece[piece.len() - 1 - random.below(piece.len()) * usize::from(random.below(4) == 0)];
        let steps = sides(grid, from).collect_vec();
        let next = add(from, steps[random.below(steps.len())].1);
        if let Some(at) = free.iter().position(|&cell| cell == next).filter(|_| free.len() > holes) {
            piece.push(free.swap_remove(at));
        }
    }
    pieces
}

/// Two cells in a shell that has gaps. Worms of prisms hardly ever need more than one move.
fn shell(grid: Grid, random: &mut Random) -> Pieces {
    // A hexagon needs the cells on both flanks to slide.
    let size = if grid == Grid::HexLayers { [5, 5, 3] } else { [4, 4 - i32::from(grid != Grid::Cube), 3] };
    let block = Tile::of(grid).block(size).collect_vec();
    let is_inner = |&&cell: &&Cell| sides(grid, cell).all(|side| block.contains(&add(cell, side.1)));
    let (mut inner, mut walls): (Vec<Cell>, Vec<Cell>) = block.iter().partition(is_inner);
    for _ in 0..2 {
        walls.swap_remove(random.below(walls.len()));
    }
    (0..2).map(|_| vec![inner.swap_remove(random.below(inner.len()))]).chain([walls]).collect()
}

/// The steps that a set can make, one cell at a time.
fn room(grid: Grid, pieces: &Pieces, set: usize, step: Cell) -> i32 {
    let side = |is_in: bool| (0..pieces.len()).filter(move |piece| (set >> piece & 1 == 1) == is_in);
    let still: BTreeSet<Cell> = side(false).flat_map(|piece| &pieces[piece]).copied().collect();
    let ahead =
        side(true).flat_map(|piece| &pieces[piece]).flat_map(|&cell| swept(grid, cell, step)).collect_vec();
    let is_free =
        |&made: &i32| !ahead.iter().any(|&cell| still.contains(&add(cell, step.map(|part| part * made))));
    (0..FAR).take_while(is_free).count() as i32
}

/// The fewest moves up to a separation, and its sides.
fn separate(grid: Grid, start: &Pieces) -> Option<(usize, [Pieces; 2])> {
    let (mut seen, mut queue) = (BTreeSet::new(), VecDeque::from([(1, start.clone())]));
    while let Some((level, pieces)) = queue.pop_front() {
        for (set, &step) in iproduct!(1..(1usize << pieces.len()) - 1, slides(grid)) {
            let side = |is_in: bool| {
                pieces.iter().enumerate().filter(move |(piece, _)| (set >> piece & 1 == 1) == is_in)
            };
            let room = room(grid, &pieces, set, step);
            if room == FAR {
                return Some((
                    level,
                    [true, false].map(|is_in| side(is_in).map(|one| one.1.clone()).collect()),
                ));
            }
            for distance in 1..=room {
                let mut next = pieces.clone();
                for (piece, _) in side(true) {
                    next[piece]
                        .iter_mut()
                        .for_each(|cell| *cell = add(*cell, step.map(|part| part * distance)));
                }
                if seen.insert(next.iter().map(|cells| subtract(cells[0], next[0][0])).collect_vec()) {
                    queue.push_back((level + 1, next));
                }
            }
        }
    }
    None
}

/// The level, or 0 if some pieces stay stuck.
fn level(grid: Grid, pieces: &Pieces) -> usize {
    let comes_apart = |side: &Pieces| side.len() == 1 || level(grid, side) > 0;
    separate(grid, pieces).filter(|(_, sides)| sides.iter().all(comes_apart)).map_or(0, |(level, _)| level)
}

fn packing(grid: Grid, pieces: &Pieces) -> Packing {
    let named =
        pieces.iter().enumerate().map(|(number, cells)| Piece::plain(number.to_string(), cells.clone()));
    Packing::plain(grid, pieces.concat().into_iter().map(Site::plain).collect(), named.collect())
}

#[test]
fn levels_are_those_of_a_brute_force_over_all_sets_of_pieces() {
    for (grid, seeds) in [(Grid::Cube, 1500), (Grid::TriangleLayers, 600), (Grid::HexLayers, 300)] {
        let mut seen = BTreeSet::new();
        for seed in 0..seeds {
            let pieces = if seed % 5 == 0 { shell } else { dissection }(grid, &mut Random::new(seed));
            let (packing, expected) = (Arc::new(packing(grid, &pieces)), level(grid, &pieces));
            let placements =
                packing.pieces().map(|(name, cells)| Placement::new(name, cells.into())).collect_vec();
            let mut disassembler = Disassembler::new(&packing, seed % 2 == 0);
            let assembly = placements.iter().map(|placement| disassembler.place(placement)).collect_vec();
            let opening = disassembler.opening(&assembly, &Unlimited).unwrap();
            assert_eq!(opening.as_ref().map_or(0, |found| found.level()), expected, "{grid:?}, seed {seed}");
            if expected > 0 {
                let moves =
                    disassembler.plan(&assembly, opening.filter(|_| seed % 3 > 0), &Unlimited).unwrap();
                let found = Disassembly::new(placements, moves);
                assert_eq!(found.level(), expected, "{grid:?}, seed {seed}");
                assert_eq!(
                    Puzzle::Packing(packing).check(&Answer::Disassembly(found)),
                    Ok(()),
                    "{grid:?}, seed {seed}"
                );
            }
            seen.insert(expected);
        }
        assert!([0, 1, 2].iter().all(|level| seen.contains(level)), "{grid:?} had only the levels {seen:?}");
    }
}

/// Small pieces in a box whose walls have gaps, so that there are many assemblies, of which some are trapped.
fn cage(random: &mut Random) -> Packing {
    let cells = iproduct!(0..4, 0..4, 0..4).map(|(x, y, z)| [x, y, z]);
    let (inside, walls): (Vec<_>, Vec<_>) =
        cells.partition(|cell| cell.iter().all(|along| (1..3).contains(along)));
    let mut gaps = (0..1 + random.below(3))
        .map(|_| [1 + random.below(2) as i32, 1 + random.below(2) as i32, 0])
        .collect_vec();
    gaps.extend((random.below(2) == 0).then_some([0, 1, 2]));
    let walls = walls.into_iter().filter(|cell| !gaps.contains(cell)).collect_vec();
    let shapes: [&[Cell]; 4] = [
        &[[0, 0, 0]],
        &[[0, 0, 0], [1, 0, 0]],
        &[[0, 0, 0], [1, 0, 0], [1, 1, 0]],
        &[[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1]],
    ];
    let mut pieces = vec![Piece::plain("box", walls.clone())];
    for name in 0..2 {
        let shape = Piece::plain(name.to_string(), shapes[name + random.below(3)].into());
        pieces.push(Piece { min: random.below(2) as u32, ..shape });
    }
    let room = inside.into_iter().map(|cell| Site { optional: true, ..Site::plain(cell) });
    Packing::plain(Grid::Cube, walls.into_iter().map(Site::plain).chain(room).collect(), pieces)
}

#[test]
fn counts_by_level_are_those_of_brute_force_and_the_checker_derives_them() {
    let mut seen = BTreeSet::new();
    for seed in 0..60 {
        let (random, grid) = (
            &mut Random::new(seed),
            [Grid::Cube, Grid::TriangleLayers, Grid::HexLayers][seed as usize / 2 % 3],
        );
        let packing = if seed % 2 == 0 { cage(random) } else { packing(grid, &dissection(grid, random)) };
        let (grid, puzzle, solver) = (packing.grid, Puzzle::from(packing), Solver::new());
        let mut proof = Vec::new();
        let mut found =
            solver.prove_levels(&puzzle, ProofTarget::Memory(&mut proof)).unwrap().complete().unwrap();
        for up_to in [UpTo::None, UpTo::Rotation, UpTo::Symmetry].into_iter().skip(usize::from(seed % 8 > 1))
        {
            let cells =
                |answer: Answer| answer.placements().iter().map(|placed| placed.cells.clone()).collect();
            let levels =
                solver.solutions(&puzzle, up_to).unwrap().map(|answer| level(grid, &cells(answer.unwrap())));
            let expected: BTreeMap<_, _> =
                levels.counts().into_iter().map(|(level, count)| (level, count.into())).collect();
            let counted = found.rows().map(|(level, counts)| (level, counts.up_to(up_to).clone()));
            assert_eq!(
                BTreeMap::from_iter(counted.filter(|row| row.1.bits() > 0)),
                expected,
                "seed {seed}, {up_to:?}"
            );
            let listed =
                solver.solutions(&puzzle.coming_apart().unwrap(), up_to).unwrap().map(Result::unwrap).count();
            assert_eq!(found.solutions().up_to(up_to), &listed.into(), "seed {seed}, {up_to:?}");
            seen.extend(expected.into_keys());
        }
        assert_eq!(found.hardest.take().map(|hardest| hardest.level()), found.by_level.keys().max().copied());
        assert_eq!(
            solver.check_proof(&puzzle, &proof[..]),
            Ok(Ok(Proved::Levels(found.clone()))),
            "seed {seed}"
        );
        let plain =
            solver.threads(1).learning(false).reduction(false).symmetry(false).count_by_level(&puzzle);
        assert!(plain.unwrap().complete().unwrap().rows().eq(found.rows()), "seed {seed}");
    }
    assert!([0, 1, 2, 3].iter().all(|level| seen.contains(level)), "there were only the levels {seen:?}");
}

#[test]
fn many_pieces_come_apart_as_few_do() {
    for side in [3, 5, 8] {
        let cells = iproduct!(0..side, 0..side, 0..side).map(|(x, y, z)| vec![[x, y, z]]).collect_vec();
        let packing = packing(Grid::Cube, &cells);
        let placements = packing.pieces().map(|(name, cells)| Placement::new(name, cells.into())).collect();
        let found =
            Solver::new().take_apart(&packing.into(), &Answer::Placements(placements)).unwrap().unwrap();
        assert_eq!((found.level_string().as_str(), found.moves.len()), ("1", cells.len() - 1));
    }
}
