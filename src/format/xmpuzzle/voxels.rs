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
    pub fn cell(self, [x, y, z]: Cell) -> Cell {
        let third = 1 + (x - y).rem_euclid(2);
        match self {
            Self::Cubes => [x, y, z],
            Self::Prisms => [3 * (x - y).div_euclid(2) + third, 3 * y + third, z],
        }
    }

    pub fn voxel(self, [x, y, z]: Cell) -> Cell {
        match self {
            Self::Cubes => [x, y, z],
            Self::Prisms => [2 * x.div_euclid(3) + y.div_euclid(3) + x.rem_euclid(3) - 1, y.div_euclid(3), z],
        }
    }
}
