//! The rows and columns that a drawing shows.

use crate::model::life::LifeWindow;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::collections::BTreeSet;

/// The most rows or columns.
const MOST_LINES: usize = 120;
/// A longer run of empty rows or columns is closed up.
const LONGEST_GAP: u64 = 12;

struct Axis {
    /// The coordinate of each line, or none where a gap is closed up.
    lines: Vec<Option<i64>>,
    /// The last coordinate in use, if the lines end before it.
    cropped: Option<i64>,
}

impl Axis {
    fn through(used: impl Iterator<Item = i64>) -> Self {
        let used: BTreeSet<i64> = used.collect();
        let mut lines: Vec<Option<i64>> = Vec::new();
        for &next in used.iter().take(MOST_LINES) {
            match lines.last() {
                Some(&Some(last)) if last.abs_diff(next) > LONGEST_GAP + 1 => lines.push(None),
                Some(&Some(last)) => lines.extend((last + 1..next).map(Some)),
                _ => {}
            }
            lines.push(Some(next));
        }
        lines.truncate(MOST_LINES);
        let cropped = used.last().copied().filter(|&last| lines.last() != Some(&Some(last)));
        Self { lines, cropped }
    }

    fn describe(&self) -> String {
        let run = |lines: &[Option<i64>]| match *lines {
            [Some(first), .., Some(last)] => Some(format!("{first} to {last}")),
            [Some(only)] => Some(only.to_string()),
            _ => None,
        };
        let rest = self.cropped.map(|last| format!(" (cropped: cells reach {last})")).unwrap_or_default();
        self.lines.split(Option::is_none).filter_map(run).join(", ") + &rest
    }
}

pub struct Viewport {
    columns: Axis,
    rows: Axis,
}

impl Viewport {
    pub fn around(cells: impl Iterator<Item = [i64; 2]> + Clone) -> Self {
        Self {
            columns: Axis::through(cells.clone().map(|cell| cell[0])),
            rows: Axis::through(cells.map(|cell| cell[1])),
        }
    }

    pub fn of(window: LifeWindow) -> Self {
        let [columns, rows] = [0, 1].map(|axis| {
            Axis::through(
                (window.min[axis]..window.max[axis])
                    .take(MOST_LINES)
                    .chain([window.max[axis]])
                    .map(i64::from),
            )
        });
        Self { columns, rows }
    }

    pub fn describe(&self) -> String {
        format!("across: x = {}; down: y = {}", self.columns.describe(), self.rows.describe())
    }

    pub fn draw(&self, cells: &[[i64; 2]]) -> String {
        let alive: FxHashSet<&[i64; 2]> = cells.iter().collect();
        let width = self.rows.lines.iter().flatten().map(|y| y.to_string().len()).fold(3, usize::max);
        let mut text = format!("{:>width$} {}\n", "y\\x", self.ruler());
        for row in &self.rows.lines {
            let Some(y) = *row else {
                text += &format!("{:>width$}\n", '~');
                continue;
            };
            let symbol = |column: &Option<i64>| {
                column.map_or('~', |x| if alive.contains(&[x, y]) { '#' } else { '.' })
            };
            text += &format!("{y:>width$} {}\n", self.columns.lines.iter().map(symbol).collect::<String>());
        }
        text
    }

    /// Each number begins above its column: the first of each run, and every fifth where there is room.
    fn ruler(&self) -> String {
        let mut ruler = String::new();
        for (place, line) in self.columns.lines.iter().enumerate() {
            let is_due = |x: &i64| place == 0 || self.columns.lines[place - 1].is_none() || x % 5 == 0;
            if let Some(x) = line.filter(is_due).filter(|_| place == 0 || ruler.len() < place) {
                ruler = format!("{ruler:place$}{x}");
            }
        }
        ruler
    }
}
