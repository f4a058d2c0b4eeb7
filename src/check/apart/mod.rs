//! Taking apart: replays the moves of an answer, and for a proof searches through all moves again.

mod groups;
mod replay;
mod search;
mod solid;

pub use replay::replay;
pub use search::Levels;
