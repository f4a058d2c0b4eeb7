//! The grids, and which coordinates name their cells.

/// The coordinates of a cell. [`Grid`] says what they mean.
pub type Cell = [i32; 3];

/// The shape of the cells. On the flat grids z is always 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grid {
    /// Squares.
    Square,
    /// Cubes.
    Cube,
    /// Hexagons, with x and y along axes 60 degrees apart.
    Hex,
    /// Triangles, each named by three times its centre on the axes of [`Grid::Hex`]: x and y leave the same
    /// remainder, 1 or 2, when divided by 3.
    Triangle,
    /// Layers of hexagonal prisms, stacked along z.
    HexLayers,
    /// Layers of triangular prisms, stacked along z.
    TriangleLayers,
    /// Close-packed balls, at the points whose coordinates have an even sum. Each z is a square layer.
    Sphere,
    /// Cubes of edge 8 round the multiples of 8, each cut into 24 tetrahedra. A cell is named by its centre, which
    /// lies 0, 2 and 3 from that of its cube along the axes, in any order and direction.
    Rhombic,
    /// Cubes of edge 4 between the multiples of 4, each cut into a regular tetrahedron and four eighths of octahedra. A
    /// cell is named by its centre: that of its cube, or 1 along each axis from a corner whose sum is no multiple of 8.
    TetraOcta,
}

impl Grid {
    /// Every grid.
    pub const ALL: &[Self] = &[
        Self::Square,
        Self::Cube,
        Self::Hex,
        Self::Triangle,
        Self::HexLayers,
        Self::TriangleLayers,
        Self::Sphere,
        Self::Rhombic,
        Self::TetraOcta,
    ];

    /// The name that model files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Cube => "cube",
            Self::Hex => "hex",
            Self::Triangle => "triangle",
            Self::HexLayers => "hex-layers",
            Self::TriangleLayers => "triangle-layers",
            Self::Sphere => "sphere",
            Self::Rhombic => "rhombic",
            Self::TetraOcta => "tetra-octa",
        }
    }

    /// How a cell is written, if these coordinates name none. The layer of a flat grid is not looked at.
    pub(crate) fn remedy_for(self, cell: Cell) -> Option<&'static str> {
        let within = |period: i32| cell.map(|along| along.rem_euclid(period));
        let (is_cell, remedy) = match self {
            Self::Square | Self::Cube | Self::Hex | Self::HexLayers => return None,
            Self::Triangle | Self::TriangleLayers => (
                matches!(within(3), [1, 1, _] | [2, 2, _]),
                "write a triangle as three times its centre: `[3x+1, 3y+1]` or `[3x+2, 3y+2]`",
            ),
            Self::Sphere => (
                within(2).iter().sum::<i32>() % 2 == 0,
                "the coordinates of a ball have an even sum, so `[0, 0, 0]` touches `[1, 1, 0]`; or draw it as a picture",
            ),
            Self::Rhombic => (
                [0, 2, 3]
                    .iter()
                    .all(|distance| within(8).map(|along| along.min(8 - along)).contains(distance)),
                "write a cell as 8 times its cube, plus or minus 0, 2 and 3 in any order, such as `[3, 2, 0]`",
            ),
            Self::TetraOcta => (
                within(4) == [2; 3]
                    || within(2) == [1; 3]
                        && within(8).iter().map(|along| (along + 1) / 4).sum::<i32>() % 2 == 1,
                "write a cell as its centre in cubes of edge 4: `[2, 2, 2]` for a tetrahedron, or `[3, 1, 1]` for an eighth of an octahedron",
            ),
        };
        (!is_cell).then_some(remedy)
    }

    /// Whether straight slides are defined on it.
    pub(crate) fn has_slides(self) -> bool {
        !matches!(self, Self::Sphere | Self::Rhombic | Self::TetraOcta)
    }

    /// Whether the cells lie in one plane.
    pub fn is_flat(self) -> bool {
        matches!(self, Self::Square | Self::Hex | Self::Triangle)
    }
}
