//! Fast exact cover and integer programming for puzzles, with every answer checked.
//!
//! A [`Puzzle`] is a matrix that you build ([`Cover`]) or something read from a file ([`Model`]). A [`Solver`]
//! counts or lists its solutions, and optimises an integer [`Program`]. Each solution is verified by a checker
//! that shares no code with the search; [`Puzzle::check`] runs it on answers from anywhere.
//!
//! ```
//! use tenfold::Cover;
//!
//! let mut cover = Cover::builder();
//! let (a, b, c) = (cover.primary("a")?, cover.primary("b")?, cover.primary("c")?);
//! for option in [vec![a, b], vec![c], vec![a], vec![b, c]] {
//!     cover.option(option)?;
//! }
//! let cover = cover.build();
//! assert_eq!(cover.count(), 2u32.into());
//! assert_eq!(cover.solutions().next(), Some(vec![0, 1]));
//! # Ok::<(), tenfold::Error>(())
//! ```
//!
//! ```
//! use tenfold::{Ink, Puzzle, Solver, UpTo};
//!
//! let puzzle: Puzzle = "box = [20, 3]\npieces = 'pentominoes'".parse()?;
//! for answer in Solver::new().solutions(&puzzle, UpTo::Symmetry)? {
//!     println!("{}", puzzle.draw(&answer?, Ink::Plain));
//! }
//! # Ok::<(), tenfold::Error>(())
//! ```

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
