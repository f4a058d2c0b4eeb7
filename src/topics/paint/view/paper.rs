//! The size of the sheets, and of the stickers on them.

use crate::model::Error;

pub const MARGIN: f64 = 11.0;
/// Where the content begins, below the heading.
pub const TOP: f64 = 28.0;
/// Kept below the content.
const FOOT: f64 = 23.0;

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "a4",
            Self::Letter => "letter",
        }
    }

    pub(super) fn size(self) -> [f64; 2] {
        match self {
            Self::A4 => [210.0, 297.0],
            Self::Letter => [215.9, 279.4],
        }
    }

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
