//! A Sudoku as a cover: an option for each symbol that a cell may hold, by cell and then by symbol.

use super::alphabet::Alphabet;
use crate::model::{Cover, Entry, Item, ItemId, Rows, Rule};
use itertools::{Itertools, iproduct};
use std::sync::{Arc, OnceLock};

/// The lengths that a side of a box may have.
pub const BOX_SIDES: std::ops::RangeInclusive<usize> = 2..=6;
pub const LONGEST_SIDE: usize = 36;

/// The rows and the columns of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Boxes {
    pub height: usize,
    pub width: usize,
}

impl Boxes {
    /// The squarest boxes for a grid of this side, no higher than wide.
    pub fn customary(side: usize) -> Option<Self> {
        let mut widths = BOX_SIDES.filter(|width| width * width >= side);
        widths.find_map(|width| Self::of_width(side, width))
    }

    pub fn of_width(side: usize, width: usize) -> Option<Self> {
        Some(Self { height: side / width, width })
            .filter(|boxes| boxes.side() == side && BOX_SIDES.contains(&boxes.height))
    }

    pub fn side(self) -> usize {
        self.height * self.width
    }

    /// The items of a cell, and of its value in its row, its column and its box. Values count from 1.
    pub fn items(self, cell: usize, value: u8) -> [usize; 4] {
        let (side, value) = (self.side(), usize::from(value) - 1);
        let (row, column) = (cell / side, cell % side);
        let block = row / self.height * self.height + column / self.width;
        let item = |kind: usize, unit: usize| (kind * side + unit) * side + value;
        [cell, item(1, row), item(2, column), item(3, block)]
    }

    /// `values` is row by row, with 0 for a blank.
    pub fn cover(self, values: &[u8]) -> Cover {
        let side = self.side();
        // The values that each row, column and box has been given, as bits.
        let mut taken = [0u64; 3 * LONGEST_SIDE];
        let units = iproduct!(0..side, 0..side / self.width).flat_map(|(row, stack)| {
            let block = 2 * side + row / self.height * self.height + stack;
            (stack * self.width..(stack + 1) * self.width).map(move |column| [row, side + column, block])
        });
        let cells = units.zip(values.iter().map(|&value| 1u64 << value >> 1)).collect_vec();
        cells.iter().for_each(|(units, given)| units.iter().for_each(|&unit| taken[unit] |= given));
        let mut options = Rows::with_capacity(4 * values.len(), 16 * values.len());
        for (cell, &(units, given)) in cells.iter().enumerate() {
            // Givens that clash are both kept, and the search finds that there is no solution.
            let free = units.iter().fold((1 << side) - 1, |free, &unit| free & !taken[unit]);
            let mut rest = if given == 0 { free } else { given };
            while rest != 0 {
                let item = |unit: usize| (side + unit) * side + rest.trailing_zeros() as usize;
                let entry = |item: usize| Entry::from(ItemId(item as u32));
                options.push([
                    entry(cell),
                    entry(item(units[0])),
                    entry(item(units[1])),
                    entry(item(units[2])),
                ]);
                rest &= rest - 1;
            }
        }
        Cover {
            items: items(self.side()),
            options: Arc::new(options),
            colours: Arc::default(),
            costs: Arc::default(),
        }
    }
}

/// Each cell, then each value in each row, column and box. All grids of a size share them.
fn items(side: usize) -> Arc<Vec<Item>> {
    static ITEMS: [OnceLock<Arc<Vec<Item>>>; LONGEST_SIDE + 1] = [const { OnceLock::new() }; _];
    let kinds = [("r", "c"), ("r", "="), ("c", "="), ("b", "=")];
    let names =
        iproduct!(kinds, 1..=side, 1..=side).map(|((kind, link), a, b)| format!("{kind}{a}{link}{b}"));
    ITEMS[side].get_or_init(|| Arc::new(names.map(|name| Item { name, rule: Rule::ONCE }).collect())).clone()
}

/// How a file writes its Sudoku, and so how a solution is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub boxes: Boxes,
    pub alphabet: Alphabet,
}

impl Notation {
    /// The values that these options fill in, with 0 where they leave a cell open.
    fn values(self, cover: &Cover, options: &[usize]) -> Vec<u8> {
        let side = self.boxes.side();
        let mut values = vec![0; side * side];
        for entries in options.iter().filter_map(|&option| cover.option(option)) {
            if let [cell, in_row, ..] = entries
                && let Some(value) = values.get_mut(cell.item.index())
            {
                *value = (in_row.item.index() % side) as u8 + 1;
            }
        }
        values
    }

    /// All the cells on one line.
    pub fn line(self, cover: &Cover, options: &[usize]) -> String {
        let mut line = String::with_capacity(options.len());
        for value in self.values(cover, options) {
            line.extend((self.alphabet.is_decimal && !line.is_empty()).then_some(' '));
            self.alphabet.write(value, &mut line);
        }
        line
    }

    /// The rows, with rules between the boxes.
    pub fn ruled(self, cover: &Cover, options: &[usize]) -> String {
        let (Boxes { height, width }, digits) = (self.boxes, 1 + usize::from(self.alphabet.is_decimal));
        let cell = |&value: &u8| format!("{:>digits$}", self.alphabet.symbol(value));
        let row = |values: &[u8]| {
            values.chunks(width).map(|part| part.iter().map(cell).join(" ")).join(" | ") + "\n"
        };
        let rule = vec!["-".repeat(width * (digits + 1) - 1); height].join("-+-") + "\n";
        let band = |values: &[u8]| values.chunks(height * width).map(row).join("");
        self.values(cover, options).chunks(height * height * width).map(band).join(&rule)
    }
}
