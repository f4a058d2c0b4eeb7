//! One Sudoku, from its cells.

use super::alphabet;
use super::line::{Line, Sign};
use super::matrix::{BOX_SIDES, Boxes, Notation};
use crate::format::{Expect, Model};
use crate::model::Error;
use itertools::Itertools;

/// A cell's line, and its part of that.
pub type Cell<'a> = (&'a Line, &'a str);

pub struct Grid {
    notation: Notation,
    /// Row by row, with 0 for a blank.
    values: Vec<u8>,
    /// The givens that repeat an earlier one in their row, column or box.
    repeats: usize,
    warning: Option<Error>,
    pub label: Option<String>,
    pub expect: Expect,
}

impl Grid {
    pub fn new(cells: &[Cell], boxes: Boxes) -> Result<Self, Error> {
        let place = |error, cell: usize| cells[cell].0.place(error, cells[cell].1);
        let signs = cells.iter().map(|(_, cell)| Sign::of(cell)).collect_vec();
        let (alphabet, values) =
            alphabet::read(&signs, boxes.side()).map_err(|(error, cell)| place(error, cell))?;
        let (mut holders, mut repeats, mut clash) = (vec![None; 4 * values.len()], 0, None);
        for (cell, &value) in values.iter().enumerate().filter(|&(_, &value)| value > 0) {
            let earlier = boxes.items(cell, value).map(|item| holders[item].replace(cell as u16));
            let units = ["cell", "row", "column", "box"].into_iter().zip(earlier);
            let Some((unit, other)) = units.filter_map(|(unit, other)| Some((unit, other?))).next() else {
                continue;
            };
            repeats += 1;
            clash.get_or_insert_with(|| {
                let name = |cell: usize| format!("r{}c{}", cell / boxes.side() + 1, cell % boxes.side() + 1);
                let (symbol, first, second) = (alphabet.symbol(value), name(other.into()), name(cell));
                let message =
                    format!("the givens clash: {symbol} is at {first} and at {second}, in one {unit}");
                place(Error::input(message, "correct one of them"), cell)
            });
        }
        let notation = Notation { boxes, alphabet };
        Ok(Self { notation, values, repeats, warning: clash, label: None, expect: Expect::default() })
    }

    /// A grid whose boxes are not marked. They are the `customary` ones, unless the givens speak for others.
    pub fn unruled(cells: &[Cell], customary: Boxes) -> Result<Self, Error> {
        let grid = Self::new(cells, customary)?;
        // One clash is more likely a slip.
        if grid.repeats < 2 {
            return Ok(grid);
        }
        let shapes = BOX_SIDES.filter_map(|width| Boxes::of_width(customary.side(), width));
        let fitting =
            shapes.filter_map(|boxes| Self::new(cells, boxes).ok()).filter(|other| !other.has_clash());
        let about = |message: String| {
            cells[0].0.place(Error::input(message, "mark the boxes with `|` and rules"), cells[0].1)
        };
        match fitting.at_most_one() {
            Ok(None) => Ok(grid),
            Ok(Some(other)) => {
                let Boxes { height, width } = other.notation.boxes;
                let message = format!(
                    "the boxes are taken to be {height} high and {width} wide, as only those fit the givens"
                );
                Ok(Self { warning: Some(about(message)), ..other })
            }
            Err(_) => Err(about("the givens clash in the usual boxes, and fit several other shapes".into())),
        }
    }

    pub fn side(&self) -> usize {
        self.notation.boxes.side()
    }

    pub fn has_clash(&self) -> bool {
        self.repeats > 0
    }

    /// Whether someone might mean it as a Sudoku. Pictures and tables of the same size clash everywhere, or have no
    /// given at all. `text` is what it was read from.
    pub fn is_plausible(&self, text: &str) -> bool {
        let givens = self.values.iter().filter(|&&value| value > 0).count();
        if givens == 0 {
            return !text.contains(['#', '*', 'x', 'X', 'o', 'O']);
        }
        let is_in_digits = self.notation.alphabet.symbol(1) == "1";
        let are_all_ones = self.values.iter().all(|&value| value <= 1);
        3 * self.repeats <= givens.max(3) || is_in_digits && (are_all_ones || self.side() == 9)
    }

    pub fn model(self) -> Model {
        let cover = self.notation.boxes.cover(&self.values);
        let model = Model::new(cover, self.warning.into_iter().collect(), self.expect);
        Model { label: self.label, sudoku: Some(self.notation), ..model }
    }
}
