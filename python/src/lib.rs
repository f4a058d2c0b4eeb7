//! `tenfold._native`: what the Python package calls. `package/tenfold/_native.pyi` states its interface.
//!
//! Results cross as the JSON of the library's reports.

mod command;
mod compiled;
mod errors;
mod listing;
mod packing;
mod puzzle;
mod results;
mod shards;
mod solver;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::command::run_command;
    #[pymodule_export]
    use crate::compiled::Compiled;
    #[pymodule_export]
    use crate::listing::Listing;
    #[pymodule_export]
    use crate::puzzle::{Puzzle, builtin_names, builtin_text};
    #[pymodule_export]
    use crate::shards::{ShardPlan, merge, read_shards};
    #[pymodule_export]
    use crate::solver::Solver;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
