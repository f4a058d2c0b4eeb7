//! A Sudoku as a cover: an option for each digit that a cell may hold, by cell and then by digit.

use crate::model::{Cover, Entry, Item, ItemId, Rows, Rule};
use itertools::iproduct;
use std::sync::{Arc, LazyLock};

/// Row by row, with 0 for a blank.
pub type Digits = [u8; 81];

/// Each cell, then each digit in each row, column and box.
static ITEMS: LazyLock<Arc<Vec<Item>>> = LazyLock::new(|| {
    let kinds = [("r", "c"), ("r", "="), ("c", "="), ("b", "=")];
    let names = iproduct!(kinds, 1..=9, 1..=9).map(|((kind, link), a, b)| format!("{kind}{a}{link}{b}"));
    Arc::new(names.map(|name| Item { name, rule: Rule::ONCE }).collect())
});

fn items(cell: usize, digit: u8) -> [usize; 4] {
    let (row, column, digit) = (cell / 9, cell % 9, usize::from(digit) - 1);
    [cell, 81 + 9 * row + digit, 162 + 9 * column + digit, 243 + 9 * (row / 3 * 3 + column / 3) + digit]
}

pub fn cover(digits: &Digits) -> Cover {
    let mut taken = [false; 324];
    for (cell, &digit) in digits.iter().enumerate().filter(|&(_, &digit)| digit > 0) {
        items(cell, digit).into_iter().for_each(|item| taken[item] = true);
    }
    let mut options = Rows::default();
    for (cell, digit) in iproduct!(0..81, 1..=9) {
        let items = items(cell, digit);
        // Givens that clash are both kept, and the search finds that there is no solution.
        if digits[cell] == digit || items.iter().all(|&item| !taken[item]) {
            options.push(items.map(|item| Entry::from(ItemId(item as u32))));
        }
    }
    Cover { items: ITEMS.clone(), options: Arc::new(options), colours: Arc::default(), costs: Arc::default() }
}

/// The grid that these options fill in.
pub fn grid(cover: &Cover, options: &[usize]) -> String {
    let mut grid = ['.'; 81];
    for entries in options.iter().filter_map(|&option| cover.option(option)) {
        if let [cell, in_row, ..] = entries
            && let Some(place) = grid.get_mut(cell.item.index())
        {
            *place = char::from(b'1' + (in_row.item.index() % 9) as u8);
        }
    }
    grid.iter().collect()
}
