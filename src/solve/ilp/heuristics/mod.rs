//! Ways to find good solutions early. They prove nothing, and each solution is tested in integers.

mod dive;
mod local_search;
mod neighbourhood;
pub mod schedule;
mod turns;
