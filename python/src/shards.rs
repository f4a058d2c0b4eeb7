//! The results of shards, as the text that `tenfold merge` reads.

use crate::errors::raised;
use crate::puzzle::Puzzle;
use crate::results;
use crate::solver::classes;
use crate::waiting::patiently;
use pyo3::prelude::*;
use tenfold::ShardResult;
use tenfold::report::{Merger, to_json};

/// The results in a file, each as one line of JSON. Damage is an error.
#[pyfunction]
pub fn read_shards(data: &[u8]) -> PyResult<Vec<String>> {
    Ok(ShardResult::read(data).map_err(raised)?.iter().map(to_json).collect())
}

/// The puzzle's counts, or its levels up to the classes that are named, from the name and the text of every shard.
#[pyfunction]
pub fn merge(
    py: Python<'_>,
    puzzle: &Puzzle,
    shards: Vec<(String, String)>,
    levels: Option<&str>,
) -> PyResult<String> {
    let (puzzle, levels) = (puzzle.clone(), levels.map(classes).transpose()?);
    patiently(py, move || {
        let mut merger = Merger::default();
        for (name, text) in &shards {
            merger.read(name, text.as_bytes())?;
        }
        Ok(match levels {
            Some(_) => results::levels(&merger.finish_levels(levels)?),
            None => results::count(&puzzle, &merger.finish(Some(&results::model(&puzzle)), None)?),
        })
    })
}
