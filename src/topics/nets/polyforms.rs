//! The nets of the cube and the tesseract, found by trying every polyform of the right size.

use super::fold::Sheet;
use super::refused;
use super::report::{NetCensus, NetReport};
use super::shapes::{self, Facet};
use super::surface::Surface;
use crate::check::net::wrapping::{self, Patch};
use crate::geometry::polyforms;
use crate::model::{Cell, Error, Grid};
use crate::run::Solver;
use itertools::Itertools;

/// The nets of the cube, among the hexominoes.
///
/// # Errors
/// If a limit stops the search, or the checker refuses a net.
pub fn cube_nets(solver: &Solver) -> Result<NetCensus, Error> {
    let cube = Surface::new([1; 3]);
    census(solver, Grid::Square, 6, |cells| folds(&cube, cells))
}

/// The nets of the tesseract, among the octacubes.
///
/// # Errors
/// If a limit stops the search, or the checker refuses a net.
pub fn tesseract_nets(solver: &Solver) -> Result<NetCensus, Error> {
    census(solver, Grid::Cube, 8, |cells| {
        let Some(facets) = shapes::roll(cells) else { return Ok(false) };
        let patch = |(cell, facet): (&Cell, &Facet)| Patch {
            cell: cell.map(i64::from),
            origin: shapes::origin(facet),
            axes: [facet[0], facet[1], facet[2]],
        };
        wrapping::check([1; 4], &cells.iter().zip(&facets).map(patch).collect_vec()).map_err(refused)?;
        Ok(true)
    })
}

fn census(
    solver: &Solver,
    grid: Grid,
    size: usize,
    is_net: impl Fn(&[Cell]) -> Result<bool, Error>,
) -> Result<NetCensus, Error> {
    let settings = solver.start();
    let mut census = NetCensus {
        candidates: 0,
        nets: Vec::new(),
        claims: NetReport::claims(),
        is_tesseract: grid == Grid::Cube,
    };
    for cells in polyforms::generate(grid, size, true) {
        if let Some(limit) = settings.limit() {
            return Err(Error::stopped(limit));
        }
        let net = shapes::net(grid, cells);
        census.candidates += 1;
        if is_net(&net.cells)? {
            census.nets.push(net);
        }
    }
    let sizes = census.nets.iter().map(|net| net.family.clone()).counts();
    census.nets.sort_by_key(|net| (std::cmp::Reverse(sizes[&net.family]), net.family.clone()));
    Ok(census)
}

/// Whether a polyomino of the box's area folds into it. A yes has passed the checker.
pub(super) fn folds(surface: &Surface, cells: &[Cell]) -> Result<bool, Error> {
    let Ok(poses) = Sheet::new(cells).lay(surface) else { return Ok(false) };
    let patch = |(&[x, y, _], &pose): (&Cell, &u32)| {
        let frame = &surface.frames[pose as usize];
        Patch { cell: [x.into(), y.into()], origin: surface.origin(frame), axes: [frame.right, frame.down] }
    };
    wrapping::check(surface.size, &cells.iter().zip(&poses).map(patch).collect_vec()).map_err(refused)?;
    Ok(true)
}
