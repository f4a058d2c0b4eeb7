//! Balls that are joined by necks where they touch.
//!
//! The planes between a ball and its twelve neighbours cut its surface into twelve patches. A patch is rings round its
//! middle, and where the neighbour is of the piece its last ring is shared with that.

use super::triangles::{Mesh, Welder};
use crate::geometry::add;
use crate::model::Cell;
use crate::view::scene::space::Space;
use glam::DVec3;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::array::from_fn;

/// From the middle of a patch to where its neck begins, in radians. Its edges are at 30 degrees.
const NECK: f64 = 0.4;

/// Each edge of a patch is cut into so many `parts`.
pub fn surface(space: Space, cells: &[Cell], inset: f64, parts: i32) -> Mesh {
    let (filled, radius) = (FxHashSet::from_iter(cells), 0.5 - inset);
    // A vertex is named by the two balls that it lies on or between, its point on the edge of a patch, and its ring.
    let mut welder = Welder::<([Cell; 2], Cell, i32)>::default();
    for (cell, (step, corners)) in
        cells.iter().flat_map(|&cell| space.faces(cell).into_iter().map(move |face| (cell, face)))
    {
        let (centre, axis, other) = (space.centre(cell), space.centre(step), add(cell, step));
        let edges = corners.iter().circular_tuple_windows();
        let rim = edges.flat_map(|(a, b)| {
            (0..parts).map(move |part| {
                from_fn(|k| (a[k] - 2 * cell[k]) * (parts - part) + (b[k] - 2 * cell[k]) * part)
            })
        });
        let (rim, is_joined): (Vec<Cell>, _) = (rim.collect(), filled.contains(&other));
        let last = if is_joined { 2 } else { (parts + 1) / 2 };
        let mut vertex = |ring: i32, point: Cell| {
            let outward = space.at(point).normalize();
            let (sideways, widest) = (outward.reject_from(axis).normalize(), outward.angle_between(axis));
            let on_ball = |angle: f64| axis * angle.cos() + sideways * angle.sin();
            let (name, at, normal): (_, DVec3, _) = match (ring, is_joined) {
                (0, _) => (([cell; 2], point, 0), radius * outward, outward),
                (2, true) => {
                    let shared = from_fn(|k| point[k] - parts * step[k]);
                    (
                        ([cell.min(other), cell.max(other)], shared, -1),
                        axis / 2.0 + sideways * radius * NECK.sin(),
                        sideways,
                    )
                }
                _ if ring == last => (([cell, other], [0; 3], ring), radius * axis, axis),
                _ => {
                    let normal = on_ball(if is_joined {
                        NECK
                    } else {
                        widest * f64::from(last - ring) / f64::from(last)
                    });
                    (([cell, other], point, ring), radius * normal, normal)
                }
            };
            let number = welder.vertex(name, || centre + at);
            welder.mesh.normals.resize(welder.mesh.points.len(), normal);
            number
        };
        let rings =
            (0..=last).map(|ring| rim.iter().map(|&point| vertex(ring, point)).collect_vec()).collect_vec();
        for (outer, inner) in rings.iter().tuple_windows() {
            for ((&a, &d), (&b, &c)) in outer.iter().zip(inner).circular_tuple_windows() {
                welder.mesh.add_polygon(&[a, b, c, d][..3 + usize::from(c != d)]);
            }
        }
    }
    welder.mesh
}
