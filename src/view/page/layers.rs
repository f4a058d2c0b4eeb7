//! Cells as outlines in layers, which a page can draw without WebGL.

use crate::geometry::{Form, Tile, wrapped};
use crate::model::{Cell, Grid, Packing};
use crate::view::scene::Layout;
use crate::view::scene::space::Space;
use glam::{DVec2, dvec2};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

/// A cell's centre within its layer, and its corners from there. A ball has none. Neighbours are about 1 apart.
pub(crate) fn outline(grid: Grid, cell: Cell) -> Value {
    let (space, [column, row, layer]) = (Space::of(grid), Tile::of(grid).position(cell));
    let centre = space.centre(cell);
    let (at, corners) = match space.form() {
        Form::Prisms { .. } => {
            let scale = if space.tile == Tile::Triangle { 1.4 } else { 0.5 / space.apothem() };
            let corners =
                space.corners(cell).into_iter().map(|corner| scale * (space.at(corner) - centre).truncate());
            (scale * centre.truncate(), corners.collect())
        }
        Form::Balls => (dvec2(centre.x, -centre.z), Vec::new()),
        Form::Tetrahedra(_) => (dvec2(column as f64, row as f64), Vec::new()),
    };
    let short = |point: DVec2| ((point * 1e4).round() / 1e4).to_array();
    json!({ "cell": cell, "layer": layer, "at": short(at), "corners": corners.into_iter().map(short).collect_vec() })
}

/// The target, and for each solution the number of the placement on each of its cells, from 1, or else 0.
pub(crate) fn layers(packing: &Packing, layouts: &[Layout]) -> Value {
    let owners = |layout: &Layout| {
        let cells = layout.iter().zip(1..).flat_map(|(&(piece, motion), number)| {
            packing.pieces[piece]
                .cells
                .iter()
                .map(move |&cell| (wrapped(packing.wrap, motion.apply(cell)), number))
        });
        let owners: FxHashMap<Cell, u32> = cells.collect();
        packing.target().map(|cell| owners.get(&cell).copied().unwrap_or(0)).collect_vec()
    };
    json!({
        "outlines": packing.target().map(|cell| outline(packing.grid, cell)).collect_vec(),
        "owners": layouts.iter().map(owners).collect_vec(),
        "isFlat": packing.grid.is_flat(),
        "isCubic": Tile::of(packing.grid) == Tile::Square,
    })
}
