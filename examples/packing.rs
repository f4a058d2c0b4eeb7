//! Packs a 3x3x3 cube with six 1x2x2 blocks and three unit cubes, and prints where each piece lies.

use tenfold::{Cell, Error, Grid, Packing, PieceBuilder, Puzzle, Solver};

fn cuboid(width: i32, height: i32, depth: i32) -> impl Iterator<Item = Cell> {
    (0..depth).flat_map(move |z| (0..height).flat_map(move |y| (0..width).map(move |x| [x, y, z])))
}

fn main() -> Result<(), Error> {
    let packing = Packing::builder(Grid::Cube)
        .target(cuboid(3, 3, 3))
        .piece(PieceBuilder::new("block", cuboid(2, 2, 1)).copies(6))
        .piece(PieceBuilder::new("unit", [[0, 0, 0]]).copies(3))
        .build()?;
    let (puzzle, solver) = (Puzzle::from(packing), Solver::new());

    if let Some(answer) = solver.solve_one(&puzzle)? {
        for placement in answer.placements() {
            println!("{}: {:?}", placement.piece, placement.cells);
        }
    }
    println!("{} solutions", solver.count(&puzzle)?.complete()?.raw);
    Ok(())
}
