//! Fast exact cover and integer programming for puzzles, with every answer checked.
#![allow(dead_code, unused_imports)]

mod check;
mod format;
mod geometry;
mod model;
mod pipeline;
mod puzzles;
mod solve;
mod view;

pub use check::*;
pub use format::*;
pub use model::*;
pub use num_bigint::BigUint;
pub use pipeline::*;
pub use solve::*;
pub use view::*;
