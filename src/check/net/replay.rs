//! Follows a path again, a step at a time.

use super::zip::Seams;
use crate::check::flaw::{Flaw, require};
use crate::model::net::{Facing, NetMap, PathMove, Walk, WalkLeg, WalkPosition, WalkWrap};
use num_bigint::BigUint;

pub fn check(map: &NetMap, seams: Option<&Seams>, walk: &Walk) -> Result<(), Flaw> {
    let first_floor = map.cells().find(|&(row, column)| row == 1 && map.tile(row, column) == b'.');
    let mut at = walk.start;
    require!(
        first_floor == Some((at.row, at.column)) && at.facing == Facing::Right,
        "the walk does not start on the top row's first floor cell, facing right"
    );
    let counts = map.path.iter().filter(|instruction| matches!(instruction, PathMove::Forward(_))).count();
    require!(walk.route.len() == counts, "the route has {} legs for {counts} step counts", walk.route.len());
    let mut legs = 0;
    for instruction in &map.path {
        match instruction {
            PathMove::Right => at.facing = Facing::ALL[(at.facing as usize + 1) % 4],
            PathMove::Left => at.facing = Facing::ALL[(at.facing as usize + 3) % 4],
            PathMove::Forward(steps) => {
                let leg = Ground { map, seams }.leg(at, steps);
                require!(
                    walk.route[legs] == leg,
                    "leg {} differs from its replay, to {}",
                    legs + 1,
                    name(leg.to)
                );
                (at, legs) = (leg.to, legs + 1);
            }
        }
    }
    require!(walk.end == at, "the walk ends at {}, not at {}", name(at), name(walk.end));
    Ok(())
}

fn name(at: WalkPosition) -> String {
    format!("row {}, column {}, facing {}", at.row, at.column, at.facing.name())
}

struct Ground<'a> {
    map: &'a NetMap,
    seams: Option<&'a Seams>,
}

impl Ground<'_> {
    fn leg(&self, from: WalkPosition, steps: &BigUint) -> WalkLeg {
        let (mut at, mut taken, mut wraps) = (from, 0usize, Vec::new());
        let most = usize::try_from(steps).ok();
        while Some(taken) != most {
            let (next, wrapped) = self.step(at);
            if self.map.tile(next.row, next.column) == b'#' {
                return WalkLeg { from, to: at, steps: taken.into(), blocked: true, lap: None, wraps };
            }
            taken += 1;
            if wrapped {
                wraps.push(WalkWrap { step: taken, from: at, to: next });
            }
            at = next;
            if at == from {
                let rest = (steps % taken).iter_u64_digits().next().unwrap_or(0);
                let to = (0..rest).fold(from, |at, _| self.step(at).0);
                return WalkLeg { from, to, steps: steps.clone(), blocked: false, lap: Some(taken), wraps };
            }
        }
        WalkLeg { from, to: at, steps: taken.into(), blocked: false, lap: None, wraps }
    }

    /// The cell beside this one on the page, if there is one.
    fn beside(&self, at: WalkPosition, side: usize) -> Option<WalkPosition> {
        let (down, across) = [(0, 1), (1, 0), (0, -1), (-1, 0)][side % 4];
        let (row, column) = (at.row.wrapping_add_signed(down), at.column.wrapping_add_signed(across));
        (self.map.tile(row, column) != b' ').then_some(WalkPosition { row, column, ..at })
    }

    /// Where a step leads, and whether it leaves the page to get there.
    fn step(&self, mut at: WalkPosition) -> (WalkPosition, bool) {
        if let Some(next) = self.beside(at, at.facing as usize) {
            return (next, false);
        }
        if let Some(seams) = self.seams {
            return (over_seam(seams, at), true);
        }
        while let Some(behind) = self.beside(at, at.facing as usize + 2) {
            at = behind;
        }
        (at, true)
    }
}

/// Turns the square on the page until the edge that is left faces the one that is entered.
fn over_seam(Seams { layout, partners }: &Seams, at: WalkPosition) -> WalkPosition {
    let (side, (top, left)) = (layout.side, layout.corners[0]);
    let within = |place: usize, line: usize| (place + side - line % side) % side;
    let (mut down, mut across) = (within(at.row, top), within(at.column, left));
    let square = layout.corners.partition_point(|&corner| corner < (at.row - down, at.column - across));
    let (next, entered) = partners[&(square, at.facing as usize)];
    let mut facing = at.facing as usize;
    while facing != (entered + 2) % 4 {
        (down, across, facing) = (across, side - 1 - down, (facing + 1) % 4);
    }
    let (step_down, step_across) = [(0, 1), (1, 0), (0, side - 1), (side - 1, 0)][facing];
    let (row, column) = layout.corners[next];
    WalkPosition {
        row: row + (down + step_down) % side,
        column: column + (across + step_across) % side,
        facing: Facing::ALL[facing],
    }
}
