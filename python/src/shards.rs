//! The plan of some shards, and their results as the text that `tenfold merge` reads.

use crate::errors::raised;
use crate::puzzle::Puzzle;
use crate::results;
use crate::solver::classes;
use crate::waiting::patiently;
use pyo3::prelude::*;
use std::path::PathBuf;
use tenfold::ShardResult;
use tenfold::report::{Merger, to_json};

#[pyclass(frozen, module = "tenfold._native")]
pub struct ShardPlan(pub tenfold::ShardPlan);

#[pymethods]
impl ShardPlan {
    #[new]
    fn new(py: Python<'_>, data: &[u8]) -> PyResult<Self> {
        py.detach(|| tenfold::ShardPlan::read(data)).map(Self).map_err(raised)
    }

    #[getter]
    fn shards(&self) -> usize {
        self.0.shards()
    }

    #[getter]
    fn busy_shards(&self) -> usize {
        self.0.busy_shards()
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(path).map_err(raised)
    }
}

/// The results in a file, each as one line of JSON. Damage is an error.
#[pyfunction]
pub fn read_shards(data: &[u8]) -> PyResult<Vec<String>> {
    Ok(ShardResult::read(data).map_err(raised)?.iter().map(to_json).collect())
}

/// The counts, or the levels up to the classes that are named, from the name and the text of every shard.
///
/// Without a puzzle, the shards say what is expected.
#[pyfunction]
pub fn merge(
    py: Python<'_>,
    puzzle: Option<&Puzzle>,
    shards: Vec<(String, String)>,
    levels: Option<&str>,
) -> PyResult<String> {
    let (puzzle, levels) = (puzzle.cloned(), levels.map(classes).transpose()?);
    patiently(py, move || {
        let mut merger = Merger::default();
        for (name, text) in &shards {
            merger.read(name, text.as_bytes())?;
        }
        Ok(match (levels, puzzle) {
            (Some(_), _) => results::levels(&merger.finish_levels(levels)?),
            (None, Some(puzzle)) => {
                results::count(&puzzle, &merger.finish(Some(&results::model(&puzzle)), None)?)
            }
            (None, None) => {
                merger.finish(None, None).map(|report| to_json(&(&report, &report.mismatches, ())))?
            }
        })
    })
}
