//! What the numbers of cells alone say about a packing.

use crate::model::{Packing, Piece};
use num_integer::gcd;

pub struct Volumes {
    /// Cells in the target.
    pub target: u64,
    /// Those of them that may stay empty.
    pub optional: u64,
    /// The most that may stay empty together.
    pub hole_cap: u64,
    /// The cells of the pieces, with the fewest and with the most copies that the target could hold.
    pub least: u64,
    pub most: u64,
    /// Every volume that the pieces can have is `least` plus a multiple of this.
    pub step: u64,
}

impl Volumes {
    pub fn new(packing: &Packing) -> Self {
        let target = packing.target.len() as u64;
        let optional = packing.target.iter().filter(|site| site.optional).count() as u64;
        let hole_cap = packing.holes.map_or(optional, |cap| optional.min(cap.into()));
        let size = |piece: &Piece| piece.cells.len() as u64;
        let pieces = packing.pieces.iter();
        let most_copies =
            |piece: &Piece| u64::from(piece.max).min(target / size(piece)).max(piece.min.into());
        Self {
            target,
            optional,
            hole_cap,
            least: pieces.clone().map(|piece| size(piece) * u64::from(piece.min)).sum(),
            most: pieces.clone().map(|piece| size(piece) * most_copies(piece)).sum(),
            step: pieces
                .filter(|piece| most_copies(piece) > piece.min.into())
                .fold(0, |step, piece| gcd(step, size(piece) as i64)) as u64,
        }
    }

    /// Whether the pieces may have a volume that the target allows.
    pub fn can_match(&self) -> bool {
        let missing = (self.target - self.hole_cap).saturating_sub(self.least);
        let added = if self.step == 0 { missing } else { missing.next_multiple_of(self.step) };
        self.least + added <= self.most.min(self.target)
    }

    /// The most holes that the pieces would leave if there were no cap.
    pub fn spare(&self) -> u64 {
        self.target.saturating_sub(self.least).min(self.optional)
    }
}
