//! The results of shards, as the text that `tenfold merge` reads.

use crate::errors::raised;
use crate::puzzle::Puzzle;
use crate::results;
use crate::waiting::patiently;
use pyo3::prelude::*;
use tenfold::ShardResult;

/// The results in a file, each as one line of JSON. Damage is an error.
#[pyfunction]
pub fn read_shards(data: &[u8]) -> PyResult<Vec<String>> {
    Ok(ShardResult::read(data).map_err(raised)?.iter().map(ShardResult::to_json).collect())
}

/// The puzzle's counts, from the name and the text of every shard.
#[pyfunction]
pub fn merge(py: Python<'_>, puzzle: &Puzzle, shards: Vec<(String, String)>) -> PyResult<String> {
    let expected = puzzle.expected();
    patiently(py, move || {
        let mut all = Vec::new();
        for (name, text) in &shards {
            all.extend(ShardResult::read(text.as_bytes())?.into_iter().map(|result| (name, result)));
        }
        let is_checked = all.iter().all(|(_, result)| result.is_checked());
        Ok(results::counts(ShardResult::merge(all)?, is_checked, &expected).to_string())
    })
}
