//! The cells of a packing's target, whose ends may be joined, and the motions that keep it.

use super::{Bounds, CellIndex, Lattice, Matrix, add, sides, subtract, transform};
use crate::model::{Cell, Motion, Packing, Symmetric};
use itertools::Itertools;
use std::array::from_fn;

/// The cell within the lengths of the axes that wrap. The others have a length of 0.
#[inline]
pub fn wrapped(wrap: Cell, cell: Cell) -> Cell {
    from_fn(|axis| if wrap[axis] == 0 { cell[axis] } else { cell[axis].rem_euclid(wrap[axis]) })
}

/// Whether a matrix takes cells that are joined to cells that are joined.
pub fn keeps_wrap(wrap: Cell, matrix: &Matrix) -> bool {
    (0..3).all(|axis| wrapped(wrap, matrix.map(|row| row[axis] * wrap[axis])) == [0; 3])
}

/// For each site, the one that a motion takes it to.
pub type SiteMap = Vec<u32>;

/// Finds *sites*: positions in a packing's list of cells.
pub struct Sites {
    index: CellIndex,
    wrap: Cell,
}

impl Sites {
    pub fn new(packing: &Packing) -> Self {
        Self { index: CellIndex::new(packing.target.iter().map(|site| site.cell)), wrap: packing.wrap }
    }

    pub fn bounds(&self) -> &Bounds {
        self.index.bounds()
    }

    #[inline]
    pub fn find(&self, cell: Cell) -> Option<usize> {
        self.index.find(wrapped(self.wrap, cell))
    }

    /// For each side of a site, the site across it, or none at the border.
    pub fn around(&self, packing: &Packing, site: usize) -> impl Iterator<Item = Option<usize>> {
        let cell = packing.target[site].cell;
        sides(packing.grid, cell).map(move |(_, step)| self.find(add(cell, step)))
    }

    pub fn map(&self, packing: &Packing, motion: &Motion) -> Option<SiteMap> {
        packing.target().map(|cell| Some(self.find(motion.apply(cell))? as u32)).collect()
    }

    /// The group of the motions under which solutions must be symmetric, or one of them that the target lacks.
    pub fn required_symmetry(&self, packing: &Packing) -> Result<Vec<SiteMap>, Symmetric> {
        let map = |&symmetric: &Symmetric| {
            let rotation = symmetric.matrix(packing.grid).filter(|matrix| keeps_wrap(self.wrap, matrix))?;
            let first = packing.target().map(|cell| transform(&rotation, cell)).min()?;
            let shift = subtract(packing.target().min()?, first);
            let is_on_grid = Lattice::of(packing.grid).home(shift) == [0; 3];
            self.map(packing, &Motion { rotation, shift }).filter(|_| is_on_grid)
        };
        let generators: Vec<SiteMap> =
            packing.rules.symmetric.iter().map(|one| map(one).ok_or(*one)).try_collect()?;
        let (mut group, mut done) = (generators.iter().unique().cloned().collect_vec(), 0);
        while let Some(element) = group.get(done).cloned() {
            for generator in &generators {
                let product = element.iter().map(|&site| generator[site as usize]).collect();
                group.extend((!group.contains(&product)).then_some(product));
            }
            done += 1;
        }
        Ok(group)
    }
}
