//! Where a body's letter is printed: on each flat face, straight out from the centre of its cell.

use crate::view::scene::Surface;
use glam::Vec3;
use itertools::Itertools;

/// A larger body has letters on only some of its cells.
const MOST_CELLS: usize = 256;
/// From a cell's centre, its own faces are nearer than this, and a cube's bevels are further.
const REACH: f32 = 0.58;

/// The middle and the normal of each letter.
pub(super) fn spots(surface: &Surface, centres: &[Vec3]) -> Vec<[Vec3; 2]> {
    let stride = centres.len().div_ceil(MOST_CELLS).max(1);
    let hits = surface.triangles.iter().flat_map(|triangle| {
        let corners = triangle.map(|corner| Vec3::from(surface.positions[corner as usize]));
        centres.iter().step_by(stride).filter_map(move |&centre| foot(corners, centre))
    });
    // The middle of a square lies on both of its triangles.
    hits.unique_by(|[middle, _]| middle.to_array().map(|part| (part * 64.0).round() as i64)).collect()
}

/// The foot of the perpendicular from a point just behind a triangle, and the triangle's normal.
fn foot([a, b, c]: [Vec3; 3], point: Vec3) -> Option<[Vec3; 2]> {
    let normal = (b - a).cross(c - a).normalize();
    let depth = (a - point).dot(normal);
    let is_left = |(from, to): (Vec3, Vec3)| (to - from).cross(point - from).dot(normal) > -1e-4;
    let is_inside = (0.0..REACH).contains(&depth) && [(a, b), (b, c), (c, a)].into_iter().all(is_left);
    is_inside.then(|| [point + depth * normal, normal])
}
