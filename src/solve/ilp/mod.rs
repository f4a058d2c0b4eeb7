//! Integer programs: one exact branch and cut, and the doors to other solvers. `docs/internals/optimising.md` explains it.
//!
//! Floating point only suggests. Every bound, cut and solution is worked out again in integers.

pub(crate) mod backend;
mod branch;
mod certificate;
mod covers;
mod cuts;
mod domains;
mod formulation;
mod heuristics;
mod log;
mod lp;
mod presolve;
mod record;
mod search;
mod symmetry;

pub(crate) use covers::CoverHeuristics;
pub(crate) use log::Log;
pub(crate) use record::{Allowance, EMPTY, Host, NO_CAP, Record, Stop};
pub(crate) use search::{Search, Task};
