//! Backtracking on one thread or many, and probes that estimate it.

pub(crate) mod agenda;
pub(crate) mod cursor;
mod forecast;
pub(crate) mod output;
pub(crate) mod probe;
pub(crate) mod sample;
pub(crate) mod shared;
pub(crate) mod team;
pub(crate) mod tournament;
pub(crate) mod trace;
pub(crate) mod walker;
mod worker;
