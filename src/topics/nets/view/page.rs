//! The page of a map and the nets of the cube.

use super::trail::trail;
use crate::model::net::{Folding, NetMap, Walk};
use crate::view::page::document::document;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

/// A map cut into squares, and whether they fold.
pub(crate) struct Sheet {
    pub map: NetMap,
    /// The cells along the side of a square.
    pub side: usize,
    /// The row and column of each square's top left cell, in reading order.
    pub corners: Vec<(usize, usize)>,
    pub folding: Option<Folding>,
    /// What `fold --json` prints.
    pub verdict: Value,
}

pub(crate) struct Nets {
    pub own: Sheet,
    pub walk: Option<Walk>,
    pub flat_password: Option<u64>,
    /// Every fixed hexomino, against the top and the left of its map.
    pub hexominoes: Vec<Sheet>,
    /// Each net's family and its position among the hexominoes.
    pub cube_nets: Vec<(String, usize)>,
}

pub(crate) fn net(nets: &Nets) -> String {
    let data = json!({
        "title": "Folding a net",
        "own": sheet(&nets.own),
        "walk": nets.walk.as_ref().map(trail),
        "flatPassword": nets.flat_password,
        "hexominoes": nets.hexominoes.iter().map(sheet).collect_vec(),
        "cubeNets": nets.cube_nets,
    });
    let scripts = [
        include_str!("js/net-tables.js"),
        include_str!("js/net-drawing.js"),
        include_str!("js/net-hinges.js"),
        include_str!("js/net-picker.js"),
        include_str!("js/net-page.js"),
    ];
    document(include_str!("html/net.html"), &scripts, &data)
}

fn sheet(sheet: &Sheet) -> Value {
    // Where squares form a ring, the hinges decide which collide. `fold` lays its own out from the first square.
    let root = if sheet.folding.is_some() { middle_square(&sheet.corners) } else { 0 };
    json!({
        "rows": sheet.map.rows(),
        "side": sheet.side,
        "corners": sheet.corners,
        "root": root,
        "hinges": hinges(sheet, root),
        "verdict": sheet.verdict,
    })
}

/// The square that stays still while the others fold round it.
fn middle_square(corners: &[(usize, usize)]) -> usize {
    let (rows, columns) = corners.iter().fold((0, 0), |sum, corner| (sum.0 + corner.0, sum.1 + corner.1));
    let off_centre = |&(row, column): &(usize, usize)| {
        (row * corners.len()).abs_diff(rows) + (column * corners.len()).abs_diff(columns)
    };
    corners.iter().position_min_by_key(off_centre).unwrap_or(0)
}

/// A tree from the root: a square, its side (clockwise from right), the square beyond, and whether it bends.
/// Six squares that do not fold bend everywhere, which shows the collision.
fn hinges(sheet: &Sheet, root: usize) -> Vec<(usize, usize, usize, bool)> {
    let mut unreached: FxHashMap<_, usize> = sheet.corners.iter().copied().zip(0..).collect();
    unreached.remove(&sheet.corners[root]);
    let bends = |from: usize, to: usize| match &sheet.folding {
        Some(folding) => folding.faces[from].normal != folding.faces[to].normal,
        None => sheet.corners.len() == 6,
    };
    let (mut hinges, mut next, mut done) = (Vec::new(), Some(root), 0);
    while let Some(square) = next {
        let ((row, column), step) = (sheet.corners[square], sheet.side);
        let (left, above) = (column.wrapping_sub(step), row.wrapping_sub(step));
        for (side, corner) in
            [(row, column + step), (row + step, column), (row, left), (above, column)].iter().enumerate()
        {
            hinges
                .extend(unreached.remove(corner).map(|beyond| (square, side, beyond, bends(square, beyond))));
        }
        next = hinges.get(done).map(|&(_, _, beyond, _)| beyond);
        done += 1;
    }
    hinges
}
