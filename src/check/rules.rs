//! The rules of a packing: its border, which pieces touch, symmetry, and where holes may be.

use super::flaw::{Flaw, require};
use super::motion::{self, plus, twice_inner_product, wrapped};
use super::numbered::Numbered;
use crate::model::{Cell, Grid, Packing};
use itertools::{Itertools, iproduct};
use std::collections::{BTreeMap, BTreeSet};

/// For each cell of the target, where a motion takes it.
pub type CellMap = BTreeMap<Cell, Cell>;

pub struct Neighbourhood<'a> {
    packing: &'a Packing,
    /// The short steps. Each leads across a side, or to no cell.
    steps: Vec<Cell>,
}

impl<'a> Neighbourhood<'a> {
    /// Cells share a side exactly if their centres are near enough.
    pub fn new(packing: &'a Packing) -> Self {
        let squared = match packing.grid {
            Grid::Square | Grid::Cube | Grid::Hex | Grid::HexLayers => 1,
            Grid::Sphere => 2,
            Grid::Triangle | Grid::TriangleLayers => 3,
            Grid::TetraOcta => 4,
            Grid::Rhombic => 8,
        };
        let is_near = |step: &Cell| {
            let wide = step.map(i128::from);
            (1..=2 * squared).contains(&twice_inner_product(packing.grid, wide, wide))
                && (step[2] == 0 || !packing.grid.is_flat())
        };
        Self { packing, steps: iproduct!(-2..=2, -2..=2, -2..=2).map(Cell::from).filter(is_near).collect() }
    }

    /// The cells across the sides of these, whether or not they are in the target.
    pub fn around(&self, cells: impl Iterator<Item = Cell>) -> impl Iterator<Item = Cell> {
        let near = cells.flat_map(|cell| self.steps.iter().map(move |&step| plus(cell, step)));
        near.filter(|&cell| self.packing.grid.remedy_for(cell).is_none())
            .map(|cell| wrapped(self.packing, cell))
    }
}

/// Every product of the motions that a solution must have. None if the target lacks one.
pub fn required_symmetry(packing: &Packing) -> Option<BTreeSet<CellMap>> {
    let mut group = BTreeSet::<CellMap>::new();
    for symmetric in &packing.rules.symmetric {
        let cells = packing.target().sorted().collect_vec();
        let found = motion::aligning(symmetric.matrix(packing.grid)?, &cells, &cells)?;
        let map: CellMap =
            cells.iter().map(|&cell| (cell, wrapped(packing, motion::moved(&found, cell)))).collect();
        let is_kept =
            motion::keeps_cells(packing.grid, found.shift) && motion::keeps_wrap(packing, &found.rotation);
        (is_kept && map.values().sorted().eq(&cells)).then(|| group.insert(map))?;
    }
    loop {
        let product =
            |(a, b): (&CellMap, &CellMap)| a.iter().map(|(&cell, image)| (cell, b[image])).collect();
        let products: BTreeSet<CellMap> = iproduct!(&group, &group).map(product).collect();
        if products.is_subset(&group) {
            return Some(group);
        }
        group.extend(products);
    }
}

/// The placements must fill the target, and each comes with the position of its piece.
pub fn check(packing: &Packing, placed: &[(Numbered, usize)]) -> Result<(), Flaw> {
    let mut owners: BTreeMap<Cell, Option<usize>> = packing.target().map(|cell| (cell, None)).collect();
    for (one, _) in placed {
        owners.extend(one.placement.cells.iter().map(|&cell| (cell, Some(one.index))));
    }
    let neighbourhood = Neighbourhood::new(packing);
    for (one, piece) in placed {
        let across =
            neighbourhood.around(one.placement.cells.iter().copied()).map(|cell| owners.get(&cell).copied());
        let across: BTreeSet<Option<Option<usize>>> = across.collect();
        if let Some(must) = packing.pieces[*piece].on_border {
            require!(
                across.contains(&None) == must,
                "{one} must {}touch the border",
                if must { "" } else { "not " }
            );
        }
        for (other, its_piece) in placed[..one.index].iter().filter(|_| !packing.rules.contacts.is_empty()) {
            let Some(&must) = packing.rules.contacts.get(&[*piece.min(its_piece), *piece.max(its_piece)])
            else {
                continue;
            };
            let touches = across.contains(&Some(Some(other.index)));
            require!(touches == must, "{other} and {one} must {}touch", if must { "" } else { "not " });
        }
    }
    for set in &packing.rules.hole_sets {
        if let Some([one, other]) = set.iter().filter(|cell| owners[*cell].is_none()).next_array() {
            return Err(Flaw::new(format!("the cells {one:?} and {other:?} may not both stay empty")));
        }
    }
    let group = required_symmetry(packing)
        .ok_or_else(|| Flaw::new("the target lacks the symmetry that is required"))?;
    // A motion is one to one, so it is enough that each piece goes into a piece.
    for (map, (one, _)) in iproduct!(&group, placed) {
        let image = one.placement.cells.iter().map(|cell| owners[&map[cell]]).all_equal_value();
        require!(
            matches!(image, Ok(Some(_))),
            "the solution is not symmetric: no piece lies on the image of {one}"
        );
    }
    Ok(())
}
