//! Checkpoints and shards.

#[allow(dead_code)]
#[path = "../common/mod.rs"]
mod common;
#[allow(dead_code)]
#[path = "../random/mod.rs"]
mod random;

mod checkpoints;
mod files;
mod kills;
mod limits;
mod listings;
mod parallel;
mod shards;
mod shell;
mod symmetries;

use std::path::{Path, PathBuf};
use tenfold::{Model, Puzzle};

fn builtin(name: &str) -> Puzzle {
    Model::builtin(name).unwrap().puzzle
}

/// A file that an earlier release wrote, and every later one must open.
fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/long_runs/samples").join(name)
}
