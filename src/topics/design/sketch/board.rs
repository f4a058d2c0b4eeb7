//! What an editor shows of a packing.

use crate::geometry::{Form, IDENTITY, Sites, Tile};
use crate::model::{Cell, Grid, Motion, Packing, Piece, Placement};
use crate::view::page::{self, outline};
use crate::view::scene::palette::{Key, Rgb};
use crate::view::{scene, upright};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

/// Of a canvas, and of all the pieces together.
const MOST_CELLS: usize = 12_000;
const MOST_SEAMED: usize = 250;
/// The columns, rows and layers of the smallest canvas of the target and of a piece, on a flat grid and on a solid one.
const LEAST: [[[i64; 3]; 2]; 2] = [[[9, 7, 1], [6, 5, 1]], [[4, 4, 2], [4, 3, 2]]];
/// Those of the target's cells, and of the optional ones.
const TARGET_COLOURS: [Rgb; 2] = [[0x7f, 0xb2, 0xd9], [0xe4, 0xdd, 0xc8]];

pub fn board(packing: &Packing) -> Option<Value> {
    let (tile, key) = (Tile::of(packing.grid), Key::of(packing));
    let of_pieces = || packing.pieces.iter().flat_map(|piece| piece.cells.iter().copied());
    if of_pieces().count() > MOST_CELLS || matches!(tile.tiling().form, Form::Tetrahedra(_)) {
        return None;
    }
    let [for_target, for_piece] = LEAST[usize::from(!packing.grid.is_flat())];
    let canvases = [canvas(packing, packing.target(), for_target)?, canvas(packing, of_pieces(), for_piece)?];
    let target = packing.target.iter().map(|site| {
        json!({
            "cell": site.cell,
            "isOptional": site.optional,
            "given": site.reserved_for,
            "name": packing.cell_names.get(&site.cell),
            "dot": key.cell_colour(site.colour),
        })
    });
    let pieces = packing.pieces.iter().zip(&key.pieces).map(|(piece, swatch)| {
        json!({
            "name": piece.name,
            "tag": swatch.tag,
            "colour": swatch.colour,
            "least": piece.min,
            "most": Some(piece.max).filter(|&most| most != Piece::ANY),
            "cells": piece.cells,
            "dots": piece.colours.iter().map(|&colour| key.cell_colour(colour)).collect_vec(),
        })
    });
    Some(json!({
        "grid": packing.grid.name(),
        "isFlat": packing.grid.is_flat(),
        "hasMarks": !packing.labels.is_empty(),
        "targetColour": TARGET_COLOURS[0],
        "optionalColour": TARGET_COLOURS[1],
        "target": target.collect_vec(),
        "pieces": pieces.collect_vec(),
        "targetCanvas": canvases[0],
        "pieceCanvas": canvases[1],
    }))
}

/// The cells from the corner of a picture to one beyond those that are drawn. It grows only away from that corner, so
/// nothing moves under the pointer.
fn canvas(packing: &Packing, drawn: impl Iterator<Item = Cell>, least: [i64; 3]) -> Option<Vec<Value>> {
    let tile = Tile::of(packing.grid);
    let margin = [if tile.tiling().turn.is_some() { 2 } else { 1 }, 1, i64::from(!packing.grid.is_flat())];
    let (mut low, mut high) = ([0; 3], [0, 1, 2].map(|axis| (least[axis] * margin[axis].max(1)) - 1));
    for position in drawn.map(|cell| tile.position(cell)) {
        low = [0, 1, 2].map(|axis| low[axis].min(position[axis]));
        high = [0, 1, 2].map(|axis| high[axis].max(position[axis] + margin[axis]));
    }
    let size = (0..3).try_fold(1, |size: i64, axis| size.checked_mul(high[axis] - low[axis] + 1))?;
    let range = |axis: usize| (low[axis]..=high[axis]).map(|along| along as i32);
    let cells = iproduct!(range(2), range(1), range(0)).map(|(layer, row, column)| [column, row, layer]);
    let cells = cells
        .filter_map(|at| Some(tile.cell_at(at)).filter(|&cell| tile.position(cell) == at.map(i64::from)));
    (size <= MOST_CELLS as i64).then(|| cells.map(|cell| outline(packing.grid, cell)).collect())
}

/// The target, with these pieces on it.
pub fn solid_target(packing: &Packing, placed: &[Placement]) -> Option<Value> {
    let (key, pieces) = (Key::of(packing), FxHashMap::from_iter(packing.piece_names()));
    let own =
        |placed: &Placement| Some((placed.cells.clone(), key.pieces[*pieces.get(&*placed.piece)?].colour));
    let mut parts: Vec<_> = placed.iter().map(own).collect::<Option<_>>()?;
    let kinds =
        packing.target.iter().map(|site| ((site.reserved_for, site.optional), site.cell)).into_group_map();
    for ((given, is_optional), cells) in kinds.into_iter().sorted() {
        match given {
            Some(piece) => parts.push((cells, key.pieces[piece].colour)),
            // Free cells would hide the pieces.
            None if placed.is_empty() => {
                parts.extend(seamed(&cells, TARGET_COLOURS[usize::from(is_optional)]))
            }
            None => {}
        }
    }
    let sites = Sites::new(packing);
    parts.iter().flat_map(|part| &part.0).try_for_each(|&cell| sites.find(cell).map(drop))?;
    solid(packing.grid, packing.is_stacked, parts)
}

pub fn solid_piece(packing: &Packing, index: usize) -> Option<Value> {
    let parts =
        packing.pieces.get(index).map(|piece| seamed(&piece.cells, Key::of(packing).pieces[index].colour));
    solid(packing.grid, false, parts.unwrap_or_default())
}

/// A small shape is a part for each cell, so that its cells can be counted.
fn seamed(cells: &[Cell], colour: Rgb) -> Vec<(Vec<Cell>, Rgb)> {
    cells
        .chunks(if cells.len() <= MOST_SEAMED { 1 } else { cells.len() })
        .map(|part| (part.to_vec(), colour))
        .collect()
}

fn solid(grid: Grid, is_stacked: bool, parts: Vec<(Vec<Cell>, Rgb)>) -> Option<Value> {
    let (shapes, colours): (Vec<_>, Vec<_>) = parts.into_iter().filter(|part| !part.0.is_empty()).unzip();
    let pieces = shapes
        .into_iter()
        .enumerate()
        .map(|(number, cells)| Piece::plain(number.to_string(), cells))
        .collect_vec();
    let mut layouts =
        [(0..pieces.len()).map(|part| (part, Motion { rotation: IDENTITY, shift: [0; 3] })).collect()];
    let shown = Packing { pieces, is_stacked, ..Packing::plain(grid, Vec::new(), Vec::new()) };
    if shown.pieces.iter().map(|piece| piece.cells.len()).sum::<usize>() > MOST_CELLS {
        return None;
    }
    let standing = upright::standing(&shown, &mut layouts, &mut []);
    let mut scene = scene::of_packing(standing.as_ref().unwrap_or(&shown), &layouts, &[], "");
    scene.materials.iter_mut().zip(colours).for_each(|(material, colour)| material.colour = colour);
    scene.bodies.iter_mut().for_each(|body| body.is_lettered = false);
    Some(page::data(&scene))
}
