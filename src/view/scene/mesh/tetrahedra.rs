//! The surface of a piece that is made of tetrahedra.

use super::triangles::{Mesh, Welder};
use crate::geometry::{add, corners};
use crate::model::Cell;
use crate::view::scene::space::{Corner, Space, area_vector};
use glam::DVec3;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// So near to a corner, an edge or a face, no other face is nearer than its own.
const NEAR: f64 = 1.0 / 64.0;

fn outer_faces(space: Space, cells: &[Cell]) -> Vec<Vec<Corner>> {
    let filled = FxHashSet::from_iter(cells);
    let faces = cells
        .iter()
        .flat_map(|&cell| space.faces(cell).into_iter().map(move |(step, face)| (add(cell, step), face)));
    faces.filter(|(across, _)| !filled.contains(across)).map(|(_, face)| face).collect()
}

/// The outer faces, with each corner drawn inward.
pub fn faces(space: Space, cells: &[Cell], inset: f64) -> Mesh {
    let mut welder = Welder::default();
    for face in outer_faces(space, cells) {
        let numbers = face.iter().map(|&corner| welder.vertex(corner, || space.at(corner))).collect_vec();
        welder.mesh.add_polygon(&numbers);
    }
    let mut mesh = welder.mesh;
    let mut outward = vec![DVec3::ZERO; mesh.points.len()];
    for &triangle in &mesh.triangles {
        let normal = area_vector(mesh.corners(triangle)).normalize();
        triangle.iter().for_each(|&vertex| outward[vertex as usize] += normal);
    }
    mesh.points
        .iter_mut()
        .zip(outward)
        .for_each(|(point, outward)| *point -= inset * outward.normalize_or_zero());
    mesh
}

/// The points at a distance from the outside, by marching tetrahedra on the barycentric subdivision. Such a surface
/// never touches itself, however the cells do.
pub fn level_set(space: Space, cells: &[Cell], inset: f64) -> Mesh {
    // Twelve times the middle of a corner, an edge, a face or a cell is whole, and so names it.
    let middle = |corners: &[Corner]| {
        corners.iter().copied().fold([0; 3], add).map(|sum| sum * (12 / corners.len() as i32))
    };
    let at = |middle: Corner| space.at(middle) / 12.0;
    let mut faces_round = FxHashMap::<Corner, Vec<[DVec3; 3]>>::default();
    for face in outer_faces(space, cells) {
        for part in face.iter().copied().powerset().skip(1) {
            faces_round.entry(middle(&part)).or_default().push([0, 1, 2].map(|k| space.at(face[k])));
        }
    }
    let mut welder = Welder::default();
    for order in cells.iter().flat_map(|&cell| corners(space.tile.layered(), cell).permutations(4)) {
        let chain = [1, 2, 3, 4].map(|count| middle(&order[..count]));
        let crossings: &[(usize, usize)] =
            match chain.iter().filter(|middle| faces_round.contains_key(*middle)).count() {
                0 => continue,
                1 => &[(0, 1), (0, 2), (0, 3)],
                2 => &[(0, 2), (0, 3), (1, 3), (1, 2)],
                _ => &[(0, 3), (1, 3), (2, 3)],
            };
        let crossing = |&(outer, inner): &(usize, usize)| {
            welder.vertex((chain[outer], chain[inner]), || {
                let (from, to) = (at(chain[outer]), at(chain[inner]));
                let distances =
                    faces_round[&chain[outer]].iter().map(|&face| distance(from.lerp(to, NEAR), face));
                from.lerp(to, inset * NEAR / distances.fold(f64::INFINITY, f64::min))
            })
        };
        let mut numbers = crossings.iter().map(crossing).collect_vec();
        if area_vector([1, 2, 3].map(|k| at(chain[k]))).dot(at(chain[0]) - at(chain[3])) < 0.0 {
            numbers.reverse();
        }
        welder.mesh.add_polygon(&numbers);
    }
    welder.mesh
}

fn distance(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let (normal, edges) = (area_vector([a, b, c]).normalize(), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0) {
        return (point - a).dot(normal).abs();
    }
    let to_edge = |(from, to): (DVec3, DVec3)| {
        point.distance(
            from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)),
        )
    };
    edges.into_iter().map(to_edge).fold(f64::INFINITY, f64::min)
}
