//! Pictures on the faces of a cube.

use super::building::BuildStep;
use super::{Cell, Face, Side};
use std::ops::Range;

/// One unit square of a piece, and what it shows. Everything is in the piece's own coordinates, in which a
/// cell reaches from its coordinates to those plus one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facelet {
    pub piece: String,
    pub copy: u32,
    pub cell: Cell,
    pub normal: Cell,
    /// A position in [`Table::assemblies`], or none for the filler.
    pub picture: Option<usize>,
    /// Anticlockwise, seen from outside. Our own tables begin at the sticker's top left.
    pub corners: [Cell; 4],
    /// For each corner, from the texture's top left, in parts of [`Table::uv_scale`].
    pub uvs: [[i32; 2]; 4],
}

/// The assembly that shows a picture.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assembly {
    pub face: Face,
    /// The side of the cube that the picture's top edge lies on.
    pub up: Side,
}

/// All the paint on a set of pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// The width of a texture, which is the edge of the cube.
    pub uv_scale: i32,
    pub assemblies: Vec<Assembly>,
    pub facelets: Vec<Facelet>,
}

/// The name of a picture's material, or of the filler's.
pub fn material(picture: Option<usize>) -> String {
    picture.map_or("FaceX".into(), |picture| format!("Face{picture}"))
}

/// A square image file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    pub bytes: Vec<u8>,
    /// `png` or `jpeg`.
    pub format: &'static str,
}

/// One physical piece.
#[derive(Clone, Debug)]
pub struct PhysicalPiece {
    pub piece: String,
    pub copy: u32,
    pub cells: Vec<Cell>,
    /// Positions in [`Table::facelets`].
    pub facelets: Range<usize>,
}

/// A part in a cube that begins at the origin and shows its picture toward +z, with y up.
#[derive(Clone, Debug)]
pub struct Posed {
    /// A position in [`Design::parts`].
    pub part: usize,
    pub rotation: [[i32; 3]; 3],
    pub cells: Vec<Cell>,
}

/// Why there is no order of straight moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    /// Every position that the pieces can reach was tried.
    Interlocked,
    /// The positions were too many to try.
    Unsettled,
}

/// An assembly, and how it comes apart.
#[derive(Clone, Debug)]
pub struct Build {
    pub posed: Vec<Posed>,
    pub steps: Result<Vec<BuildStep>, Stuck>,
}

/// All that a maker needs but the pictures.
#[derive(Clone, Debug)]
pub struct Design {
    pub table: Table,
    pub parts: Vec<PhysicalPiece>,
    /// One per assembly.
    pub builds: Vec<Build>,
}

/// The side that is on top when another is looked at. A model's y runs down the page.
pub fn usual_up(side: Side) -> Side {
    let [.., minus_y, plus_z, _] = Side::ALL;
    if side.axis() == 1 { plus_z } else { minus_y }
}

/// The rotation that takes `front` to +z and `up` to +y. Its rows are right, up and front.
pub fn upright(front: Cell, up: Cell) -> [Cell; 3] {
    [[(1, 2), (2, 0), (0, 1)].map(|(a, b)| up[a] * front[b] - up[b] * front[a]), up, front]
}
