//! A packing, from the lists of cells that `tenfold._cells` has read.

use pyo3::prelude::*;
use tenfold::{Cell, Error, Grid, Packing, PieceBuilder};

/// The fields of `tenfold._cells.PackingLists`.
#[derive(FromPyObject)]
pub struct PackingLists {
    pub grid: String,
    target: Vec<Cell>,
    optional: Vec<Cell>,
    holes: Option<u32>,
    flip: bool,
    pieces: Vec<PieceLists>,
}

#[derive(FromPyObject)]
struct PieceLists {
    name: String,
    cells: Vec<Cell>,
    copies: (u32, u32),
    cost: Option<u64>,
    placed: Vec<Cell>,
    groups: Vec<(String, u32)>,
}

impl PackingLists {
    pub fn packing(self, grid: Grid) -> Result<Packing, Error> {
        let mut packing = Packing::builder(grid).target(self.target).optional(self.optional).flip(self.flip);
        if let Some(most) = self.holes {
            packing = packing.holes(most);
        }
        for PieceLists { name, cells, copies: (fewest, most), cost, placed, groups } in self.pieces {
            let piece = PieceBuilder::new(name, cells).copies_within(fewest..=most).placed(placed);
            let piece = groups.into_iter().fold(piece, |piece, (name, copies)| piece.group(name, copies));
            packing = packing.piece(cost.into_iter().fold(piece, PieceBuilder::cost));
        }
        packing.build()
    }
}
