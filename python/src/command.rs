//! The `tenfold` command, inside a Python process.

use pyo3::prelude::*;
use std::ffi::OsString;

/// The exit code of a Rust program that panics. Python's own, 1, would say that the answer is no.
const PANICKED: u8 = 101;

/// Runs the command, and ends the process.
#[pyfunction]
pub fn run_command(arguments: Vec<OsString>) {
    let code = std::panic::catch_unwind(|| tenfold_command::run(&arguments));
    std::process::exit(code.unwrap_or(PANICKED).into())
}
