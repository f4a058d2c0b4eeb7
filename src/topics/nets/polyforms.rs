//! The nets of the cube and the tesseract, found by trying every polyform of the right size.

use super::fold::Sheet;
use super::refused;
use super::shapes::{self, Facet};
use super::surface::Surface;
use crate::check::net::wrapping::{self, Patch};
use crate::geometry::polyforms;
use crate::model::net::Net;
use crate::model::{Cell, Error, Grid, Outcome};
use crate::run::Solver;
use itertools::Itertools;

/// The polyforms that fold, among all of their size.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NetCensus {
    /// How many free polyforms were tried.
    pub candidates: usize,
    /// Those that fold, family by family.
    pub nets: Vec<Net>,
}

impl NetCensus {
    /// The name and the members of each family. Only the cube's nets have families.
    pub fn families(&self) -> impl Iterator<Item = (&str, &[Net])> {
        let groups = self.nets.chunk_by(|a, b| a.family == b.family);
        groups.filter_map(|nets| Some((nets[0].family.as_deref()?, nets)))
    }
}

impl Solver {
    /// The nets of the cube, among the hexominoes.
    ///
    /// # Errors
    /// If the checker refuses a net.
    pub fn cube_nets(&self) -> Result<Outcome<NetCensus>, Error> {
        let cube = Surface::new([1; 3]);
        self.census(Grid::Square, 6, |cells| folds(&cube, cells))
    }

    /// The nets of the tesseract, among the octacubes.
    ///
    /// # Errors
    /// If the checker refuses a net.
    pub fn tesseract_nets(&self) -> Result<Outcome<NetCensus>, Error> {
        self.census(Grid::Cube, 8, |cells| {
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
        &self,
        grid: Grid,
        size: usize,
        is_net: impl Fn(&[Cell]) -> Result<bool, Error>,
    ) -> Result<Outcome<NetCensus>, Error> {
        let settings = self.start();
        let mut census = NetCensus { candidates: 0, nets: Vec::new() };
        for cells in polyforms::generate(grid, size, true) {
            if let Some(limit) = settings.limit() {
                return Ok(Outcome::Stopped { so_far: census, limit });
            }
            let net = shapes::net(grid, cells);
            census.candidates += 1;
            if is_net(&net.cells)? {
                census.nets.push(net);
            }
        }
        let sizes = census.nets.iter().map(|net| net.family.clone()).counts();
        census.nets.sort_by_key(|net| (std::cmp::Reverse(sizes[&net.family]), net.family.clone()));
        Ok(Outcome::Complete(census))
    }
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
