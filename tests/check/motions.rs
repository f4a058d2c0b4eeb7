use crate::check::motion::{allowed, apply, rotations};
use crate::model::{Grid, Motion, Packing, Piece};

#[test]
fn each_grid_has_the_rotation_group_that_it_should() {
    let unit = |flip| Piece { flip, ..Piece::plain("unit", vec![[1, 1, 0]]) };
    for (grid, one_sided, free) in [
        (Grid::Square, 4, 8),
        (Grid::Hex, 6, 12),
        (Grid::Triangle, 6, 12),
        (Grid::Cube, 24, 24),
        (Grid::HexLayers, 12, 12),
        (Grid::TriangleLayers, 12, 12),
    ] {
        let sizes = [false, true].map(|flip| {
            allowed(&Packing::plain(grid, vec![], vec![]), &unit(flip), &rotations(grid)).count()
        });
        assert_eq!(sizes, [one_sided, free], "{grid:?}");
    }
}

#[test]
fn rotations_take_neighbours_to_neighbours_and_triangles_to_triangles() {
    let neighbours = [[1, 0, 0], [0, 1, 0], [1, -1, 0], [-1, 0, 0], [0, -1, 0], [-1, 1, 0]];
    for rotation in rotations(Grid::TriangleLayers) {
        let turned = |cell| apply(&Motion { rotation, shift: [0; 3] }, cell).unwrap();
        assert!(neighbours.iter().all(|&step| neighbours.contains(&turned(step))), "{rotation:?}");
        let [x, y, _] = turned([1, 1, 0]).map(|coordinate| coordinate.rem_euclid(3));
        assert!(x == y && x != 0, "{rotation:?}");
    }
}
