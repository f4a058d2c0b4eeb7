//! Solutions and counts.

use super::{Cell, serialize};
use num_bigint::BigUint;
use serde::Serialize;

/// Takes the cell `c` to `rotation * c + shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Motion {
    /// The matrix, row by row. Turning a flat piece over also negates z, so no piece is ever mirrored.
    pub rotation: [[i32; 3]; 3],
    /// Added after the rotation.
    pub shift: [i32; 3],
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

/// One solution of a [`Puzzle`](super::Puzzle).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Answer {
    /// For a matrix: the chosen options, numbered from 0.
    Options(Vec<usize>),
    /// For a packing, a stack or a snake cube: where each piece lies.
    Placements(Vec<Placement>),
    /// For an integer program: the name and the value of each variable.
    #[serde(serialize_with = "serialize::map")]
    Variables(Vec<(String, i64)>),
}

impl Answer {
    /// Where each piece lies. A matrix has no pieces, so its answer has none.
    pub fn placements(&self) -> &[Placement] {
        match self {
            Self::Options(_) | Self::Variables(_) => &[],
            Self::Placements(placements) => placements,
        }
    }
}

/// Which solutions count as the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpTo {
    /// The target is held still.
    None,
    /// Those that a rotation of the target exchanges; on a flat grid, a turn within the plane.
    #[default]
    Rotation,
    /// Reflections too, if the set of pieces is its own mirror image.
    Symmetry,
}

/// The three counts of a puzzle. A matrix has only the first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counts {
    /// See [`UpTo::None`].
    #[serde(serialize_with = "serialize::text")]
    pub raw: BigUint,
    /// See [`UpTo::Rotation`].
    #[serde(serialize_with = "serialize::optional_text", skip_serializing_if = "Option::is_none")]
    pub up_to_rotation: Option<BigUint>,
    /// See [`UpTo::Symmetry`].
    #[serde(serialize_with = "serialize::optional_text", skip_serializing_if = "Option::is_none")]
    pub up_to_symmetry: Option<BigUint>,
}
