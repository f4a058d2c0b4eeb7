//! The painted pieces, and the animation that builds each picture in turn.

use super::Artwork;
use super::choreography::{Extent, Wall, vector};
use crate::geometry::{IDENTITY, Matrix};
use crate::model::Cell;
use crate::model::paint::{Build, material};
use crate::view::scene::{Body, Frame, Material, Scene, Surface, Transform};
use glam::{Quat, Vec3};
use std::collections::BTreeMap;

/// Seconds for which a picture stands still.
const HOLD: f32 = 2.0;
/// Seconds in which the parked pieces turn.
const TURN: f32 = 0.75;
/// Seconds for a move: at least, and for each cell of its length.
const MOVE: (f32, f32) = (0.15, 0.03);
/// Seconds for the cut to an assembly that no moves build, well within one frame of a film.
const CUT: f32 = 0.001;

impl Artwork<'_> {
    /// It ends as it began, so that it can loop.
    pub fn scene(&self) -> Scene {
        let materials = self.textures().map(|(picture, texture)| Material {
            name: material(picture),
            colour: [255; 3],
            texture: Some(texture.bytes.clone()),
        });
        Scene {
            title: self.title.into(),
            materials: materials.collect(),
            bodies: (0..self.design.parts.len()).map(|part| self.body(part)).collect(),
            frames: self.frames(),
            is_animated: true,
        }
    }

    /// Its origin is the centre of its box, so that it turns on the spot.
    fn body(&self, part: usize) -> Body {
        let cells = &self.design.parts[part].cells;
        let centre = Extent::of(cells.iter().copied(), 0.0).centre();
        let point = |at: Cell| vector(at) - centre;
        let mut surfaces = BTreeMap::new();
        for facelet in self.facelets(part) {
            let material = facelet.picture.unwrap_or(self.design.builds.len());
            let surface =
                surfaces.entry(material).or_insert_with(|| Surface { material, ..Surface::default() });
            let first = surface.positions.len() as u32;
            surface.positions.extend(facelet.corners.map(|at| point(at).to_array()));
            surface.normals.extend([vector(facelet.normal).to_array(); 4]);
            surface.uvs.extend(facelet.uvs.map(|uv| uv.map(|along| along as f32 / self.edge() as f32)));
            surface.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
        }
        Body {
            name: self.name(part),
            label: self.labels[part].clone(),
            is_lettered: true,
            material: None,
            surfaces: surfaces.into_values().collect(),
            centres: cells.iter().map(|&cell| point(cell) + 0.5).collect(),
        }
    }

    fn frames(&self) -> Vec<Frame> {
        let (wall, builds) = (Wall::new(self.design), &self.design.builds);
        let mut film = Film(Vec::new());
        // The first picture comes round again, to close the loop.
        for (visit, build) in builds.iter().chain(builds.first()).enumerate() {
            let moments = wall.moments(build);
            let mut turns = vec![IDENTITY; wall.places.len()];
            build.posed.iter().for_each(|posed| turns[posed.part] = posed.rotation);
            if visit == 0 {
                film.add(0.0, &turns, &moments[0]);
            } else {
                film.add(TURN, &turns, &wall.places);
                moments.windows(2).rev().for_each(|pair| film.add(seconds(build, pair), &turns, &pair[0]));
            }
            if visit < builds.len() {
                let remark =
                    if build.steps.is_ok() { "" } else { " (no straight moves were found that build it)" };
                film.caption(format!("Picture {}{remark}", visit + 1));
                film.add(HOLD, &turns, &moments[0]);
                moments.windows(2).for_each(|pair| film.add(seconds(build, pair), &turns, &pair[1]));
            }
        }
        film.0
    }
}

/// The time between two moments.
fn seconds(build: &Build, pair: &[Vec<Vec3>]) -> f32 {
    let distances = pair[0].iter().zip(&pair[1]).map(|(&from, &to)| from.distance(to));
    if build.steps.is_ok() { MOVE.0 + MOVE.1 * distances.fold(0.0, f32::max) } else { CUT }
}

struct Film(Vec<Frame>);

impl Film {
    fn add(&mut self, seconds: f32, turns: &[Matrix], centres: &[Vec3]) {
        let last = self.0.last();
        let pose = |(body, (turn, &shift)): (usize, (&Matrix, &Vec3))| {
            let rotation = quaternion(turn);
            let before = last.map_or(rotation, |last| last.placed[body].1.rotation);
            // Of a quaternion and its negative, the nearer to the last gives the shorter turn.
            let rotation = if before.dot(rotation) < 0.0 { -rotation } else { rotation };
            (body, Transform { rotation, shift })
        };
        let placed = turns.iter().zip(centres).enumerate().map(pose).collect();
        let seconds = last.map_or(0.0, |last| (last.seconds + seconds).max(last.seconds.next_up()));
        self.0.push(Frame { placed, seconds, caption: None, slides: Vec::new() });
    }

    fn caption(&mut self, caption: String) {
        if let Some(last) = self.0.last_mut() {
            last.caption = Some(caption);
        }
    }
}

fn quaternion(rotation: &Matrix) -> Quat {
    let axes = [0, 1, 2].map(|axis| rotation.map(|row| f64::from(row[axis])).into());
    crate::view::scene::quaternion(axes)
}
