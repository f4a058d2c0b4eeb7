//! Solids, textures and motions as plain data, for the glTF writer and the pages.
//!
//! Space is right-handed with y up, and a cell's edge is 1.

pub(crate) mod bed;
mod builder;
mod cubes;
mod mesh;
mod packing;
pub(crate) mod palette;
pub(crate) mod space;
pub(crate) mod strokes;

pub(crate) use cubes::{of_snake, of_stack};
pub(crate) use packing::of_packing;

use crate::model::Motion;

/// A checked solution: the position of each placed piece, cube or cubie in its puzzle, and its motion.
pub(crate) type Layout = Vec<(usize, Motion)>;

/// Triangles that share a material, anticlockwise seen from outside.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    /// A position in [`Scene::materials`].
    pub material: usize,
    pub positions: Vec<[f32; 3]>,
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
    pub surfaces: Vec<Surface>,
    /// The centres of its cells, where the label may go.
    pub centres: Vec<[f32; 3]>,
}

/// A turn, as the unit quaternion `[x, y, z, w]`, and then a shift.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub rotation: [f32; 4],
    pub shift: [f32; 3],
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
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub title: String,
    pub materials: Vec<Material>,
    pub bodies: Vec<Body>,
    pub frames: Vec<Frame>,
    /// Every frame places every body once, in order, and they move from each to the next.
    pub is_animated: bool,
}

/// The unit quaternion of the rotation that takes the axes to these.
///
/// The products of its parts are sums of the matrix's entries. The row of the largest is the exactest.
pub fn quaternion([[xx, yx, zx], [xy, yy, zy], [xz, yz, zz]]: [[f64; 3]; 3]) -> [f64; 4] {
    let products = [
        [1.0 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
        [xy + yx, 1.0 - xx + yy - zz, yz + zy, xz - zx],
        [xz + zx, yz + zy, 1.0 - xx - yy + zz, yx - xy],
        [zy - yz, xz - zx, yx - xy, 1.0 + xx + yy + zz],
    ];
    let largest = (0..4).max_by(|&a, &b| products[a][a].total_cmp(&products[b][b])).unwrap_or(3);
    products[largest].map(|part| part / (2.0 * products[largest][largest].sqrt()))
}
