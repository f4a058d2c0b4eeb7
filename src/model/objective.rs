//! What makes one solution of a puzzle better than another.

use super::{Piece, Puzzle, Sense};
use serde::Serialize;

/// A quantity to optimise. In a matrix, each option counts as a piece and each of its primary items as a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Objective {
    /// The least total cost. What has no cost is free.
    LeastCost,
    /// The fewest pieces.
    FewestPieces,
    /// The most pieces.
    MostPieces,
    /// The most cells covered.
    MostCells,
    /// The objective that an integer program states. It has no other.
    Stated,
}

impl Objective {
    /// Every objective that a matrix or a packing can have.
    pub const ALL: &[Self] = &[Self::LeastCost, Self::FewestPieces, Self::MostPieces, Self::MostCells];

    /// The least cost if anything has a cost, else the most cells if any may stay empty, else the fewest pieces.
    /// For an integer program it is [`Self::Stated`].
    pub fn default_for(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Program(_) => Self::Stated,
            Puzzle::Cover(cover) if cover.costs().is_some() => Self::LeastCost,
            Puzzle::Packing(packing) if packing.pieces.iter().any(|piece| piece.cost.is_some()) => {
                Self::LeastCost
            }
            Puzzle::Packing(packing) if packing.target.iter().any(|site| site.optional) => Self::MostCells,
            _ => Self::FewestPieces,
        }
    }

    /// The name that the command line and JSON use.
    pub fn name(self) -> &'static str {
        match self {
            Self::LeastCost => "least-cost",
            Self::FewestPieces => "fewest-pieces",
            Self::MostPieces => "most-pieces",
            Self::MostCells => "most-cells",
            Self::Stated => "stated",
        }
    }

    /// Whether a larger value is better. A program has a sense of its own, which this does not tell.
    pub fn sense(self) -> Sense {
        match self {
            Self::LeastCost | Self::FewestPieces | Self::Stated => Sense::Minimise,
            Self::MostPieces | Self::MostCells => Sense::Maximise,
        }
    }

    pub(crate) fn sense_in(self, puzzle: &Puzzle) -> Sense {
        if let Puzzle::Program(program) = puzzle { program.sense } else { self.sense() }
    }

    /// The decimal places that values are counted in.
    pub(crate) fn decimals(self, puzzle: &Puzzle) -> u32 {
        match (self, puzzle) {
            (Self::LeastCost, Puzzle::Cover(cover)) => cover.costs.decimals,
            (_, Puzzle::Program(program)) => program.decimals,
            _ => 0,
        }
    }

    /// What one copy of a piece adds to the value.
    pub(crate) fn weight_of(self, piece: &Piece) -> i64 {
        self.weight(piece.cost.unwrap_or(0) as i64, piece.cells.len())
    }

    pub(crate) fn weight(self, cost: i64, cells: usize) -> i64 {
        match self {
            Self::LeastCost | Self::Stated => cost,
            Self::FewestPieces | Self::MostPieces => 1,
            Self::MostCells => cells as i64,
        }
    }
}
