//! Other programs' files: their counts, their faults, and several in one call.

mod commands;
mod readers;
mod recognition;
mod samples;
mod shared;
mod sudoku;

use tenfold::{Model, Solver};

/// The counts that a model has, as `raw/rotation/symmetry`.
fn counts(model: &Model) -> String {
    let counts = Solver::new().count(&model.puzzle).unwrap().complete().unwrap();
    let all = [Some(counts.raw), counts.up_to_rotation, counts.up_to_symmetry];
    all.iter().flatten().map(ToString::to_string).collect::<Vec<_>>().join("/")
}
