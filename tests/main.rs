//! Every test that uses the crate from outside, in folders that mirror `src/`. They are one binary, since each binary has
//! to be linked. Only `check/` is apart, so that it can compile the checker without the rest.

#![cfg(feature = "cli")]

mod cli;
mod compile;
mod docs;
mod export;
mod format;
mod layout;
mod model;
mod run;
mod solve;
mod store;
mod support;
mod topics;
mod view;
