//! Nets as shapes: how they are posed and named, and how a polycube rolls on to the tesseract.

use crate::geometry::{Bounds, add, polyforms, subtract};
use crate::model::net::Net;
use crate::model::{Cell, Grid};
use itertools::{Itertools, iproduct};
use std::array::from_fn;
use std::cmp::Reverse;

/// The same net for every pose of the shape.
pub fn net(grid: Grid, cells: Vec<Cell>) -> Net {
    let cells = polyforms::canonical(grid, cells, true);
    let bounds = Bounds::of(cells.iter().copied());
    let mut axes = [0, 1, 2];
    axes.sort_by_key(|&axis| Reverse(bounds.size()[axis]));
    let mut cells = cells.iter().map(|&cell| axes.map(|axis| subtract(cell, bounds.low)[axis])).collect_vec();
    let family = (cells.len() == 6).then(|| name_family(&mut cells, bounds.size()[axes[1]]));
    cells.sort_unstable_by_key(|&[x, y, z]| (z, y, x));
    Net { cells, family }
}

/// The lengths of the rows, after a flip that puts the longer end on top.
fn name_family(cells: &mut [Cell], height: i32) -> String {
    let mut rows = (0..height).map(|y| cells.iter().filter(|cell| cell[1] == y).count()).collect_vec();
    if rows.iter().lt(rows.iter().rev()) {
        rows.reverse();
        cells.iter_mut().for_each(|cell| cell[1] = height - 1 - cell[1]);
    }
    rows.iter().join("-")
}

/// A cube on the tesseract: where its x, y and z point, and then its outward normal.
pub type Facet = [[i32; 4]; 4];

/// Where each of eight cubes lands, unless two land on the same facet.
pub fn roll(cells: &[Cell]) -> Option<Vec<Facet>> {
    let mut facets: Vec<Option<Facet>> = vec![None; cells.len()];
    facets[0] = Some(from_fn(|row| from_fn(|column| i32::from(row == column))));
    let mut frontier = vec![0];
    while let Some(cube) = frontier.pop() {
        let facet = facets[cube]?;
        for (axis, sign) in iproduct!(0..3, [1, -1]) {
            let beyond = add(cells[cube], from_fn(|other| if other == axis { sign } else { 0 }));
            let Some(next) = cells.iter().position(|&cell| cell == beyond) else { continue };
            let mut turned = facet;
            (turned[axis], turned[3]) =
                (facet[3].map(|part| -sign * part), facet[axis].map(|part| sign * part));
            match facets[next].replace(turned) {
                None => frontier.push(next),
                Some(earlier) if earlier != turned => return None,
                Some(_) => {}
            }
        }
    }
    let facets: Vec<Facet> = facets.into_iter().collect::<Option<_>>()?;
    facets.iter().map(|facet| facet[3]).all_unique().then_some(facets)
}

/// The vertex of the unit tesseract on which a cube's lowest corner lands.
pub fn origin([x, y, z, normal]: &Facet) -> [i32; 4] {
    from_fn(|axis| (1 + normal[axis] - x[axis] - y[axis] - z[axis]) / 2)
}
