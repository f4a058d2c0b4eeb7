//! Triangles that share their vertices.

use glam::DVec3;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// The triangles are anticlockwise from outside.
#[derive(Clone, Default)]
pub struct Mesh {
    pub points: Vec<DVec3>,
    /// One per point if the surface is curved, or none.
    pub normals: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// It must be convex.
    pub fn add_polygon(&mut self, vertices: &[u32]) {
        self.triangles.extend(vertices[1..].windows(2).map(|pair| [vertices[0], pair[0], pair[1]]));
    }

    /// Whether the triangles round each vertex make a single fan.
    pub fn is_manifold(&self) -> bool {
        let wedges = || self.triangles.iter().flat_map(|&[a, b, c]| [((a, b), c), ((b, c), a), ((c, a), b)]);
        let mut next: FxHashMap<(u32, u32), u32> = wedges().collect();
        let (is_simple, mut fans) = (next.len() == 3 * self.triangles.len(), 0);
        for ((hub, mut spoke), _) in wedges() {
            fans += usize::from(next.contains_key(&(hub, spoke)));
            while let Some(following) = next.remove(&(hub, spoke)) {
                spoke = following;
            }
        }
        is_simple && fans == self.points.len()
    }

    pub fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|vertex| self.points[vertex as usize])
    }
}

/// Builds a mesh whose vertices are named by whole numbers, so that they weld exactly.
#[derive(Default)]
pub struct Welder<Name> {
    numbers: FxHashMap<Name, u32>,
    pub mesh: Mesh,
}

impl<Name: Eq + Hash> Welder<Name> {
    pub fn vertex(&mut self, name: Name, point: impl FnOnce() -> DVec3) -> u32 {
        *self.numbers.entry(name).or_insert_with(|| {
            self.mesh.points.push(point());
            self.mesh.points.len() as u32 - 1
        })
    }
}
