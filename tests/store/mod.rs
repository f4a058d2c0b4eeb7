//! Checkpoints and shards.

mod apart;
mod checkpoints;
mod files;
mod kills;
mod listings;
mod parallel;
mod plans;
mod shards;
mod symmetries;

use std::path::{Path, PathBuf};
use tenfold::{Model, Puzzle};

fn builtin(name: &str) -> Puzzle {
    Model::builtin(name).unwrap().puzzle
}

/// A file that an earlier release wrote, and every later one must open.
fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/store/samples").join(name)
}
