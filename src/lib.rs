//! Fast exact cover and integer programming for puzzles, with every answer checked.
//!
//! A [`Puzzle`] is built in code ([`Cover`], [`Packing`]) or read from a file ([`Model`]). A [`Solver`]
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

// `model` and `check` hold the data and the checks of every topic, whichever are built.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

mod check;
mod compile;
mod disassemble;
#[cfg(all(doctest, feature = "full"))]
mod docs;
#[cfg(feature = "full")]
mod export;
#[cfg(feature = "files")]
mod format;
mod geometry;
mod model;
mod run;
mod solve;
#[cfg(feature = "files")]
mod store;
#[cfg(feature = "full")]
mod topics;
#[cfg(feature = "full")]
pub mod verify;
mod view;

pub use check::Flaw;
#[cfg(feature = "full")]
pub use export::{Export, ExportFormat};
#[cfg(feature = "files")]
pub use format::{Expect, InputFormat, Model, Models, Saved, SavedAnswers};
pub use model::Uniqueness;
pub use model::life::{LifePattern, LifeRule};
pub use model::net::NetMap;
pub use model::reason::Reason;
pub use model::{Answer, Counts, Motion, Placement, UpTo};
pub use model::{Backend, Decimal, Evidence, Objective, Optimum, Program, Sense, Status, Variable};
pub use model::{Cell, Grid, LoopCounts, Packing, PackingBuilder, PieceBuilder, Puzzle, Snake, Stack};
pub use model::{Colour, Cover, CoverBuilder, Entry, Item, ItemId, Rule};
pub use model::{Disassembly, LevelCounts, Move};
pub use model::{Error, ErrorKind, Limit, Outcome, Place};
pub use model::{Estimate, Interval, Proved, Shard, ShardResult};
pub use num_bigint::BigUint;
pub use run::{ComesApart, Compiled, Decision, ProofTarget, Question, ShardPlan, Solutions, Solver};
#[cfg(feature = "files")]
pub use run::{ListingOptions, SavedListing};
#[cfg(feature = "ilp")]
pub use run::{OptimalSolutions, report};
#[cfg(feature = "files")]
pub use solve::remove_temporaries;
pub use solve::{Engine, Monitor, Simd};
#[cfg(feature = "full")]
pub use topics::paint::painting::Painting;
#[cfg(feature = "full")]
pub use topics::{design, faces, life, nets, paint};
pub use view::Ink;
