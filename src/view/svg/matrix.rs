//! The solution of a matrix as its chosen rows.

use super::sheet::{Sheet, rectangle};
use crate::model::{Answer, Cover, Puzzle};
use crate::view::Ink;
use crate::view::scene::palette::{IVORY, distinct};
use itertools::Itertools;

/// With more items, the rows are only written out.
const MOST_COLUMNS: usize = 100;
const SIDE: f64 = 18.0;

pub(crate) fn of_matrix(cover: &Cover, answers: &[Answer], title: &str) -> String {
    Sheet::gallery(title, answers.iter().map(|answer| rows(cover, answer)).collect(), Sheet::default())
}

fn rows(cover: &Cover, answer: &Answer) -> Sheet {
    let mut sheet = Sheet::default();
    let mut margin = 0.0;
    if let Answer::Options(options) = answer
        && cover.items.len() <= MOST_COLUMNS
    {
        let square =
            |row: usize, column: usize| rectangle([column as f64 * SIDE, row as f64 * SIDE], [SIDE; 2]);
        for (column, item) in cover.items.iter().enumerate() {
            sheet.write_upward([(column as f64 + 0.5) * SIDE, -6.0], 12.0, &item.name);
        }
        for (row, &option) in options.iter().enumerate() {
            sheet.fill(&(0..cover.items.len()).map(|column| square(row, column)).collect_vec(), IVORY);
            let entries = cover.option(option).unwrap_or_default().iter();
            sheet.fill(&entries.map(|entry| square(row, entry.item.index())).collect_vec(), distinct(row));
        }
        margin = cover.items.len() as f64 * SIDE + 10.0;
    }
    for (row, line) in Puzzle::from(cover.clone()).draw(answer, Ink::Plain).lines().enumerate() {
        sheet.write([margin, (row as f64 + 0.5) * SIDE], 12.0, line.trim_start());
    }
    sheet
}
