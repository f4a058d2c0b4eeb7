//! Models of `kind = "pack"`.

use super::node::Node;
use super::pieces::Pieces;
use super::shape;
use crate::format::picture::{self, Glyph};
use crate::format::{Expect, Model};
use crate::model::{Error, Grid, Packing, Piece, Site};
use itertools::Itertools;
use std::collections::BTreeMap;

pub const KEYS: [&str; 11] =
    ["version", "kind", "description", "expect", "grid", "box", "target", "holes", "pieces", "piece", "flip"];

pub const GRIDS: &[(&str, Grid)] = &[
    ("square", Grid::Square),
    ("cube", Grid::Cube),
    ("hex", Grid::Hex),
    ("triangle", Grid::Triangle),
    ("hex-layers", Grid::HexLayers),
    ("triangle-layers", Grid::TriangleLayers),
];

pub fn read(root: Node<'_>) -> Result<Model, Error> {
    let [_, _, _, _, grid, cuboid, target, holes, set, tables, flip] = root.fields(KEYS, &[], "")?;
    let grid = grid.map(|grid| grid.keyword("grid", GRIDS)).transpose()?;
    let (mut warnings, mut pieces) = (Vec::new(), Pieces::default());
    set.map(|set| pieces.add_set(set, &mut warnings)).transpose()?;
    tables.map(|tables| pieces.add_tables(tables)).transpose()?;
    if pieces.list.is_empty() {
        return Err(
            root.error("the model has no pieces", "add `pieces = \"soma\"`, say, or a `[[piece]]` table")
        );
    }
    let (sites, target) = match (cuboid, target) {
        (Some(node), None) => (shape::cuboid(node)?.into_iter().map(Site::plain).collect(), node),
        (None, Some(node)) => (sites(node, &pieces)?, node),
        (Some(_), Some(node)) => return Err(node.error("the model has both `box` and `target`", "keep one")),
        (None, None) => {
            return Err(
                root.error("the model has no target", "add `box = [3, 3, 3]`, say, or a `target` picture")
            );
        }
    };
    if let Some(row) = target.text().and_then(picture::shifted_row) {
        warnings.push(target.error_at(row, "these spaces are read as empty cells", picture::USE_DOTS));
    }
    let grid = settle_grid(grid, &sites, target, &pieces, &mut warnings)?;
    let mut packing = Packing::plain(grid, sites, pieces.list.into_iter().map(|(piece, _)| piece).collect());
    if grid.is_flat() {
        // A lettered picture may have drawn a flat piece in a later layer.
        packing.pieces.iter_mut().flat_map(|piece| &mut piece.cells).for_each(|cell| cell[2] = 0);
    }
    holes.map(|holes| allow_holes(&mut packing, holes)).transpose()?;
    if let Some(flip) = flip {
        let allowed = flip.value().as_bool().ok_or_else(|| flip.must_be("true or false", "flip = false"))?;
        if grid.is_flat() {
            packing.flip = allowed;
        } else if !allowed {
            let remedy = "remove it; solid pieces turn every way, and are never mirrored";
            warnings.push(flip.error("`flip` has no effect on the cube grid", remedy));
        }
    }
    Ok(Model::new(packing, warnings, Expect::default()))
}

fn sites(node: Node<'_>, pieces: &Pieces<'_>) -> Result<Vec<Site>, Error> {
    let mut sites = Vec::new();
    let mut reserved = BTreeMap::<usize, (Glyph<'_>, usize)>::new();
    for glyph in shape::glyphs(node)? {
        let mut site = Site::plain(glyph.position);
        match glyph.symbol {
            '#' => {}
            '?' => site.optional = true,
            letter => {
                let remedy = "draw a cell as `#`, one that may stay empty as `?`, no cell as `.`, and a piece \
                              placed in advance with its one-letter name";
                let piece = pieces.position(&letter.to_string());
                let piece = piece.ok_or_else(|| shape::stray(node, &glyph, remedy))?;
                reserved.entry(piece).or_insert((glyph, 0)).1 += 1;
                site.reserved_for = Some(piece);
            }
        }
        sites.push(site);
    }
    for (piece, (first, drawn)) in reserved {
        let Piece { name, cells, max, .. } = &pieces.list[piece].0;
        if drawn % cells.len() != 0 || drawn / cells.len() > *max as usize {
            let message =
                format!("piece `{name}` has {} cells, but the target gives it {drawn}", cells.len());
            return Err(node.error_at(first.at, message, "draw the whole piece, at most once for each copy"));
        }
    }
    Ok(sites)
}

fn settle_grid(
    stated: Option<Grid>,
    sites: &[Site],
    target: Node<'_>,
    pieces: &Pieces<'_>,
    warnings: &mut Vec<Error>,
) -> Result<Grid, Error> {
    const REMEDY: &str = "write `grid = \"cube\"`, or keep to one layer";
    let is_flat = sites.iter().all(|site| site.cell[2] == 0);
    let solid = pieces.list.iter().find(|(piece, _)| !piece.cells.iter().map(|cell| cell[2]).all_equal());
    match (stated, solid) {
        (Some(grid), _) if !grid.is_flat() => Ok(grid),
        (None, _) if !is_flat => Ok(Grid::Cube),
        (Some(_), _) if !is_flat => Err(target.error("the target leaves the plane of the flat grid", REMEDY)),
        (Some(_), Some((piece, node))) => {
            Err(node.error(format!("piece `{}` leaves the plane of the flat grid", piece.name), REMEDY))
        }
        (None, Some((piece, node))) => {
            let message =
                format!("the target is flat but piece `{}` is not, so the grid is cube", piece.name);
            warnings.push(node.error(message, REMEDY));
            Ok(Grid::Cube)
        }
        (_, None) => Ok(stated.unwrap_or(Grid::Square)),
    }
}

/// With no `?` in the target, the holes may be anywhere that no piece was placed in advance.
fn allow_holes(packing: &mut Packing, node: Node<'_>) -> Result<(), Error> {
    if !node.text().is_some_and(|word| word.trim().eq_ignore_ascii_case("any")) {
        let most = node.integer(0..=i64::MAX);
        let most = most.ok_or_else(|| node.must_be("a whole number, 0 or more, or \"any\"", "holes = 3"))?;
        packing.holes = Some(most.try_into().unwrap_or(u32::MAX));
    }
    if packing.holes != Some(0) && !packing.target.iter().any(|site| site.optional) {
        packing.target.iter_mut().for_each(|site| site.optional = site.reserved_for.is_none());
    }
    Ok(())
}
