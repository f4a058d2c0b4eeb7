//! The checker, tested by what it refuses.
//!
//! Only `model` and `check` are mounted here, so if either imports anything else of ours, this fails to compile.

#[allow(dead_code, unused_imports)]
#[path = "../../src/check/mod.rs"]
mod check;
#[allow(dead_code, unused_imports)]
#[path = "../../src/model/mod.rs"]
mod model;

mod covers;
mod motions;
mod packings;
mod programs;

use check::Flaw;
use std::fmt::Debug;

/// One line per case, each of which must have been refused.
fn refusals<T: Debug>(cases: impl IntoIterator<Item = (&'static str, Result<T, Flaw>)>) -> String {
    cases.into_iter().map(|(case, result)| format!("{case}: {}\n", result.expect_err(case))).collect()
}
