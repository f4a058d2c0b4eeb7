//! Plain data that the solver and the checker both read. Imports nothing else of ours.

mod answer;
mod backend;
mod cover;
mod cover_builder;
mod error;
mod faces;
pub(crate) mod life;
pub(crate) mod limits;
pub(crate) mod lowering;
pub(crate) mod net;
mod objective;
mod optimum_claim;
mod outcome;
mod packing;
mod program;
mod puzzle;
pub(crate) mod reason;
mod rows;

pub use answer::{Answer, Counts, Motion, Placement, UpTo};
pub use backend::Backend;
pub use cover::{Colour, Cover, Entry, Item, ItemId, Rule};
pub use cover_builder::CoverBuilder;
pub use error::{Error, ErrorKind, Place};
pub(crate) use faces::Cube;
pub use faces::{Face, FaceClaim, FaceSet, FaceStats, FaceVerdict, Side, Uniqueness};
pub use objective::Objective;
pub use optimum_claim::{OptimumClaim, OptimumVerdict};
pub use outcome::{Limit, Outcome};
pub use packing::{Cell, Grid, Packing};
pub(crate) use packing::{Mark, NEUTRAL, Piece, Site};
pub use program::{Evidence, Optimum, Program, Sense, Status, Variable};
pub(crate) use program::{Multipliers, Row};
pub use puzzle::Puzzle;
pub(crate) use rows::Rows;
