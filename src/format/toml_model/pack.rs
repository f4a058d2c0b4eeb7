//! Models of `kind = "pack"`.

use super::colours::Palette;
use super::keys::PACK_KEYS;
use super::node::Node;
use super::pieces::Pieces;
use super::sets::Set;
use super::{grid, marks, target};
use crate::format::{Expect, Model};
use crate::model::{Error, Grid, Packing};

pub fn read(root: Node<'_>) -> Result<Model, Error> {
    let [_, _, _, _, stated, cuboid, drawn, optional, holes, set, copies, tables, flip, rest @ ..] =
        root.fields(PACK_KEYS, &[], "")?;
    let [colours, fits, equal_fit, matches, border] = rest;
    let grids: Vec<_> = Grid::ALL.iter().map(|&grid| (grid.name(), grid)).collect();
    let stated = stated.map(|stated| stated.keyword("grid", &grids)).transpose()?;
    let sets = set.map(Set::all).transpose()?.unwrap_or_default();
    let (mut warnings, mut pieces) = (Vec::new(), Pieces::new(grid::tile(root, stated, &sets)?));
    match (set, copies) {
        (Some(picture), _) if sets.is_empty() => pieces.add_lettered(picture, copies, &mut warnings)?,
        (None, Some(copies)) => {
            let remedy = "move it below the `[[piece]]` that it is meant for";
            return Err(copies.error("`copies` stands here only beside `pieces`", remedy));
        }
        _ => pieces.add_sets(&sets, copies)?,
    }
    tables.map(|tables| pieces.add_tables(tables)).transpose()?;
    if pieces.list.is_empty() && tables.is_none() {
        return Err(
            root.error("the model has no pieces", "add `pieces = \"soma\"`, say, or a `[[piece]]` table")
        );
    }

    let (mut sites, node) = target::sites(root, cuboid, drawn, &pieces, &mut warnings)?;
    target::apply_lists(&mut sites, optional, &pieces, &mut warnings)?;
    let holes = holes.map(|holes| target::allow_holes(&mut sites, holes, optional.is_none())).transpose()?;
    // A placed piece could otherwise lie elsewhere, and leave its own cells empty.
    sites.iter_mut().for_each(|site| site.optional &= site.reserved_for.is_none());
    let grid = grid::settle(stated, (&sites, node), (&pieces, &sets), &mut warnings)?;
    let list = pieces.list.iter().map(|entry| entry.piece.clone()).collect();
    let mut packing = Packing::plain(grid, sites, list);
    packing.holes = holes.flatten();
    packing.flip = grid::flip(flip, grid, &sets, &mut warnings)?;
    Palette::apply(&mut packing, &pieces.list, [colours, fits, equal_fit], &mut warnings)?;
    marks::apply(&mut packing, &pieces.list, [matches, border], &mut warnings)?;
    if grid.is_flat() {
        if flip.is_none() {
            grid::lay_marks_face_up(&mut packing);
        }
        // A lettered picture may have drawn a flat piece in a later layer.
        packing.pieces.iter_mut().flat_map(|piece| &mut piece.cells).for_each(|cell| cell[2] = 0);
    }
    Ok(Model::new(packing, warnings, Expect::default()))
}
