//! Where the cells of each grid lie in space, with x to the right, y down and z away from the reader.

use crate::geometry::{self, Form, Tile, add, sides, subtract};
use crate::model::{Cell, Grid, Motion};
use glam::{DMat3, DVec3, dvec3};
use itertools::Itertools;
use std::array::from_fn;

/// A point on a finer grid, on which the corners and the middles of the cells are all whole.
pub type Corner = [i32; 3];

/// A prism's polygon has edges of length 1, and so do a ball's diameter and the cube that tetrahedra are cut from.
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

    pub fn form(self) -> Form {
        self.tile.tiling().form
    }

    /// Whether x and y are 60 degrees apart.
    pub fn is_skew(self) -> bool {
        self.tile.tiling().turn.is_some()
    }

    /// Where a point of the finer grid lies.
    pub fn between(self, point @ DVec3 { x, y, z }: DVec3) -> DVec3 {
        match self.form() {
            Form::Prisms { edge_squared, .. } => {
                let edge = f64::from(edge_squared).sqrt();
                let [x, y] = if self.is_skew() { [x + y / 2.0, y * 0.75f64.sqrt()] } else { [x, y] };
                dvec3(x / edge, y / edge, z * self.depth / 2.0)
            }
            // The square layers lie on a table, the first at the bottom.
            Form::Balls => dvec3(x + y, -z * 2f64.sqrt(), y - x) / 4.0,
            Form::Tetrahedra(_) => point / f64::from(self.tile.tiling().period[0]),
        }
    }

    pub fn at(self, corner: Corner) -> DVec3 {
        self.between(corner.map(f64::from).into())
    }

    /// The middle of a cell, or the vector of a step.
    pub fn centre(self, cell: Cell) -> DVec3 {
        self.at(self.middle(cell))
    }

    fn middle(self, cell @ [x, y, z]: Cell) -> Corner {
        match self.form() {
            Form::Prisms { fineness, .. } => [fineness * x, fineness * y, 2 * z],
            Form::Balls => [2 * x, 2 * y, 2 * z],
            Form::Tetrahedra(_) => cell,
        }
    }

    /// The corner at which each of [`Tile::edges`] ends, half way up the prism.
    pub fn corners(self, cell: Cell) -> Vec<Corner> {
        let edges = self.tile.edges(cell);
        let corner = |k: usize| add(self.middle(cell), add(edges[k].1, edges[(k + 1) % edges.len()].1));
        (0..edges.len()).map(corner).collect()
    }

    /// The step across each face of a cell, and its corners, anticlockwise from outside. A ball has the faces of the
    /// space that is nearer to it than to any other. Of a prism the front is first, and a wall begins with its front edge.
    pub fn faces(self, cell: Cell) -> Vec<(Cell, Vec<Corner>)> {
        let grid = self.tile.layered();
        let corners = |number: usize, step: Cell| match self.form() {
            Form::Balls => {
                let (middle, flat) =
                    (add(self.middle(cell), step), step.iter().position(|&along| along == 0).unwrap_or(0));
                let across: Cell = from_fn(|axis| i32::from(axis == flat));
                let along: Cell =
                    from_fn(|axis| if axis == (flat + 1) % 3 { step[axis] } else { -step[axis] });
                vec![
                    add(middle, along),
                    add(middle, across),
                    subtract(middle, along),
                    subtract(middle, across),
                ]
            }
            _ => geometry::corners(grid, cell)
                .enumerate()
                .filter(|one| one.0 != number)
                .map(|one| one.1)
                .collect_vec(),
        };
        let face = |(number, (_, step)): (usize, (_, Cell))| {
            let mut corners = corners(number, step);
            if area_vector([0, 1, 2].map(|k| self.at(subtract(corners[k], corners[0]))))
                .dot(self.centre(step))
                < 0.0
            {
                corners.reverse();
            }
            (step, corners)
        };
        if self.tile.has_prisms() {
            self.prism_faces(cell)
        } else {
            sides(grid, cell).enumerate().map(face).collect()
        }
    }

    fn prism_faces(self, cell: Cell) -> Vec<(Cell, Vec<Corner>)> {
        let corners = self.corners(cell);
        let [front, back] = [-1, 1].map(|z| corners.iter().map(|&at| add(at, [0, 0, z])).collect_vec());
        let mut faces = vec![([0, 0, -1], front.iter().rev().copied().collect()), ([0, 0, 1], back.clone())];
        for (end, &(_, step)) in self.tile.edges(cell).iter().enumerate() {
            let start = (end + corners.len() - 1) % corners.len();
            faces.push((step, vec![front[start], front[end], back[end], back[start]]));
        }
        faces
    }

    /// From the middle of a prism's polygon to its edges. For other cells it is half the unit.
    pub fn apothem(self) -> f64 {
        self.tile.edges([1, 1, 0]).first().map_or(1.0, |edge| self.centre(edge.1).length()) / 2.0
    }

    /// The images of the three axes of space under one of the grid's motions.
    pub fn axes(self, motion: &Motion) -> [DVec3; 3] {
        let of_cells = |cells: [Cell; 3]| {
            DMat3::from_cols(self.centre(cells[0]), self.centre(cells[1]), self.centre(cells[2]))
        };
        let images = of_cells(from_fn(|axis| motion.rotation.map(|row| row[axis])));
        let turn = images * of_cells(geometry::IDENTITY).inverse() / f64::from(motion.divisor());
        // Rounding keeps the last bits of the arithmetic out of the files.
        [turn.x_axis, turn.y_axis, turn.z_axis].map(|axis| (axis * 1e12).round() / 1e12 + 0.0)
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
