//! Puts a scene together from shapes in a puzzle's own space.

use super::mesh;
use super::palette::{INK, Rgb, Swatch, ink_on};
use super::space::{Space, area_vector, extent, mean, upright};
use super::strokes::{Line, lettering, ribbon};
use super::{Body, Frame, Layout, Material, Scene, Surface, Transform};
use crate::model::{Cell, Motion};
use glam::{DVec3, Quat, Vec3};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// How far a body stands back from its cells, so that the seams show.
const INSET: f64 = 0.02;
/// Between one coat of paint and the next, so that they do not flicker.
const COAT: f64 = 0.005;

/// A point on a face of a cell, and the way up that things are drawn there.
#[derive(Clone, Copy)]
pub struct Spot {
    pub at: DVec3,
    pub normal: DVec3,
    pub down: DVec3,
}

pub struct Builder {
    space: Space,
    scene: Scene,
    materials: FxHashMap<(String, Rgb), usize>,
    /// Of the last body, by material.
    surfaces: BTreeMap<usize, Surface>,
    /// The cell of each body that is at its origin, which keeps far coordinates out of single precision.
    anchors: Vec<Cell>,
}

impl Builder {
    pub fn new(space: Space, title: &str) -> Self {
        let scene = Scene { title: title.to_owned(), ..Scene::default() };
        Self { space, scene, materials: FxHashMap::default(), surfaces: BTreeMap::new(), anchors: Vec::new() }
    }

    pub fn material(&mut self, name: &str, colour: Rgb) -> usize {
        *self.materials.entry((name.to_owned(), colour)).or_insert_with(|| {
            self.scene.materials.push(Material { name: name.to_owned(), colour, texture: None });
            self.scene.materials.len() - 1
        })
    }

    /// Starts a body. Paint goes on it until the next.
    pub fn body(&mut self, name: &str, label: &str, cells: &[Cell], material: usize) {
        self.close_body();
        self.anchors.push(cells[0]);
        let origin = self.space.centre(cells[0]);
        let centres = cells.iter().map(|&cell| single(self.space.centre(cell) - origin)).collect();
        self.scene.bodies.push(Body {
            name: name.into(),
            label: label.into(),
            is_lettered: !label.is_empty() && self.space.tile.has_prisms(),
            material: Some(material),
            surfaces: Vec::new(),
            centres,
        });
        let mesh =
            mesh::shown(self.space, cells, if self.space.tile.has_prisms() { INSET } else { INSET / 2.0 });
        let surface = self.surface(material);
        let mut numbers = FxHashMap::default();
        for &triangle in &mesh.triangles {
            let flat = area_vector(mesh.corners(triangle)).normalize();
            let corners = triangle.map(|vertex| {
                let normal = mesh.normals.get(vertex as usize).copied().unwrap_or(flat);
                let direction = normal.to_array().map(|part| (part * 8.0).round() as i8);
                *numbers.entry((vertex, direction)).or_insert_with(|| {
                    surface.positions.push(single(mesh.points[vertex as usize] - origin).into());
                    surface.normals.push(single(normal).into());
                    surface.positions.len() as u32 - 1
                })
            });
            surface.triangles.push(corners);
        }
    }

    fn surface(&mut self, material: usize) -> &mut Surface {
        self.surfaces.entry(material).or_insert_with(|| Surface { material, ..Surface::default() })
    }

    fn close_body(&mut self) {
        if let Some(body) = self.scene.bodies.last_mut() {
            body.surfaces = std::mem::take(&mut self.surfaces).into_values().collect();
        }
    }

    /// Paints a convex polygon that lies on a face of a cell. Higher coats hide lower ones.
    pub fn paint(&mut self, material: usize, polygon: &[DVec3], normal: DVec3, coat: u8) {
        let turn = area_vector([polygon[0], polygon[1], polygon[2]]).dot(normal);
        if turn.abs() < 1e-9 {
            return;
        }
        let origin = self.space.centre(self.anchors.last().copied().unwrap_or_default());
        let lift = COAT * f64::from(coat) - if self.space.tile.has_prisms() { INSET } else { 0.0 };
        let surface = self.surface(material);
        let (first, count) = (surface.positions.len() as u32, polygon.len() as u32);
        surface.positions.extend(polygon.iter().map(|&at| single(at - origin + lift * normal).to_array()));
        surface.normals.extend(polygon.iter().map(|_| single(normal).to_array()));
        let fan = |k: u32| if turn > 0.0 { [first, k, k + 1] } else { [first, k + 1, k] };
        surface.triangles.extend((first + 1..first + count - 1).map(fan));
    }

    pub fn paint_at(&mut self, material: usize, spot: Spot, polygon: &[[f64; 2]], coat: u8) {
        let right = spot.normal.cross(spot.down);
        let points = polygon.iter().map(|&[x, y]| spot.at + x * right + y * spot.down);
        self.paint(material, &points.collect_vec(), spot.normal, coat);
    }

    pub fn draw(&mut self, material: usize, spot: Spot, line: &[[f64; 2]], width: f64, coat: u8) {
        ribbon(line, width).iter().for_each(|polygon| self.paint_at(material, spot, polygon, coat));
    }

    /// Writes a swatch's tag on a patch of its colour.
    pub fn write(&mut self, swatch: &Swatch, spot: Spot, height: f64) {
        let ink = ink_on(swatch.colour);
        let material = self.material(if ink == INK { "Dark letters" } else { "Light letters" }, ink);
        for line in lettering(&swatch.tag) {
            let line: Line = line.iter().map(|point| point.map(|part| part * height)).collect();
            self.draw(material, spot, &line, 0.15 * height, 3);
        }
    }

    /// A frame for each solution, with the middle of the target at the origin.
    pub fn finish(mut self, target: impl Iterator<Item = Cell>, layouts: &[Layout]) -> Scene {
        self.close_body();
        let middle = mean(&extent(target.map(|cell| self.space.centre(cell))));
        for (index, layout) in layouts.iter().enumerate() {
            let placed = layout.iter().map(|&(body, motion)| {
                let shift = single(self.space.centre(motion.apply(self.anchors[body])) - middle);
                (body, Transform { rotation: quaternion(self.space, &motion), shift })
            });
            let caption = Some(format!("Solution {}", index + 1));
            self.scene.frames.push(Frame {
                placed: placed.collect(),
                seconds: index as f32,
                caption,
                slides: Vec::new(),
            });
        }
        self.scene
    }
}

/// In the scene's space.
fn single(point: DVec3) -> Vec3 {
    upright(point).as_vec3()
}

/// In the scene's space.
fn quaternion(space: Space, motion: &Motion) -> Quat {
    let turn = super::quaternion(space.axes(motion));
    Quat::from_vec4(single(turn.xyz().as_dvec3()).extend(turn.w))
}
