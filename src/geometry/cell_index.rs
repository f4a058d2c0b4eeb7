//! Finds a cell's position in a list.

use super::motion::subtract;
use super::shape::Bounds;
use crate::model::Cell;
use rustc_hash::FxHashMap;

const ABSENT: u32 = u32::MAX;
/// A table of the whole box is used if the list fills at least one place in this many.
const SPARSEST_TABLE: u128 = 16;

pub struct CellIndex {
    bounds: Bounds,
    positions: Positions,
}

enum Positions {
    Table(Vec<u32>),
    Map(FxHashMap<Cell, u32>),
}

impl CellIndex {
    pub fn new(cells: impl ExactSizeIterator<Item = Cell> + Clone) -> Self {
        let bounds = Bounds::of(cells.clone());
        let volume: u128 = bounds.size().iter().map(|&side| side as u128).product();
        let positions = if volume <= SPARSEST_TABLE * cells.len() as u128 {
            let mut table = vec![ABSENT; volume as usize];
            cells.zip(0..).for_each(|(cell, position)| table[slot(&bounds, cell)] = position);
            Positions::Table(table)
        } else {
            Positions::Map(cells.zip(0..).collect())
        };
        Self { bounds, positions }
    }

    pub fn bounds(&self) -> &Bounds {
        &self.bounds
    }

    #[inline]
    pub fn find(&self, cell: Cell) -> Option<usize> {
        let position = match &self.positions {
            Positions::Table(table) if self.bounds.contains(cell) => table[slot(&self.bounds, cell)],
            Positions::Table(_) => ABSENT,
            Positions::Map(map) => *map.get(&cell)?,
        };
        (position != ABSENT).then_some(position as usize)
    }
}

#[inline]
fn slot(bounds: &Bounds, cell: Cell) -> usize {
    let [x, y, z] = subtract(cell, bounds.low).map(|offset| offset as usize);
    let [width, height, _] = bounds.size().map(|side| side as usize);
    (z * height + y) * width + x
}
