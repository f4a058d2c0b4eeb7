//! The closed surface of a piece on any grid, moved in by a distance.

mod balls;
mod prisms;
mod tetrahedra;
mod triangles;

pub use triangles::Mesh;

use super::space::Space;
use crate::geometry::Form;
use crate::model::Cell;

/// An inset that parts cells which only touch, and that single precision still resolves.
const HAIR: f64 = 0.0005;

/// One that is watertight. With no inset, a piece whose surface would touch itself gets one of a hair.
pub fn printed(space: Space, cells: &[Cell], inset: f64) -> Mesh {
    let build = |inset: f64| match space.form() {
        Form::Prisms { .. } => prisms::surface(space, cells, inset),
        Form::Balls => balls::surface(space, cells, inset, 6),
        Form::Tetrahedra(_) if inset == 0.0 => tetrahedra::faces(space, cells, 0.0),
        Form::Tetrahedra(_) => tetrahedra::level_set(space, cells, inset),
    };
    let exact = (inset == 0.0).then(|| build(0.0)).filter(Mesh::is_manifold);
    exact.unwrap_or_else(|| build(inset.max(HAIR)))
}

/// One that only has to look right, with fewer triangles.
pub fn shown(space: Space, cells: &[Cell], inset: f64) -> Mesh {
    match space.form() {
        Form::Prisms { .. } => prisms::surface(space, cells, inset),
        Form::Balls => balls::surface(space, cells, inset, 3),
        Form::Tetrahedra(_) => tetrahedra::faces(space, cells, inset),
    }
}

/// The most cells whose surfaces are built for one file.
pub fn most_cells(space: Space) -> usize {
    if space.tile.has_prisms() { 100_000 } else { 10_000 }
}
