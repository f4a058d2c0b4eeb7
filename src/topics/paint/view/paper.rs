//! The room on the sheets, and the size of the stickers.

use crate::model::Error;
pub use crate::view::paper::Paper;

pub const MARGIN: f64 = 11.0;
/// Where the content begins, below the heading.
pub const TOP: f64 = 28.0;
/// Kept below the content.
const FOOT: f64 = 23.0;

impl Paper {
    /// The width and height that content may take.
    pub(super) fn room(self) -> [f64; 2] {
        let [width, height] = self.size();
        [width - 2.0 * MARGIN, height - TOP - FOOT]
    }
}

/// The size of the stickers and of their sheets. The default is A4 and 19.8 mm: the side of a printed cell,
/// which is 20 mm less the clearance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Printing {
    pub(super) cell: f64,
    pub(super) paper: Paper,
}

impl Printing {
    /// Stickers with an edge of so many millimetres.
    ///
    /// # Errors
    /// Unless that is from 5 to 180.
    pub fn new(cell: f64, paper: Paper) -> Result<Self, Error> {
        if (5.0..=180.0).contains(&cell) {
            return Ok(Self { cell, paper });
        }
        Err(Error::input(format!("stickers of {cell} mm cannot be printed"), "give a cell from 5mm to 180mm"))
    }
}

impl Default for Printing {
    fn default() -> Self {
        Self { cell: 19.8, paper: Paper::A4 }
    }
}
