//! The drawings and solids that `Export` writes, read back with arithmetic of their own.

mod flat;
mod printing;
mod scenes;

use tenfold::{Export, ExportFormat, Model, Puzzle, Solver, UpTo};

type Point = [f64; 3];

/// A name that is markup, and holds what XML cannot.
const HOSTILE: &str = "box = [2, 1]\n[[piece]]\nshape = '##'\nname = \"</script>\\u0007<b>&\\\"'\\uFFFF\"";

fn builtin(name: &str) -> Puzzle {
    Model::builtin(name).unwrap().puzzle
}

fn bytes(export: Export, format: ExportFormat) -> Vec<u8> {
    let mut file = Vec::new();
    export.write(format, &mut file).unwrap();
    file
}

fn first(puzzle: &Puzzle, most: u64) -> Vec<tenfold::Answer> {
    Solver::new().solutions_to_draw(puzzle, ExportFormat::Glb, UpTo::None, Some(most)).unwrap()
}

fn cross(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|k| a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3])
}

fn dot(a: Point, b: Point) -> f64 {
    (0..3).map(|k| a[k] * b[k]).sum()
}

fn minus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|k| a[k] - b[k])
}

/// The little-endian triples of single-precision numbers.
fn points(bytes: &[u8]) -> Vec<Point> {
    let number = |bytes: &[u8]| f64::from(f32::from_le_bytes(bytes[..4].try_into().unwrap()));
    bytes.chunks_exact(12).map(|point| [0, 4, 8].map(|at| number(&point[at..]))).collect()
}
