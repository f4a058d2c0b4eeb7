//! The route of a walk, on the map and as a table.

use super::{Page, table};
use crate::model::net::{Facing, NetMap, Walk, WalkLeg, WalkPosition};
use crate::view::Ink;
use itertools::Itertools;

const TRAIL_COLOUR: usize = 3;
const END_COLOUR: usize = 0;

impl Page {
    pub(super) fn of(map: &NetMap) -> Self {
        Self(map.rows.iter().map(|row| row.chars().map(|tile| (tile, None)).collect()).collect())
    }

    /// Arrows on a straight run of cells.
    fn trail(&mut self, from: WalkPosition, to: WalkPosition) {
        for row in from.row.min(to.row)..=from.row.max(to.row) {
            for column in from.column.min(to.column)..=from.column.max(to.column) {
                self.write((row - 1, column - 1), arrow(from.facing), Some(TRAIL_COLOUR));
            }
        }
    }
}

fn arrow(facing: Facing) -> &'static str {
    [">", "v", "<", "^"][facing as usize]
}

fn brief(at: WalkPosition) -> String {
    format!("{},{} {}", at.row, at.column, arrow(at.facing))
}

impl Walk {
    /// The map with the last facing on each cell of the route and `@` on its end, and a line for each leg.
    pub fn draw(&self, map: &NetMap, ink: Ink) -> String {
        let mut page = Page::of(map);
        for leg in &self.route {
            let mut from = leg.from;
            for wrap in &leg.wraps {
                page.trail(from, wrap.from);
                from = wrap.to;
            }
            page.trail(from, if leg.lap.is_some() { leg.from } else { leg.to });
        }
        page.write((self.end.row - 1, self.end.column - 1), "@", Some(END_COLOUR));
        let line = |leg: &WalkLeg| {
            let wraps =
                leg.wraps.iter().map(|wrap| format!("wraps {} to {}", brief(wrap.from), brief(wrap.to)));
            let lap = leg.lap.map(|steps| format!("repeats every {steps}"));
            let notes = wraps.chain(lap).chain(leg.blocked.then(|| "meets a wall".to_owned())).join("; ");
            [brief(leg.from), leg.steps.to_string(), brief(leg.to), notes]
        };
        page.finish(ink) + "\n" + &table(["from", "steps", "to", "on the way"], self.route.iter().map(line))
    }
}
