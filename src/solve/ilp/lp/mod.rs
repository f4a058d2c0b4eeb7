//! The linear relaxation, by a sparse dual simplex method. It only suggests: nothing here is trusted.

mod elimination;
mod factor;
mod iteration;
mod matrix;
mod ratio;
mod simplex;
#[cfg(test)]
mod tests;
mod vector;

pub use iteration::Ending;
pub use simplex::{Basis, Simplex};
