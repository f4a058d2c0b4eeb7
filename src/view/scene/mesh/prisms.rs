//! The closed surface of a piece that is made of prisms, with every face moved in by the same distance.
//!
//! Each cell is cut into a core, a strip along each edge and a patch at each corner, and each of those into a
//! slab within the layer and a joint between layers. A part is solid if every cell that it comes near is in the
//! piece. So where a part is solid, those nearer a core are too, and no two can touch along a mere edge or point.

use super::triangles::{Mesh, Welder};
use crate::geometry::{add, subtract};
use crate::model::Cell;
use crate::view::scene::space::{Corner, Space};
use glam::DVec3;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::array::from_fn;

/// A corner of the grid, and the edges along which the inset pulls it.
type Vertex = (Corner, Corner);

/// A convex polygon in the middle of a layer, and the cells that must be in the piece for it to be solid.
type Polygon = (Vec<Vertex>, Vec<Cell>);

pub fn surface(space: Space, cells: &[Cell], inset: f64) -> Mesh {
    let filled: FxHashSet<Cell> = cells.iter().copied().collect();
    let pull = i32::from(inset > 0.0);
    let side = inset / if space.is_skew() { 0.75f64.sqrt() } else { 1.0 };
    let (reach, mut welder) = ([side, side, 2.0 * inset / space.depth], Welder::default());
    let mut add_polygon = |vertices: &mut dyn Iterator<Item = &Vertex>| {
        let point = |(corner, pull): Vertex| {
            space
                .between(DVec3::from_array(from_fn(|k| f64::from(corner[k]) + reach[k] * f64::from(pull[k]))))
        };
        let numbers = vertices.map(|&vertex| welder.vertex(vertex, || point(vertex))).collect_vec();
        welder.mesh.add_polygon(&numbers);
    };
    let mut walls = Vec::new();
    for (polygon, needs) in cells.iter().flat_map(|&cell| parts(space, cell, inset > 0.0)) {
        let is_solid = |layer: i32| needs.iter().all(|&cell| filled.contains(&add(cell, [0, 0, layer])));
        if !is_solid(0) {
            continue;
        }
        let level = |side: i32, pull: i32| -> Vec<Vertex> {
            polygon.iter().map(|&(at, by)| (add(at, [0, 0, side]), add(by, [0, 0, pull]))).collect()
        };
        let (front, back) = (level(-1, pull), level(1, -pull));
        if !is_solid(-1) {
            add_polygon(&mut front.iter().rev());
        }
        if !is_solid(1) {
            add_polygon(&mut back.iter());
        } else if pull > 0 {
            walls.extend(walls_between(&back, &level(1, pull)));
        }
        walls.extend(walls_between(&front, &back));
    }
    // Between two solid parts a wall occurs twice, once in each direction.
    let feet: FxHashSet<[Vertex; 2]> = walls.iter().map(|wall| [wall[0], wall[1]]).collect();
    for wall in walls.iter().filter(|wall| !feet.contains(&[wall[1], wall[0]])) {
        add_polygon(&mut wall.iter());
    }
    welder.mesh
}

fn walls_between(front: &[Vertex], back: &[Vertex]) -> Vec<[Vertex; 4]> {
    let wall = |a: usize, b: usize| [front[a], front[b], back[b], back[a]];
    (0..front.len()).map(|a| wall(a, (a + 1) % front.len())).collect()
}

fn parts(space: Space, cell: Cell, is_inset: bool) -> Vec<Polygon> {
    let (corners, edges) = (space.corners(cell), space.tile.edges(cell));
    if !is_inset {
        return vec![(corners.iter().map(|&corner| (corner, [0; 3])).collect(), vec![cell])];
    }
    let count = corners.len();
    let rhombus = |k: usize| -> [Vertex; 4] {
        let [ahead, behind] = [1, count - 1].map(|by| subtract(corners[(k + by) % count], corners[k]));
        [[0; 3], ahead, add(ahead, behind), behind].map(|pull| (corners[k], pull))
    };
    let mut parts = vec![((0..count).map(|k| rhombus(k)[2]).collect(), vec![cell])];
    for (k, next) in (0..count).map(|k| (k, (k + 1) % count)) {
        let ([tip, ahead, inner, behind], [_, _, far_inner, far_behind]) = (rhombus(k), rhombus(next));
        let [before, after] = [k, next].map(|edge| add(cell, edges[edge].1));
        parts.push((vec![ahead, far_behind, far_inner, inner], vec![cell, after]));
        let around = cells_round(space, cell, corners[k]);
        if count == 3 {
            // The far half is out of reach of the three triangles opposite.
            parts.push((vec![ahead, inner, behind], vec![cell, before, after]));
            parts.push((vec![tip, ahead, behind], around));
        } else {
            parts.push((vec![tip, ahead, inner, behind], around));
        }
    }
    parts
}

fn cells_round(space: Space, first: Cell, corner: Corner) -> Vec<Cell> {
    let next = |&cell: &Cell| {
        let edge = space.corners(cell).iter().position(|&end| end == corner)?;
        Some(add(cell, space.tile.edges(cell)[edge].1)).filter(|&next| next != first)
    };
    std::iter::successors(Some(first), next).collect()
}
