//! For designers: a hint for a position, new challenges, new interlocking puzzles, and a model that follows a drawing.

mod challenge;
mod dissection;
mod hint;
mod reasoning;
mod sketch;
mod threads;

pub use crate::view::paper::Paper;
pub use challenge::{Challenge, ChallengeReport, challenges};
pub use dissection::{Dissection, DissectionReport, Request, dissect};
pub use hint::{Hint, HintReport, hint, hint_after};
pub use sketch::{Edit, Sketch};
pub use threads::Ending;
