//! Boxes, their nets, and how a net lies on its box.

use super::Facing;
use crate::model::{Cell, Error};
use serde::Serialize;
use std::fmt;

/// The three sides of a box. It parses from text such as `1x2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct BoxSize(pub(crate) Cell);

impl BoxSize {
    /// The box 1x1x1.
    pub const CUBE: Self = Self([1; 3]);
    const LONGEST: u32 = 1_000_000;

    /// A box with these sides along x, y and z.
    ///
    /// # Errors
    /// If a side is 0 or above a million.
    pub fn new(sides: [u32; 3]) -> Result<Self, Error> {
        if sides.iter().all(|side| (1..=Self::LONGEST).contains(side)) {
            return Ok(Self(sides.map(|side| side as i32)));
        }
        let remedy = format!("give each side a length from 1 to {}", Self::LONGEST);
        Err(Error::input("a side of the box is out of range", remedy))
    }

    /// The sides along x, y and z.
    pub fn sides(self) -> [u32; 3] {
        self.0.map(i32::unsigned_abs)
    }

    /// The unit squares of its surface.
    pub fn area(self) -> u64 {
        let [a, b, c] = self.sides().map(u64::from);
        2 * (a * b + b * c + c * a)
    }
}

impl fmt::Display for BoxSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0;
        write!(out, "{a}x{b}x{c}")
    }
}

/// Where one square of a map lands. The box reaches from the origin to its size, in squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NetFace {
    /// The map row of the square's top left cell.
    pub row: usize,
    /// The map column of that cell.
    pub column: usize,
    /// Where the square's top left corner lands.
    pub origin: Cell,
    /// The axis along which the page's right then runs.
    pub right: Cell,
    /// The axis along which the page's down then runs.
    pub down: Cell,
    /// The outward normal. The printed side of the page is outside.
    pub normal: Cell,
}

/// A step over a glued edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transition {
    /// The square that is left, as an index into [`Folding::faces`].
    pub from: usize,
    /// The direction in which it is left.
    pub leaving: Facing,
    /// The square that is entered.
    pub to: usize,
    /// The direction on the page after the step.
    pub facing: Facing,
    /// The number of the glued pair, from 0, which the transition back shares.
    pub seam: usize,
}

impl Transition {
    /// Whether the first cell along one edge, in reading order, meets the last along the other.
    pub fn is_reversed(&self) -> bool {
        let first_is_on_the_left = |facing| matches!(facing, Facing::Right | Facing::Up);
        first_is_on_the_left(self.leaving) != first_is_on_the_left(self.facing)
    }
}

/// A map folded on to a box.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Folding {
    /// The box, measured in squares.
    pub size: BoxSize,
    /// The cells along the side of a square.
    pub face_size: usize,
    /// The squares, in reading order.
    pub faces: Vec<NetFace>,
    /// One for each edge of the outline, by square and then clockwise from right.
    pub transitions: Vec<Transition>,
}

impl Folding {
    /// One of the two transitions of each glued pair, in the order of their numbers.
    pub fn seams(&self) -> impl Iterator<Item = &Transition> {
        self.transitions.iter().filter(|step| (step.from, step.leaving) < (step.to, step.facing.turned(2)))
    }
}

/// Why a shape does not fold. Each square is given by the row and column of its top left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Misfold {
    /// The two squares land in the same place.
    Collision([(usize, usize); 2]),
    /// No chain of squares joins the two.
    Apart([(usize, usize); 2]),
    /// The two touch on the page, but would not on the box.
    Torn([(usize, usize); 2]),
}

impl Misfold {
    /// The two squares at fault.
    pub fn squares(&self) -> [(usize, usize); 2] {
        let (Self::Collision(squares) | Self::Apart(squares) | Self::Torn(squares)) = self;
        *squares
    }
}

impl fmt::Display for Misfold {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.squares().map(|(row, column)| format!("row {row}, column {column}"));
        let fault = match self {
            Self::Collision(_) => "collide",
            Self::Apart(_) => "are not joined",
            Self::Torn(_) => "touch on the page but not on the box",
        };
        write!(out, "the squares at {first} and at {second} {fault}")
    }
}

/// A polyomino that folds into a box, or a polycube that folds into the tesseract.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Net {
    /// As x, y and z from 0, in reading order, with the longest extent along x.
    pub cells: Vec<Cell>,
    /// For a net of the cube, the lengths of its rows, such as `1-4-1`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub family: Option<String>,
}
