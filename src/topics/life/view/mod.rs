//! Slices of Life, with their coordinates.

mod frame;
pub(crate) mod page;
pub(crate) mod svg;

use crate::model::life::{LifePattern, LifeSlice, LifeSlices, LifeWindow};
use frame::Viewport;
use itertools::Itertools;
use num_bigint::BigUint;

impl LifeSlices {
    /// Draws the slices in one frame, each under its coordinates. Wide empty gaps are closed up and marked `~`,
    /// and what is still too large is cropped.
    pub fn draw(&self) -> String {
        let frame = Viewport::around(self.shown.iter().flat_map(|slice| slice.cells.iter().copied()));
        let mut parts =
            self.shown.iter().map(|slice| heading(slice) + &frame.draw(&slice.cells)).collect_vec();
        if !parts.is_empty() {
            parts.insert(0, frame.describe() + "\n");
        }
        if self.omitted != BigUint::ZERO {
            parts.push(format!("slices not shown: {}\n", self.omitted));
        }
        parts.join("\n")
    }
}

impl LifePattern {
    /// Draws the part of the plane z = 0 that a window holds, with its coordinates.
    pub fn draw(&self, window: LifeWindow) -> String {
        let flat = self.cells().iter().filter(|cell| cell[2] == 0);
        Viewport::of(window).draw(&flat.map(|&[x, y, _]| [x.into(), y.into()]).collect_vec())
    }
}

fn heading(slice: &LifeSlice) -> String {
    let run = |(length, level): (usize, &i64)| match length {
        ..=4 => std::iter::repeat_n(level, length).join(", "),
        _ => format!("{level} on {length} axes"),
    };
    let place = match slice.at[..] {
        [] => return String::new(),
        [z] => format!("z = {z}"),
        [z, w] => format!("z = {z}, w = {w}"),
        _ => format!(
            "axes 3 to {} = ({})",
            slice.at.len() + 2,
            slice.at.iter().dedup_with_count().map(run).join(", ")
        ),
    };
    if slice.copies == 1u8.into() {
        place + "\n"
    } else {
        format!("{place}: one of {} equal slices\n", slice.copies)
    }
}
