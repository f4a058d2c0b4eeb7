//! Where a piece lies.

use super::{Cell, serialize};
use serde::{Serialize, Serializer};

/// Takes the cell `c` to `rotation * c + shift`. On spheres that may have to be divided by [`Self::divisor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Motion {
    /// The matrix, row by row. Turning a flat piece over also negates z, so no piece is ever mirrored.
    pub rotation: [[i32; 3]; 3],
    /// Added after the rotation.
    pub shift: [i32; 3],
}

impl Motion {
    /// It is 1, but 3 where a hexagonal layer of balls turns by 60 degrees. Only such a matrix has a 2 in it.
    pub fn divisor(&self) -> i32 {
        if self.rotation[0].iter().any(|entry| entry.unsigned_abs() == 2) { 3 } else { 1 }
    }
}

impl Serialize for Motion {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Keys {
            rotation: [Cell; 3],
            shift: Cell,
            #[serde(skip_serializing_if = "Option::is_none")]
            divisor: Option<i32>,
        }
        let divisor = Some(self.divisor()).filter(|&divisor| divisor > 1);
        Keys { rotation: self.rotation, shift: self.shift, divisor }.serialize(out)
    }
}

/// One piece, where it lies in the target.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Placement {
    /// The piece's name.
    pub piece: String,
    /// Which physical copy of the piece this is, from 0. Only painted faces tell copies apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub copy: Option<u32>,
    /// The motion that takes the piece's own cells there. Our answers always have one.
    #[serde(flatten)]
    pub motion: Option<Motion>,
    /// The cells that it covers.
    pub cells: Vec<Cell>,
    /// What a stack's cube or a snake's cubie shows: each side's name, with its colour or its sticker.
    #[serde(serialize_with = "serialize::map", skip_serializing_if = "Vec::is_empty")]
    pub shows: Vec<(String, String)>,
}

impl Placement {
    /// A placement known only by its cells.
    pub fn new(piece: impl Into<String>, cells: Vec<Cell>) -> Self {
        Self { piece: piece.into(), cells, motion: None, copy: None, shows: Vec::new() }
    }
}
