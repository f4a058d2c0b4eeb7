//! Where our cells lie in BurrTools' boxes of voxels.

use crate::model::Cell;

/// The two of BurrTools' grids that we have too, with their numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Voxels {
    Cubes = 0,
    /// Triangles alternate along x, and point towards +y where x + y is even.
    Prisms = 1,
}

impl Voxels {
    pub fn voxel(self, [x, y, z]: Cell) -> Cell {
        match self {
            Self::Cubes => [x, y, z],
            Self::Prisms => [2 * x.div_euclid(3) + y.div_euclid(3) + x.rem_euclid(3) - 1, y.div_euclid(3), z],
        }
    }
}
