//! Where the cells of each grid stand in a picture.

use super::tilings::{Picture, Tile};
use crate::model::Cell;
use itertools::{Either, iproduct};

impl Tile {
    pub fn picture(self) -> Picture {
        self.tiling().picture
    }

    /// The column, row and layer of a cell.
    pub fn position(self, cell: Cell) -> [i64; 3] {
        let ([x, y, z], period) = (cell.map(i64::from), i64::from(self.tiling().period[0]));
        match self.picture() {
            Picture::Voxels(places) => [x, y, z].map(|along| {
                let whole = (along - i64::from(places[0])).div_euclid(period);
                let within = places.partition_point(|&place| i64::from(place) < along - whole * period);
                whole * places.len() as i64 + within as i64
            }),
            Picture::Staggered => [2 * x + y, y, z],
            Picture::Alternating => [(2 * x + y).div_euclid(3), y.div_euclid(3), z],
            Picture::Stacked => [(x + y - z).div_euclid(2), (x - y - z).div_euclid(2), z],
        }
    }

    /// The inverse of [`Self::position`]. A hexagon also takes the column to its right, and not every voxel is a cell.
    pub fn cell_at(self, position @ [column, row, layer]: Cell) -> Cell {
        match self.picture() {
            Picture::Voxels(places) => position.map(|along| {
                let count = places.len() as i32;
                along.div_euclid(count) * self.tiling().period[0] + places[along.rem_euclid(count) as usize]
            }),
            Picture::Staggered => [(column - row).div_euclid(2), row, layer],
            Picture::Alternating => {
                let y = 3 * row + 2 - (column - row).rem_euclid(2);
                [(3 * column - y) / 2, y, layer]
            }
            Picture::Stacked => [column + row + layer, column - row, layer],
        }
    }

    /// How a picture draws a cell. Since y runs down the page, the triangle that points along it is a `v`.
    pub fn symbol(self, cell: Cell) -> char {
        match self.picture() {
            Picture::Alternating if cell[1].rem_euclid(3) == 1 => 'v',
            Picture::Alternating => '^',
            _ => '#',
        }
    }

    /// The cells of a box of so many periods, by layer, row and column. It leans as the axes of its grid do.
    pub fn block(self, size @ [width, height, depth]: Cell) -> impl Iterator<Item = Cell> {
        let fineness = match self.picture() {
            Picture::Voxels(places) => places.len() as i32,
            Picture::Stacked => 1,
            picture => {
                let (scale, offsets): (_, &[i32]) =
                    if picture == Picture::Alternating { (3, &[1, 2]) } else { (1, &[0]) };
                let cells = iproduct!(0..depth, 0..height, 0..width, offsets);
                return Either::Left(
                    cells.map(move |(z, y, x, offset)| [scale * x + offset, scale * y + offset, z]),
                );
            }
        };
        let ([width, height, depth], grid) = (size.map(|side| side * fineness), self.layered());
        let cells = iproduct!(0..depth, 0..height, 0..width).map(move |(z, y, x)| self.cell_at([x, y, z]));
        Either::Right(cells.filter(move |&cell| grid.remedy_for(cell).is_none()))
    }

    /// The size of the [`Self::block`] that ends with this cell.
    pub fn block_ending(self, last: Cell) -> Cell {
        match self.picture() {
            Picture::Stacked => self.position(last).map(|along| along as i32 + 1),
            Picture::Voxels(places) => {
                self.position(last).map(|along| (along / places.len() as i64) as i32 + 1)
            }
            _ => std::array::from_fn(|axis| last[axis] / self.tiling().period[axis] + 1),
        }
    }
}

/// The ball at these hexagonal coordinates of a hexagonal layer. Each layer lies in the hollows of the one before.
pub fn ball_in_hex_layer([x, y, layer]: Cell) -> Cell {
    [x + y, x + layer, y + layer]
}
