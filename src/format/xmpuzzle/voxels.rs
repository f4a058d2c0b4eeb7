//! Where our cells lie in BurrTools' boxes of voxels.

use crate::geometry::Tile;
use crate::model::Cell;

/// One of BurrTools' grids.
#[derive(Clone, Copy)]
pub struct Voxels {
    pub tile: Tile,
    /// Shifts are multiples of this.
    period: i32,
    /// Along so many axes, from x on, the multiples have an even sum.
    even_axes: usize,
}

/// In the order of their numbers.
pub const GRIDS: [Voxels; 5] = [
    Voxels { tile: Tile::Square, period: 1, even_axes: 0 },
    Voxels { tile: Tile::Triangle, period: 1, even_axes: 2 },
    Voxels { tile: Tile::Sphere, period: 1, even_axes: 3 },
    Voxels { tile: Tile::Rhombic, period: 5, even_axes: 0 },
    Voxels { tile: Tile::TetraOcta, period: 3, even_axes: 3 },
];

impl Voxels {
    /// None if the voxel stands for no cell.
    pub fn cell(self, voxel @ [x, y, z]: Cell) -> Option<Cell> {
        // Triangles alternate along x, and point towards +y where x + y is even.
        let third = 1 + (x - y).rem_euclid(2);
        let cell = match self.tile {
            Tile::Triangle => [3 * (x - y).div_euclid(2) + third, 3 * y + third, z],
            Tile::Sphere => voxel,
            tile => tile.cell_at(voxel),
        };
        self.tile.layered().remedy_for(cell).is_none().then_some(cell)
    }

    pub fn voxel(self, cell @ [x, y, z]: Cell) -> Cell {
        match self.tile {
            Tile::Triangle => {
                [2 * x.div_euclid(3) + y.div_euclid(3) + x.rem_euclid(3) - 1, y.div_euclid(3), z]
            }
            Tile::Sphere => cell,
            tile => tile.position(cell).map(|along| along as i32),
        }
    }

    /// The nearest voxel, at or before this one, at which a box may begin. From any other its cells would be different.
    pub fn corner(self, least: Cell) -> Cell {
        let mut periods = least.map(|along| along.div_euclid(self.period));
        periods[0] -= periods[..self.even_axes].iter().sum::<i32>().rem_euclid(2);
        periods.map(|along| along * self.period)
    }
}
