//! Results with their [`Claims`]: what the independent checker has verified, and what rests on the search alone.
//!
//! Each report implements [`Serialize`](serde::Serialize), and gives the JSON that the command line prints.
//! So a test can pin any result with one line of [insta](https://insta.rs), with its feature `json`:
//!
//! ```
//! use tenfold::{Model, Solver, report};
//!
//! let report = report::count(&Solver::new(), &Model::builtin("queens-8")?)?;
//! insta::assert_json_snapshot!(report, @r#"
//! {
//!   "status": "complete",
//!   "raw": "92",
//!   "checked": [],
//!   "not_checked": [
//!     "raw"
//!   ]
//! }
//! "#);
//! # Ok::<(), tenfold::Error>(())
//! ```

mod apart;
mod check;
pub(crate) mod claims;
mod count;
mod estimate;
mod expect;
mod failure;
mod json;
mod listing;
pub(crate) mod optimum;
mod plan;
mod proof;
mod reason;
mod shard;
mod solution;
mod tally;

pub use super::tally::By;
pub use apart::{ApartReport, apart};
pub use check::{AnswerPosition, CheckReport, Finding};
pub use claims::{Claim, Claims};
pub use count::{CountOptions, CountReport, LoopCensus, count};
pub use estimate::{EstimateReport, estimate};
pub use failure::{ErrorReport, StoppedReport};
pub use json::to_json;
pub use listing::ListingClaims;
pub use optimum::{OptimumReport, optimize};
pub use plan::PlanReport;
pub use reason::Explanation;
pub use shard::{Merger, ShardReport};
pub use solution::{NoSolutionReport, SolutionReport, Verdict};
pub use tally::{Part, TallyReport, TallyRow, tally};
