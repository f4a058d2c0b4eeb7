//! Solids, textures and motions as plain data, for the glTF writer and the pages.
//!
//! Space is right-handed with y up, and a cell's edge is 1.

pub(crate) mod bed;
mod builder;
mod cubes;
pub(crate) mod mesh;
mod packing;
pub(crate) mod palette;
mod slides;
pub(crate) mod space;
pub(crate) mod strokes;

pub(crate) use cubes::{of_snake, of_stack};
pub(crate) use packing::of_packing;

use crate::model::Motion;
use glam::{DQuat, DVec3, Quat, Vec3};

/// A checked solution: the position of each placed piece, cube or cubie in its puzzle, and its motion.
pub(crate) type Layout = Vec<(usize, Motion)>;

/// Triangles that share a material, anticlockwise seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    /// A position in [`Scene::materials`].
    pub material: usize,
    pub positions: Vec<[f32; 3]>,
    /// Each of length 1.
    pub normals: Vec<[f32; 3]>,
    /// One per position, from the texture's top left corner, or none.
    pub uvs: Vec<[f32; 2]>,
    pub triangles: Vec<[u32; 3]>,
}

#[derive(Clone, Debug)]
pub struct Material {
    pub name: String,
    /// In sRGB.
    pub colour: [u8; 3],
    /// A PNG or JPEG file, which replaces the colour.
    pub texture: Option<Vec<u8>>,
}

/// A rigid part.
#[derive(Clone, Debug)]
pub struct Body {
    /// The user's name for it, which may be any text.
    pub name: String,
    /// A letter or two to show on it.
    pub label: String,
    /// Whether its faces are flat and large enough for the label. If not, only the list of bodies shows it.
    pub is_lettered: bool,
    /// What it is made of under any paint, if that shows.
    pub material: Option<usize>,
    pub surfaces: Vec<Surface>,
    /// The centres of its cells, where the label may go.
    pub centres: Vec<Vec3>,
}

/// A turn, and then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub rotation: Quat,
    pub shift: Vec3,
}

/// One arrangement of the bodies: a solution, or a moment of an animation.
#[derive(Clone, Debug)]
pub struct Frame {
    /// Positions in [`Scene::bodies`], which may repeat unless the scene is animated.
    pub placed: Vec<(usize, Transform)>,
    /// When an animation reaches it. Poses are interpolated in between.
    pub seconds: f32,
    /// Names a frame that is worth stopping at.
    pub caption: Option<String>,
    /// The moves that take a solution apart, if they are known.
    pub slides: Vec<Slide>,
}

/// Some bodies of a frame move in a straight line.
#[derive(Clone, Debug)]
pub struct Slide {
    /// Positions in [`Frame::placed`].
    pub placed: Vec<usize>,
    pub by: Vec3,
    /// They part from the others for good.
    pub is_leaving: bool,
    pub caption: String,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub title: String,
    pub materials: Vec<Material>,
    pub bodies: Vec<Body>,
    pub frames: Vec<Frame>,
    /// Every frame places every body once, in order, and they move from each to the next. Of a quaternion and its
    /// negative, each frame has the one nearer to the last, since some players go the long way round otherwise.
    pub is_animated: bool,
}

/// The rotation that takes the axes to these. Its largest part is positive, which settles the way of a half turn.
pub fn quaternion([x, y, z]: [DVec3; 3]) -> Quat {
    let turn = DQuat::from_rotation_axes(x, y, z).as_quat();
    let largest = turn.to_array().into_iter().max_by(|a, b| a.abs().total_cmp(&b.abs()));
    turn * largest.map_or(1.0, f32::signum)
}
