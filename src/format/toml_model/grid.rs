//! Settles a packing's grid, and how its pieces may be turned.

use super::node::Node;
use super::pieces::{Entry, Pieces};
use super::sets::Set;
use crate::geometry::Tile;
use crate::model::{Error, Grid, Packing, Site};
use itertools::Itertools;

/// The shape of the cells: as stated, or as a named set or a `^` in a picture implies.
pub fn tile(
    [tables, target]: [Option<Node<'_>>; 2],
    stated: Option<Grid>,
    sets: &[Set<'_>],
) -> Result<Tile, Error> {
    let tables = tables.and_then(Node::list).into_iter().flatten();
    let mut pictures = tables.filter_map(|table| table.peek("shape")).chain(target);
    let tile = stated.map(Tile::of).or(sets.first().map(Set::tile)).unwrap_or_else(|| {
        let has_caret = pictures.any(|picture| picture.text().is_some_and(|text| text.contains('^')));
        if has_caret { Tile::Triangle } else { Tile::Square }
    });
    // Flat pieces of squares or hexagons can be made of balls.
    match sets.iter().find(|set| set.tile() != tile && (tile != Tile::Sphere || set.tile() == Tile::Triangle))
    {
        Some(set) => Err(set.node.error(
            format!("these pieces do not lie on the {} grid", stated.unwrap_or(tile.flat()).name()),
            "use pieces whose cells all have the shape of the grid's",
        )),
        None => Ok(tile),
    }
}

/// The grid, which has layers if the target or a piece needs them.
pub fn settle(
    stated: Option<Grid>,
    (sites, target): (&[Site], Node<'_>),
    (pieces, sets): (&Pieces<'_>, &[Set<'_>]),
    warnings: &mut Vec<Error>,
) -> Result<Grid, Error> {
    let (flat, layered) = (pieces.tile.flat(), pieces.tile.layered());
    let remedy = format!("write `grid = \"{}\"`, or keep to one layer", layered.name());
    let is_flat = sites.iter().all(|site| site.cell[2] == 0);
    let solid = pieces.list.iter().find(|entry| !entry.piece.cells.iter().map(|cell| cell[2]).all_equal());
    let is_set_solid = sets.iter().filter_map(Set::polyforms).any(|polyforms| polyforms.solid);
    // `hex` and `triangle` name the layered grids too.
    let must_be_flat = stated == Some(Grid::Square);
    match solid {
        _ if stated == Some(layered) => Ok(layered),
        _ if must_be_flat && !is_flat => {
            Err(target.error("the target leaves the plane of the flat grid", remedy))
        }
        Some(entry) if must_be_flat => {
            let message = format!("piece `{}` leaves the plane of the flat grid", entry.piece.name);
            Err(entry.node.error(message, remedy))
        }
        _ if !is_flat || (is_set_solid && !must_be_flat) => Ok(layered),
        Some(entry) => {
            let (piece, grid) = (&entry.piece.name, layered.name());
            let message = format!("the target is flat but piece `{piece}` is not, so the grid is {grid}");
            warnings.push(entry.node.error(message, remedy));
            Ok(layered)
        }
        None => Ok(flat),
    }
}

/// Reads `stacked`.
pub fn is_stacked(node: Node<'_>, grid: Grid) -> Result<bool, Error> {
    match node.boolean("stacked = true")? {
        true if grid != Grid::Cube => {
            Err(node.error("only layers of cubes can be `stacked`", "leave it out"))
        }
        is_stacked => Ok(is_stacked),
    }
}

/// Reads `rotate` and `flip`. Unless the model says so, a piece is not turned over if it has marks or does not rotate.
pub fn set_motions(
    packing: &mut Packing,
    entries: &[Entry<'_>],
    [rotate, stated]: [Option<Node<'_>>; 2],
    sets: &[Set<'_>],
    warnings: &mut Vec<Error>,
) -> Result<(), Error> {
    let (grid, may_flip) = (packing.grid, flip(stated, packing.grid, sets, warnings)?);
    for (piece, &Entry { motions: [own_rotate, own_flip], .. }) in packing.pieces.iter_mut().zip(entries) {
        piece.rotate = own_rotate.or(rotate).map_or(Ok(true), |node| node.boolean("rotate = false"))?;
        piece.flip = match own_flip {
            Some(_) => flip(own_flip, grid, &[], warnings)?,
            None => {
                !grid.is_flat() || may_flip && (stated.is_some() || piece.rotate && piece.marks.is_empty())
            }
        };
    }
    Ok(())
}

/// Whether pieces may be turned over, as `flip` or a one-sided set says.
fn flip(
    stated: Option<Node<'_>>,
    grid: Grid,
    sets: &[Set<'_>],
    warnings: &mut Vec<Error>,
) -> Result<bool, Error> {
    let is_one_sided = |set: &&Set<'_>| set.polyforms().is_some_and(|polyforms| polyforms.is_one_sided());
    let one_sided = sets.iter().find(is_one_sided);
    let Some(node) = stated else {
        return match (one_sided, sets.iter().find(|set| !is_one_sided(set))) {
            (Some(_), Some(free)) if grid.is_flat() => Err(free.node.error(
                "a one-sided set keeps the pieces of this set from being turned over too",
                "make every set one-sided, or confirm it with `flip = false`",
            )),
            _ => Ok(one_sided.is_none() || !grid.is_flat()),
        };
    };
    let allowed = node.boolean("flip = false")?;
    if allowed && one_sided.is_some() {
        return Err(node.error("a one-sided set cannot be turned over", "remove `flip`, or use the free set"));
    }
    if !allowed && !grid.is_flat() {
        let remedy = "remove it; solid pieces turn every way, and are never mirrored";
        warnings.push(node.error(format!("`flip` has no effect on the {} grid", grid.name()), remedy));
    }
    Ok(allowed || !grid.is_flat())
}
