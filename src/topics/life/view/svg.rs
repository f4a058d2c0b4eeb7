//! The generations of Life, each as a row of labelled slices.

use super::page::Cycle;
use crate::model::life::LifeSlice;
use crate::view::scene::palette::{IVORY, distinct};
use crate::view::svg::sheet::{Sheet, rectangle};
use itertools::Itertools;
use num_bigint::BigUint;

/// In pixels. Cells shrink to keep a slice within it.
const LARGEST_SLICE: f64 = 520.0;

/// All slices share one frame.
pub(crate) fn of_life(generations: &[Cycle], title: &str) -> String {
    let cells = || generations.iter().flat_map(|cycle| &cycle.slices.shown).flat_map(|slice| &slice.cells);
    let range = |axis: usize| cells().map(|cell| cell[axis]).minmax().into_option().unwrap_or_default();
    let [(left, right), (top, bottom)] = [0, 1].map(range);
    let spans = [right.abs_diff(left), bottom.abs_diff(top)].map(|span| span as f64 + 1.0);
    let side = f64::min(14.0, LARGEST_SLICE / spans[0].max(spans[1]));
    let draw = |slice: &LifeSlice| {
        let mut sheet = Sheet::default();
        sheet.fill(&[rectangle([0.0; 2], spans.map(|span| span * side))], IVORY);
        let square = |&[x, y]: &[i64; 2]| {
            rectangle([x.abs_diff(left), y.abs_diff(top)].map(|steps| steps as f64 * side), [side; 2])
        };
        sheet.fill(&slice.cells.iter().map(square).collect_vec(), distinct(4));
        let copies = if slice.copies == 1u8.into() { String::new() } else { format!(" ×{}", slice.copies) };
        match slice.at[..] {
            [] => sheet,
            [z] => sheet.under(&format!("z = {z}{copies}"), 12.0),
            [z, w] => sheet.under(&format!("z = {z}, w = {w}{copies}"), 12.0),
            _ => sheet.under(&format!("({}){copies}", slice.at.iter().join(", ")), 12.0),
        }
    };
    let row = |Cycle { cycle, active, slices }: &Cycle| {
        let is_whole = slices.omitted == BigUint::ZERO;
        let rest = if is_whole { String::new() } else { format!(", {} slices not shown", slices.omitted) };
        Sheet::flow(slices.shown.iter().map(draw), 16.0)
            .under(&format!("Cycle {cycle}: {active} active{rest}"), 15.0)
    };
    let frame = Sheet::line_of_text(13.0, &format!("x = {left} to {right}, y = {top} to {bottom}"));
    Sheet::column([Sheet::flow(generations.iter().map(row), 32.0), frame], 24.0).file(title)
}
