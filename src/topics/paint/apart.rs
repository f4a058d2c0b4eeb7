//! Takes an assembly apart by straight moves.
//!
//! Taking pieces away never hinders the others, and every move can be undone, so the first way that is found to
//! split a group is as good as any.

use crate::geometry::{add, subtract};
use crate::model::Cell;
use crate::model::paint::{Action, BuildStep, Stuck};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// The handiest first: a piece that is lifted off can be laid on.
const DIRECTIONS: [Cell; 6] = [[0, 1, 0], [0, 0, 1], [1, 0, 0], [-1, 0, 0], [0, -1, 0], [0, 0, -1]];
/// The positions that one search may hold, times the cells in each.
const BUDGET: usize = 4_000_000;

/// Steps after which every piece has left alone.
pub fn take_apart(mut cells: Vec<Vec<Cell>>) -> Result<Vec<BuildStep>, Stuck> {
    let (mut steps, mut aside) = (Vec::<BuildStep>::new(), Vec::new());
    let mut in_hand = (0..cells.len()).collect_vec();
    loop {
        while in_hand.len() > 1 {
            let group = in_hand.iter().map(|&piece| cells[piece].as_slice()).collect_vec();
            let Split { slides, leaving } = split(&group)?;
            let named = |some: &[usize]| some.iter().map(|&one| in_hand[one]).collect_vec();
            for (count, (pieces, direction)) in slides.iter().dedup_with_count() {
                let (pieces, by) = (named(pieces), direction.map(|along| along * count as i32));
                for &piece in &pieces {
                    cells[piece].iter_mut().for_each(|cell| *cell = add(*cell, by));
                }
                steps.push(BuildStep { pieces, action: Action::Slide(by) });
            }
            let pieces = named(&leaving.0);
            in_hand.retain(|piece| !pieces.contains(piece));
            if pieces.len() > 1 {
                aside.push(pieces.clone());
            }
            steps.push(BuildStep { pieces, action: Action::Remove(leaving.1) });
        }
        steps.push(BuildStep { pieces: in_hand, action: Action::Remove([0; 3]) });
        let Some(next) = aside.pop() else { return Ok(steps) };
        steps.push(BuildStep { pieces: next.clone(), action: Action::Fetch });
        in_hand = next;
    }
}

/// Some pieces of a group, and a direction.
type Move = (Vec<usize>, Cell);

struct Split {
    /// Each by one cell.
    slides: Vec<Move>,
    leaving: Move,
}

/// A position of a group, and the move that led to it from an earlier one.
struct Position {
    offsets: Vec<Cell>,
    source: Option<(usize, Move)>,
}

/// Searches breadth first for the fewest slides after which some of the group can leave.
fn split(group: &[&[Cell]]) -> Result<Split, Stuck> {
    let most = BUDGET / group.iter().map(|cells| cells.len()).sum::<usize>();
    let start = vec![[0; 3]; group.len()];
    let mut seen = FxHashSet::from_iter([start.clone()]);
    let mut positions = vec![Position { offsets: start, source: None }];
    let mut at = 0;
    while let Some(offsets) = positions.get(at).map(|position| position.offsets.clone()) {
        if let Some(leaving) = moves(group, &offsets, i32::MAX).into_iter().min_by_key(|one| rank(group, one))
        {
            let mut slides = Vec::new();
            while let Some((before, slide)) = positions[at].source.take() {
                slides.push(slide);
                at = before;
            }
            slides.reverse();
            return Ok(Split { slides, leaving });
        }
        for (pieces, direction) in moves(group, &offsets, 1).into_iter().sorted_by_key(|one| one.0.len()) {
            let mut next = offsets.clone();
            pieces.iter().for_each(|&piece| next[piece] = add(next[piece], direction));
            if seen.insert(next.iter().map(|&offset| subtract(offset, next[0])).collect()) {
                positions.push(Position { offsets: next, source: Some((at, (pieces, direction))) });
            }
        }
        if positions.len() > most {
            return Err(Stuck::Unsettled);
        }
        at += 1;
    }
    Err(Stuck::Interlocked)
}

/// The fewest pieces, then the handiest direction, then the nearest piece: built last, it is not hidden.
fn rank(group: &[&[Cell]], (pieces, direction): &Move) -> (usize, Option<usize>, i32) {
    let cells = group[pieces[0]];
    let nearness: i32 = cells.iter().map(|[x, y, z]| 4 * x + 4 * y + 12 * z).sum();
    (pieces.len(), DIRECTIONS.iter().position(|other| other == direction), -nearness / cells.len() as i32)
}

/// For each piece and direction, the pieces that it would push along within `distance`, unless that is all.
/// Any other move by one cell is a series of these.
fn moves(group: &[&[Cell]], offsets: &[Cell], distance: i32) -> Vec<Move> {
    let mut found = Vec::new();
    for direction in DIRECTIONS {
        let mut lines = Vec::new();
        for (piece, cells) in group.iter().enumerate() {
            lines.extend(cells.iter().map(|&cell| {
                let cell = add(cell, offsets[piece]);
                let height: i32 = (0..3).map(|axis| cell[axis] * direction[axis]).sum();
                (subtract(cell, direction.map(|along| along * height)), height, piece)
            }));
        }
        lines.sort_unstable();
        let mut pushes = vec![Vec::new(); group.len()];
        for (behind, ahead) in lines.iter().zip(&lines[1..]) {
            if behind.0 == ahead.0 && ahead.1 - behind.1 <= distance && behind.2 != ahead.2 {
                pushes[behind.2].push(ahead.2);
            }
        }
        let sets = (0..group.len()).map(|piece| pushed(&pushes, piece));
        found.extend(sets.filter(|set| set.len() < group.len()).map(|set| (set, direction)));
    }
    found
}

fn pushed(pushes: &[Vec<usize>], first: usize) -> Vec<usize> {
    let (mut moving, mut open) = (vec![false; pushes.len()], vec![first]);
    while let Some(piece) = open.pop() {
        if !std::mem::replace(&mut moving[piece], true) {
            open.extend(&pushes[piece]);
        }
    }
    (0..pushes.len()).filter(|&piece| moving[piece]).collect()
}
