//! A walk, a step at a time.

use crate::model::net::{Facing, Walk, WalkLeg, WalkPosition};
use itertools::Itertools;
use serde_json::{Value, json};
use std::iter::once;

/// A longer walk jumps from here to its end.
const MOST_STEPS: usize = 100_000;

/// Each step is a row, a column, a facing, and whether a wrap led to it.
pub(super) fn trail(walk: &Walk) -> Value {
    let all = once((walk.start, false)).chain(walk.route.iter().flat_map(steps));
    let mut all = all.dedup_by(|before, after| before.0 == after.0 && !after.1);
    let mut shown = all.by_ref().take(MOST_STEPS).collect_vec();
    let is_cut = all.next().is_some();
    if is_cut || shown.last().is_some_and(|&(last, _)| last != walk.end) {
        shown.push((walk.end, false));
    }
    let step = |(at, wraps): (WalkPosition, bool)| json!([at.row, at.column, at.facing as usize, wraps]);
    json!({
        "steps": shown.into_iter().map(step).collect_vec(),
        "password": walk.end.password(),
        "isCut": is_cut,
    })
}

/// Of a leg's whole laps, only the first is shown.
fn steps(leg: &WalkLeg) -> impl Iterator<Item = (WalkPosition, bool)> {
    let shown = leg.lap.map_or_else(|| leg.steps.clone(), |lap| &leg.steps % lap + lap);
    let later = (0..usize::try_from(shown).unwrap_or(usize::MAX)).scan(leg.from, |at, taken| {
        let step = leg.lap.map_or(taken, |lap| taken % lap) + 1;
        let wrap = leg.wraps.binary_search_by_key(&step, |wrap| wrap.step).ok();
        *at = wrap.map_or_else(|| ahead(*at), |wrap| leg.wraps[wrap].to);
        Some((*at, wrap.is_some()))
    });
    once((leg.from, false)).chain(later)
}

fn ahead(at: WalkPosition) -> WalkPosition {
    let (down, across) = match at.facing {
        Facing::Right => (0, 1),
        Facing::Down => (1, 0),
        Facing::Left => (0, -1),
        Facing::Up => (-1, 0),
    };
    WalkPosition {
        row: at.row.wrapping_add_signed(down),
        column: at.column.wrapping_add_signed(across),
        ..at
    }
}
