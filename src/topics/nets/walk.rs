//! Follows a path, flat or through the transitions of a folding.

use crate::model::Error;
use crate::model::net::{Facing, Folding, NetMap, PathMove, Walk, WalkLeg, WalkPosition, WalkWrap};
use num_bigint::BigUint;

/// The folding, if there is one, must have been checked against the map.
pub fn walk(map: &NetMap, folding: Option<&Folding>) -> Result<Walk, Error> {
    if map.path.is_empty() {
        let error =
            Error::input("the map has no path", "add a blank line and a path such as 10R5L5 below it");
        return Err(map.blame(error, (map.rows.len(), 1)));
    }
    let Some(column) = map.rows[0].find('.') else {
        let error = Error::input("the top row has no floor to start on", "make one of its cells a `.`");
        return Err(map.blame(error, map.cells().next().unwrap_or((1, 1))));
    };
    let start = WalkPosition { row: 1, column: column + 1, facing: Facing::Right };
    let mut walk = Walk { start, route: Vec::new(), end: start };
    for instruction in &map.path {
        match instruction {
            PathMove::Left => walk.end.facing = walk.end.facing.turned(3),
            PathMove::Right => walk.end.facing = walk.end.facing.turned(1),
            PathMove::Forward(steps) => {
                let leg = leg(map, folding, walk.end, steps);
                walk.end = leg.to;
                walk.route.push(leg);
            }
        }
    }
    Ok(walk)
}

/// A step can be undone, so a walker that meets no wall comes back to where it began.
fn leg(map: &NetMap, folding: Option<&Folding>, from: WalkPosition, steps: &BigUint) -> WalkLeg {
    let mut leg = WalkLeg { from, to: from, steps: steps.clone(), blocked: false, lap: None, wraps: vec![] };
    for step in 1..=usize::try_from(steps).unwrap_or(usize::MAX) {
        let mut next = ahead(leg.to, 1);
        let wraps = map.tile(next.row, next.column) == b' ';
        if wraps {
            next = folding.map_or_else(|| wrap_flat(map, leg.to), |folding| cross(folding, leg.to));
        }
        if map.tile(next.row, next.column) == b'#' {
            return WalkLeg { steps: (step - 1).into(), blocked: true, ..leg };
        }
        leg.wraps.extend(wraps.then_some(WalkWrap { step, from: leg.to, to: next }));
        leg.to = next;
        if next == from {
            let rest = usize::try_from(steps % step).expect("a remainder is below its divisor");
            let last_wrap = leg.wraps.iter().rfind(|wrap| wrap.step <= rest);
            let to = last_wrap.map_or_else(|| ahead(from, rest), |wrap| ahead(wrap.to, rest - wrap.step));
            return WalkLeg { to, lap: Some(step), ..leg };
        }
    }
    leg
}

fn ahead(from: WalkPosition, steps: usize) -> WalkPosition {
    match from.facing {
        Facing::Right => WalkPosition { column: from.column + steps, ..from },
        Facing::Down => WalkPosition { row: from.row + steps, ..from },
        Facing::Left => WalkPosition { column: from.column - steps, ..from },
        Facing::Up => WalkPosition { row: from.row - steps, ..from },
    }
}

/// The far end of the unbroken run of cells behind the walker.
fn wrap_flat(map: &NetMap, from: WalkPosition) -> WalkPosition {
    let back = WalkPosition { facing: from.facing.turned(2), ..from };
    let run = (1..).map(|steps| ahead(back, steps)).take_while(|at| map.tile(at.row, at.column) != b' ');
    WalkPosition { facing: from.facing, ..run.last().unwrap_or(from) }
}

/// The walker keeps its distance from the left end of the edge.
fn cross(folding: &Folding, from: WalkPosition) -> WalkPosition {
    let Folding { face_size, faces, transitions, .. } = folding;
    let last = face_size - 1;
    let (down, across) =
        ((from.row - 1) % face_size, (from.column + face_size - faces[0].column % face_size) % face_size);
    let key = (from.row - down, from.column - across, from.facing);
    let found = transitions
        .binary_search_by_key(&key, |step| (faces[step.from].row, faces[step.from].column, step.leaving));
    let step = transitions[found.expect("each edge of the outline has a transition")];
    let offset = [down, last - across, last - down, across][from.facing as usize];
    let (down, across) =
        [(offset, 0), (0, last - offset), (last - offset, last), (last, offset)][step.facing as usize];
    WalkPosition {
        row: faces[step.to].row + down,
        column: faces[step.to].column + across,
        facing: step.facing,
    }
}
