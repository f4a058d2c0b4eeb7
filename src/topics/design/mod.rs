//! For designers: a hint for a position, new challenges for a set of pieces, and new interlocking puzzles.

mod challenge;
mod dissection;
mod hint;
mod reasoning;
mod threads;

pub use crate::view::paper::Paper;
pub use challenge::{Challenge, ChallengeReport, challenges};
pub use dissection::{Dissection, DissectionReport, Request, dissect};
pub use hint::{Hint, HintReport, hint};
pub use threads::Ending;
