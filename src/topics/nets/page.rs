//! Gathers the verdicts that the page of a net shows.

use super::squares::Squares;
use super::view::page::{self, Nets, Sheet};
use crate::geometry::{Bounds, polyforms, subtract};
use crate::model::net::{BoxSize, NetMap};
use crate::model::{Cell, Error, Grid};
use crate::run::Solver;
use itertools::Itertools;
use serde_json::json;
use std::iter::successors;

impl NetMap {
    /// The HTML page of the map, folded as by [`Self::fold`]. If it does not fold, its path is walked flat.
    pub(crate) fn page(&self, size: Option<BoxSize>) -> Result<String, Error> {
        let own = sheet(self.clone(), size)?;
        let walk = (!self.path.is_empty()).then(|| self.walk(own.folding.as_ref())).transpose()?;
        let flat_password =
            walk.as_ref().map(|_| self.walk(None)).transpose()?.map(|flat| flat.end.password());
        let maps = fixed_hexominoes();
        let cube_nets = super::cube_nets(&Solver::new())?.nets.into_iter().filter_map(|net| {
            let map = map_of(&net.cells);
            Some((net.family?, maps.iter().position(|other| *other == map)?))
        });
        let cube_nets = cube_nets.collect();
        let hexominoes = maps.into_iter().map(|map| sheet(map, None)).collect::<Result<_, _>>()?;
        Ok(page::net(&Nets { own, walk, flat_password, hexominoes, cube_nets }))
    }
}

fn sheet(map: NetMap, size: Option<BoxSize>) -> Result<Sheet, Error> {
    let Squares { side, corners, .. } = Squares::of(&map, size)?;
    let folded = map.fold(size)?;
    let verdict = folded.as_ref().map_or_else(|misfold| json!(misfold), |folding| json!(folding));
    Ok(Sheet { map, side, corners, folding: folded.ok(), verdict })
}

fn fixed_hexominoes() -> Vec<NetMap> {
    let turned = |cells: &Vec<Cell>| Some(cells.iter().map(|&[x, y, z]| [-y, x, z]).collect());
    let one_sided = polyforms::generate(Grid::Square, 6, false).into_iter();
    let poses = one_sided.flat_map(|cells| successors(Some(cells), turned).take(4));
    poses.map(|cells| map_of(&cells)).unique_by(|map| map.rows.clone()).collect()
}

fn map_of(cells: &[Cell]) -> NetMap {
    let bounds = Bounds::of(cells.iter().copied());
    let [width, height, _] = bounds.size();
    let cells = cells.iter().map(|&cell| subtract(cell, bounds.low)).collect_vec();
    let row = |y| {
        let tiles: String = (0..width).map(|x| if cells.contains(&[x, y, 0]) { '.' } else { ' ' }).collect();
        tiles.trim_end().to_owned()
    };
    NetMap { rows: (0..height).map(row).collect(), path: Vec::new(), lines_above: 0 }
}
