//! The target of a packing: its cells, which of them may stay empty, and the pieces placed in advance.

use super::node::Node;
use super::pieces::Pieces;
use super::shape;
use crate::format::picture::{self, Glyph};
use crate::geometry::{CellIndex, Tile};
use crate::model::{Error, Site};
use std::collections::BTreeMap;

/// The sites of `box` or `target`, and the one of the two that gave them.
pub fn sites<'a>(
    root: Node<'a>,
    cuboid: Option<Node<'a>>,
    target: Option<Node<'a>>,
    pieces: &Pieces<'_>,
    warnings: &mut Vec<Error>,
) -> Result<(Vec<Site>, Node<'a>), Error> {
    match (cuboid, target) {
        (Some(node), None) => Ok((shape::cuboid(node, pieces.tile)?.map(Site::plain).collect(), node)),
        (None, Some(node)) => {
            let sites = drawn_sites(node, pieces)?;
            if let Some(row) =
                node.text().filter(|_| pieces.tile == Tile::Square).and_then(picture::shifted_row)
            {
                warnings.push(node.error_at(row, "these spaces are read as empty cells", picture::USE_DOTS));
            }
            Ok((sites, node))
        }
        (Some(_), Some(node)) => Err(node.error("the model has both `box` and `target`", "keep one")),
        (None, None) => {
            Err(root.error("the model has no target", "add `box = [3, 3, 3]`, say, or a `target` picture"))
        }
    }
}

fn drawn_sites(node: Node<'_>, pieces: &Pieces<'_>) -> Result<Vec<Site>, Error> {
    let mut sites = Vec::new();
    let mut reserved = BTreeMap::<usize, (Glyph<'_>, usize)>::new();
    for glyph in shape::cells(node, pieces.tile, true)? {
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
        if let Some((message, remedy)) = pieces.list[piece].piece.misfit(drawn) {
            return Err(node.error_at(first.at, message, remedy));
        }
    }
    Ok(sites)
}

/// Reads `optional` and each piece's `placed`, which list cells of the target.
pub fn apply_lists(
    sites: &mut [Site],
    optional: Option<Node<'_>>,
    pieces: &Pieces<'_>,
    warnings: &mut Vec<Error>,
) -> Result<(), Error> {
    let placed =
        pieces.list.iter().enumerate().filter_map(|(piece, entry)| Some((entry.placed?, Some(piece))));
    let mut index = None;
    for (list, piece) in optional.map(|list| (list, None)).into_iter().chain(placed) {
        let index = index.get_or_insert_with(|| CellIndex::new(sites.iter().map(|site| site.cell)));
        let cells = list.list().ok_or_else(|| list.must_be("a list of cells", "[[0, 0], [1, 0]]"))?;
        let count = cells.len();
        for node in cells {
            let site = index.find(shape::point(node, pieces.tile)?).map(|site| &mut sites[site]);
            let site =
                site.ok_or_else(|| node.error("the target has no such cell", "check its coordinates"))?;
            match piece {
                None => site.optional = true,
                Some(_) if site.reserved_for.is_none() => site.reserved_for = piece,
                Some(_) => return Err(node.error("a piece is already placed on this cell", "use it once")),
            }
        }
        let misfit = piece.and_then(|piece| pieces.list[piece].piece.misfit(count));
        warnings.extend(misfit.map(|(message, remedy)| list.error(message, remedy)));
    }
    Ok(())
}

/// The cap that `holes` sets. Unless the model says where, they may be wherever no piece is placed in advance.
pub fn allow_holes(sites: &mut [Site], node: Node<'_>, may_spread: bool) -> Result<Option<u32>, Error> {
    let cap = if node.text().is_some_and(|word| word.trim().eq_ignore_ascii_case("any")) {
        None
    } else {
        let most = node.integer(0..=i64::MAX);
        let most = most.ok_or_else(|| node.must_be("a whole number, 0 or more, or \"any\"", "holes = 3"))?;
        Some(most.try_into().unwrap_or(u32::MAX))
    };
    if may_spread && cap != Some(0) {
        Site::spread_holes(sites);
    }
    Ok(cap)
}
