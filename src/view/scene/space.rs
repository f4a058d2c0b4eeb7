//! Where the cells of each grid lie in space, with x to the right, y down and z away from the reader.

use crate::geometry::{Matrix, Tile, add, transform};
use crate::model::{Cell, Grid};
use glam::{DVec3, dvec3};
use itertools::Itertools;

/// A point on a finer grid, on which the corners and the middles of the cells are all whole. Its z is in half layers.
pub type Corner = [i32; 3];

/// Every cell is a prism whose polygon has edges of length 1.
#[derive(Clone, Copy)]
pub struct Space {
    pub tile: Tile,
    /// The height of a prism.
    pub depth: f64,
}

impl Space {
    pub fn of(grid: Grid) -> Self {
        Self { tile: Tile::of(grid), depth: 1.0 }
    }

    /// Where a point of the finer grid lies.
    pub fn between(self, DVec3 { x, y, z }: DVec3) -> DVec3 {
        let root = 3f64.sqrt();
        let [x, y] = match self.tile {
            Tile::Square => [x / 2.0, y / 2.0],
            Tile::Hex => [(x + y / 2.0) / root, y / 2.0],
            Tile::Triangle => [(x + y / 2.0) / 3.0, y * root / 6.0],
        };
        dvec3(x, y, z * self.depth / 2.0)
    }

    pub fn at(self, corner: Corner) -> DVec3 {
        self.between(corner.map(f64::from).into())
    }

    /// The middle of a cell, or the vector of a step.
    pub fn centre(self, cell: Cell) -> DVec3 {
        self.at(self.middle(cell))
    }

    fn middle(self, [x, y, z]: Cell) -> Corner {
        let scale = match self.tile {
            Tile::Square => 2,
            Tile::Hex => 3,
            Tile::Triangle => 1,
        };
        [scale * x, scale * y, 2 * z]
    }

    /// The corner at which each of [`Tile::edges`] ends, half way up the prism.
    pub fn corners(self, cell: Cell) -> Vec<Corner> {
        let edges = self.tile.edges(cell);
        let corner = |k: usize| add(self.middle(cell), add(edges[k].1, edges[(k + 1) % edges.len()].1));
        (0..edges.len()).map(corner).collect()
    }

    /// The step across each face of a cell, and its corners, anticlockwise from outside. The front is first.
    /// A wall begins with its front edge.
    pub fn faces(self, cell: Cell) -> Vec<(Cell, Vec<Corner>)> {
        let corners = self.corners(cell);
        let [front, back] = [-1, 1].map(|z| corners.iter().map(|&at| add(at, [0, 0, z])).collect_vec());
        let mut faces = vec![([0, 0, -1], front.iter().rev().copied().collect()), ([0, 0, 1], back.clone())];
        for (end, &(_, step)) in self.tile.edges(cell).iter().enumerate() {
            let start = (end + corners.len() - 1) % corners.len();
            faces.push((step, vec![front[start], front[end], back[end], back[start]]));
        }
        faces
    }

    /// From the middle of a polygon to its edges.
    pub fn apothem(self) -> f64 {
        self.centre(self.tile.edges([1, 1, 0])[0].1).length() / 2.0
    }

    /// The images of the three axes of space under one of the grid's rotations.
    pub fn axes(self, rotation: &Matrix) -> [DVec3; 3] {
        let down = if self.tile == Tile::Square { [0, 1, 0] } else { [-1, 2, 0] };
        [[1, 0, 0], down, [0, 0, 1]].map(|axis| self.centre(transform(rotation, axis)).normalize())
    }
}

/// A strip along the inside of a polygon's edge, which leaves room for a letter in the middle.
pub fn band(centre: DVec3, [start, end]: [DVec3; 2], outer: f64) -> [DVec3; 4] {
    [(start, outer), (end, outer), (end, 0.44), (start, 0.44)].map(|(to, part)| centre.lerp(to, part))
}

pub fn mean(points: &[DVec3]) -> DVec3 {
    points.iter().sum::<DVec3>() / points.len() as f64
}

/// Along a triangle's normal, and twice its area long.
pub fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

/// The least and the greatest of each coordinate.
pub fn extent(points: impl IntoIterator<Item = DVec3>) -> [DVec3; 2] {
    let boxes = points.into_iter().map(|point| [point; 2]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]).unwrap_or_default()
}

/// A half turn about x, after which y is up and z is towards the reader.
pub fn upright(DVec3 { x, y, z }: DVec3) -> DVec3 {
    dvec3(x, 0.0 - y, 0.0 - z)
}
